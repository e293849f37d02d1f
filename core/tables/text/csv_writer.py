"""Writing CSV and TSV that Excel opens correctly and that reads back as the same table."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

import pandas as pd
import pyarrow as pa

from ...base import lazy_polars as pl
from ...base.notices import notify
from ...base.progress import checkpoint
from ...base.words import counted
from ...columns.names import column_names
from ...columns.text_numbers import is_word
from ...kernels.chunks import map_ahead
from ..options import SEPARATORS, WriteOptions
from ..plain_columns import has_accents, plain_table, to_polars
from .csv_rows import Bytes, Style, render
from .formula_guard import guarded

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
    table, names = plain_table(first, is_whole), pl.Series(column_names(first), dtype=pl.String)
    names, guards = guarded(names) if options.guard_formulas and header else (names, 0)
    if header:
        line = _header_line(names.to_list(), style.separator)
        # Without this mark Excel misreads accents. Plain files go without, for other programs.
        unknown = not is_whole and first.attrs.get(MAY_HAVE_ACCENTS, True)
        if unknown or not line.isascii() or has_accents(table):
            file.write(codecs.BOM_UTF8)
        file.write(line.encode())
    later = () if second is None else (plain_table(p, False) for p in chain([second], parts))
    slices = (each for whole in chain([table], later) for each in _slices(whole, is_whole))
    for pieces, count in map_ahead(lambda rows: _guarded_bytes(rows, style, options), slices):
        file.writelines(piece.data for piece in pieces)
        guards += count
    if guards:
        notify(
            f"{counted(guards, 'text cell')} that a spreadsheet would run as a formula got a "
            "leading apostrophe.",
            "guard_formulas",
        )


def _slices(table: pa.Table, tells_progress: bool) -> Iterator[pa.Table]:
    step = max(_LEAST_ROWS, _CELLS_AT_ONCE // table.num_columns)
    for start in range(0, table.num_rows, step):
        checkpoint(start / table.num_rows if tells_progress else None)
        yield table.slice(start, step)


def _style(dataset: pd.DataFrame, options: WriteOptions, tabs: bool) -> Style:
    came_with = dataset.attrs.get("separator")
    separator = options.separator or (
        "\t" if tabs else came_with if came_with in SEPARATORS else None
    )
    decimal = options.decimal or ("." if options.separator == "," else dataset.attrs.get("decimal"))
    return Style(separator or (";" if decimal == "," else ","), "," if decimal == "," else ".")


def _header_line(names: list[str], separator: str) -> str:
    """Quoted if a name could be taken for a value, or a part of one for the separator."""
    if any(re.search(r'[,;|\t"\r\n]|^$', name) or not is_word(name) for name in names):
        names = ['"' + name.replace('"', '""') + '"' for name in names]
    return separator.join(names) + "\n"


def _guarded_bytes(table: pa.Table, style: Style, options: WriteOptions) -> tuple[list[Bytes], int]:
    """The rows' bytes, and how many cells were guarded."""
    rows = to_polars(table)
    texts = [column for column in rows if column.dtype == pl.String]
    changed = [each for each in map(guarded, texts if options.guard_formulas else ()) if each[1]]
    if changed:
        rows = rows.with_columns(cells for cells, _ in changed)
    # With no real separator in sight, one inside the text would be taken for it.
    if rows.width == 1 and texts and texts[0].str.contains(r"[,;|\t ]").any():
        style = replace(style, quotes_all_text=True)
    return render(rows, style), sum(count for _, count in changed)
