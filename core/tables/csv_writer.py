"""Writing CSV and TSV that Excel opens correctly and that reads back as the same table."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..chunks import map_ahead
from ..columns import column_names
from ..notices import notify
from ..progress import checkpoint
from ..words import counted
from . import lazy_polars as pl
from .cell_numbers import is_word
from .formula_guard import guarded
from .options import SEPARATORS, WriteOptions
from .plain_columns import plain_frame

MAY_HAVE_ACCENTS = "may_have_accents"
"""In the attrs of a first part: False if the rows still to come are known to be plain ASCII."""

_CELLS_AT_ONCE, _LEAST_ROWS = 600_000, 2_000


def write_csv(
    parts: Iterable[pd.DataFrame],
    file: BinaryIO,
    options: WriteOptions,
    tabs: bool,
    header: bool = True,
) -> None:
    """`parts` are consecutive rows of one table."""
    parts = iter(parts)
    first, second = next(parts), next(parts, None)
    is_whole, style = second is None, _style(first, options, tabs)
    frame, names = plain_frame(first, is_whole), pl.Series(column_names(first), dtype=pl.String)
    names, guards = guarded(names) if options.guard_formulas and header else (names, 0)
    if header:
        # Without this mark Excel misreads accents. Plain files go without, for other programs.
        texts = [names, *(column for column in frame if column.dtype == pl.String)]
        unknown = not is_whole and first.attrs.get(MAY_HAVE_ACCENTS, True)
        if unknown or any(column.str.contains(r"[^\x00-\x7f]").any() for column in texts):
            file.write(codecs.BOM_UTF8)
        file.write(_header_line(names.to_list(), style["separator"]).encode())
    later = () if second is None else (plain_frame(p, False) for p in chain([second], parts))
    slices = (each for whole in chain([frame], later) for each in _slices(whole, is_whole))
    for content, count in map_ahead(lambda rows: _render(rows, style, options), slices):
        file.write(content)
        guards += count
    if guards:
        notify(
            f"{counted(guards, 'text cell')} that a spreadsheet would run as a formula got a "
            "leading apostrophe.",
            "guard_formulas",
        )


def _slices(frame: pl.DataFrame, tells_progress: bool) -> Iterator[pl.DataFrame]:
    step = max(_LEAST_ROWS, _CELLS_AT_ONCE // frame.width)
    for start in range(0, frame.height, step):
        checkpoint(start / frame.height if tells_progress else None)
        yield frame.slice(start, step)


def _style(dataset: pd.DataFrame, options: WriteOptions, tabs: bool) -> dict[str, Any]:
    came_with = dataset.attrs.get("separator")
    separator = options.separator or (
        "\t" if tabs else came_with if came_with in SEPARATORS else None
    )
    decimal = options.decimal or ("." if options.separator == "," else dataset.attrs.get("decimal"))
    return {
        "separator": separator or (";" if decimal == "," else ","),
        "decimal_comma": decimal == ",",
        "datetime_format": "%Y-%m-%d %H:%M:%S%.f",
        "include_header": False,
    }


def _header_line(names: list[str], separator: str) -> str:
    """Quoted if a name could be taken for a value, or a part of one for the separator."""
    if any(re.search(r'[,;|\t"\r\n]|^$', name) or not is_word(name) for name in names):
        names = ['"' + name.replace('"', '""') + '"' for name in names]
    return separator.join(names) + "\n"


def _render(
    rows: pl.DataFrame, style: dict[str, Any], options: WriteOptions
) -> tuple[memoryview, int]:
    """The rows' bytes, and how many cells were guarded."""
    texts = [column for column in rows if column.dtype == pl.String]
    results = list(map(guarded, texts)) if options.guard_formulas else []
    rows = _with_blank_rows_quoted(
        rows.with_columns(each for each, count in results if count), style
    )
    # With no real separator in sight, one inside the text would be taken for it.
    if rows.width == 1 and texts and texts[0].str.contains(r"[,;|\t ]").any():
        style = style | {"quote_style": "non_numeric"}
    can_trim, content = _can_trim(rows, style), io.BytesIO()
    rows.write_csv(content, float_scientific=None if can_trim else False, **style)
    written = np.frombuffer(content.getbuffer(), np.uint8)
    return (_trimmed(written, style) if can_trim else written).data, sum(n for _, n in results)


def _can_trim(rows: pl.DataFrame, style: dict[str, Any]) -> bool:
    """polars' short form of a float is three times quicker than its plain one. For these rows,
    would the two differ only in ".0", and could nothing else be mistaken for that?"""
    mark = "," if style["decimal_comma"] else "."
    sizes = pl.col(pl.Float64).abs()
    awkward = pl.any_horizontal(
        ((sizes >= 1e15) | (sizes < 1e-4) & (sizes > 0)).any(),
        pl.col(pl.String).str.contains(f"{mark}0", literal=True).any(),
    )
    is_simple = pl.Float64 in rows.dtypes and not any(t.is_decimal() for t in rows.dtypes)
    return is_simple and mark != style["separator"] and not rows.select(awkward).item()


def _trimmed(text: NDArray[np.uint8], style: dict[str, Any]) -> NDArray[np.uint8]:
    mark = ord("," if style["decimal_comma"] else ".")
    starts = np.flatnonzero((text[:-2] == mark) & (text[1:-1] == ord("0")))
    starts = starts[(text[starts + 2] == ord(style["separator"])) | (text[starts + 2] == ord("\n"))]
    return np.delete(text, np.concatenate([starts, starts + 1]))


def _with_blank_rows_quoted(rows: pl.DataFrame, style: dict[str, Any]) -> pl.DataFrame:
    """An empty line is skipped in reading; one that starts with "" is kept as a row."""
    if any(column.dtype != pl.String and not column.has_nulls() for column in rows):
        return rows
    spaces = pl.col(pl.String).str.contains(r"^\s*$").fill_null(True)
    blank = rows.select(pl.all_horizontal(spaces, pl.exclude(pl.String).is_null())).to_series()
    if not blank.any():
        return rows
    first = rows.to_series()
    if first.dtype != pl.String:
        bare: dict[str, Any] = style | {"separator": "\t", "quote_style": "never"}
        lines = first.to_frame().write_csv(None, float_scientific=False, **bare)
        first = pl.Series(first.name, lines.split("\n")[:-1]).set(first.is_null(), None)
    return rows.with_columns(first.set(blank, ""))
