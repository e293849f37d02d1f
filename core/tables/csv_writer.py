"""Writing CSV and TSV that Excel opens correctly and that reads back as the same table."""

import codecs
import io
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import pandas as pd
import polars as pl

from ..notices import notify
from ..progress import tracked
from ..words import counted
from .formula_guard import guarded
from .options import SEPARATORS, WriteOptions
from .plain_columns import plain_frame

_CELLS_AT_ONCE = 2_000_000


def write_csv(
    parts: Iterable[pd.DataFrame],
    file: BinaryIO,
    options: WriteOptions,
    tabs: bool,
    whole: bool,
    header: bool = True,
) -> None:
    """`parts` are consecutive rows of one table; `whole` says that there is only the one."""
    guards = 0
    for number, part in enumerate(parts):
        names, frame = plain_frame(part)
        style = _style(part, options, tabs)
        headings = pl.Series(names, dtype=pl.String)
        texts = [column for column in frame if column.dtype == pl.String]
        if options.guard_formulas:
            (headings, in_header), *results = map(guarded, [headings, *texts])
            frame = frame.with_columns(column for column, _ in results)
            guards += sum(count for _, count in results) + (0 if number else in_header)
        if header and not number:
            # Without this mark Excel misreads accents. Plain files go without, for other programs.
            if not whole or any(c.str.contains(r"[^\x00-\x7f]").any() for c in [headings, *texts]):
                file.write(codecs.BOM_UTF8)
            file.write((style["separator"].join(map(_header_cell, headings)) + "\n").encode())
        _write_rows(_with_blank_rows_quoted(frame, style), file, style)
    if guards:
        notify(
            f"{counted(guards, 'text cell')} that a spreadsheet would run as a formula got a "
            "leading apostrophe.",
            "guard_formulas",
        )


def _style(dataset: pd.DataFrame, options: WriteOptions, tabs: bool) -> dict[str, Any]:
    came_with = dataset.attrs.get("separator")
    separator = options.separator or (
        "\t" if tabs else came_with if came_with in SEPARATORS else None
    )
    decimal = options.decimal or ("." if options.separator == "," else dataset.attrs.get("decimal"))
    return {
        "separator": separator or (";" if decimal == "," else ","),
        "decimal_comma": decimal == ",",
        "float_scientific": False,
        "datetime_format": "%Y-%m-%d %H:%M:%S%.f",
        "include_header": False,
    }


def _header_cell(name: str) -> str:
    """Quoted if it holds any usual separator, so that none is mistaken for the real one."""
    return '"' + name.replace('"', '""') + '"' if re.search(r'[,;|\t"\r\n]|^$', name) else name


def _with_blank_rows_quoted(frame: pl.DataFrame, style: dict[str, Any]) -> pl.DataFrame:
    """An empty line is skipped in reading; one that starts with "" is kept as a row."""
    if any(column.dtype != pl.String and not column.has_nulls() for column in frame):
        return frame
    blank_cells = [
        column.str.contains(r"^\s*$").fill_null(True)
        if column.dtype == pl.String
        else column.is_null()
        for column in frame
    ]
    blank = pl.DataFrame(blank_cells).select(pl.all_horizontal(pl.all())).to_series()
    if not blank.any():
        return frame
    first = frame.to_series()
    if first.dtype != pl.String:
        bare: dict[str, Any] = style | {"separator": "\t", "quote_style": "never"}
        lines = first.to_frame().write_csv(None, **bare)
        first = pl.Series(first.name, lines.split("\n")[:-1]).set(first.is_null(), None)
    return frame.with_columns(first.set(blank, ""))


def _write_rows(frame: pl.DataFrame, file: BinaryIO, style: dict[str, Any]) -> None:
    if frame.width == 1 and frame.to_series().dtype == pl.String:
        # With no real separator in sight, one inside the text would be taken for it.
        risky = frame.to_series().str.contains(r"[,;|\t ]").any()
        style = style | {"quote_style": "non_numeric" if risky else "necessary"}
    step = max(1, _CELLS_AT_ONCE // frame.width)
    for start in tracked(range(0, frame.height, step)):
        block = io.BytesIO()
        frame.slice(start, step).write_csv(block, **style)
        file.write(block.getbuffer())
