"""Values as the cells of a text file, with numbers as a spreadsheet writes them: 5, not 5.0."""

from __future__ import annotations

import io
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...base import lazy_polars as pl
from ...columns.text_numbers import DecimalMark
from .formula_guard import needs_guard, with_apostrophes


@dataclass(frozen=True)
class Style:
    separator: str
    line_end: str
    guards_formulas: bool
    is_one_column: bool

    def quoted(self, cells: pl.Series) -> pl.Series:
        # With no real separator in sight, any other inside the text would be taken for it.
        signs = [*(",;|\t " if self.is_one_column else self.separator), *'"\r\n']
        needs_quotes = cells.str.contains_any(signs).fill_null(False)
        if not needs_quotes.any():
            return cells
        doubled = cells.str.replace_all('"', '""', literal=True)
        return ('"' + doubled + '"').zip_with(needs_quotes, cells)

    def risky(self, cells: pl.Series) -> pl.Series:
        return needs_guard(cells) if self.guards_formulas else pl.Series(np.zeros(len(cells), bool))

    def text(self, cells: pl.Series, is_risky: pl.Series | None) -> pl.Series:
        return self.quoted(cells if is_risky is None else with_apostrophes(cells, is_risky))


def spelt(values: pa.ChunkedArray, style: Style, mark: DecimalMark) -> tuple[pl.Series, int]:
    """The cells, as text or as values that need no care, and how many of them were guarded."""
    if pa.types.is_dictionary(values.type) and pa.types.is_integer(values.type.value_type):
        values = values.cast(values.type.value_type)
    if not pa.types.is_dictionary(values.type):
        cells, is_risky = _spelt(pl.Series(values), style, mark)
        return cells, 0 if is_risky is None else int(is_risky.sum())
    groups = values.combine_chunks()
    cells, is_risky = _spelt(pl.Series(groups.dictionary), style, mark)
    places = pl.Series(groups.indices)
    return cells.gather(places), 0 if is_risky is None else int(is_risky.gather(places).sum())


def joined_lines(pieces: list[pl.Series], style: Style) -> bytes:
    """Each piece is one cell of every row, or several with their separators."""
    pieces = [_marking_blank_rows(pieces, style.separator), *pieces[1:]]
    content = io.BytesIO()
    pl.DataFrame({str(at): piece for at, piece in enumerate(pieces)}).write_csv(
        content,
        include_header=False,
        separator=style.separator,
        line_terminator=style.line_end,
        quote_style="never",
        float_scientific=False,
    )
    return content.getvalue()


def plain_numbers(values: pl.Series, mark: DecimalMark) -> pl.Series:
    lines = values.to_frame().write_csv(include_header=False, float_scientific=False)
    cells = (
        pl.Series([lines]).str.split("\n").explode().head(len(values)).set(values.is_null(), None)
    )
    return cells if mark == "." else cells.str.replace(".", ",", literal=True)


def _spelt(
    values: pl.Series, style: Style, mark: DecimalMark
) -> tuple[pl.Series, pl.Series | None]:
    if values.dtype == pl.String:
        is_risky = style.risky(values)
        return style.text(values, is_risky), is_risky
    if mark == "," and (values.dtype.is_float() or values.dtype.is_decimal()):
        cells = plain_numbers(values, mark)
        return style.quoted(cells) if mark == style.separator else cells, None
    if values.dtype == pl.Datetime:
        return values.dt.to_string("%Y-%m-%d %H:%M:%S%.f"), None
    return values, None


def _marking_blank_rows(pieces: list[pl.Series], separator: str) -> pl.Series:
    """The first piece. An empty line is skipped in reading; one that starts with "" is a row."""
    first, each = pieces[0], rf"\x{ord(separator):02x}"
    is_blank = pl.repeat(True, len(first), eager=True)
    for piece in sorted(pieces, key=lambda piece: piece.dtype == pl.String):
        if piece.dtype == pl.String:
            piece = piece.set(~is_blank, None)
            is_blank &= piece.str.contains(rf"^[\s{each}]*$").fill_null(True)
        else:
            is_blank &= piece.is_null()
        if not is_blank.any():
            return first
    first = first if first.dtype == pl.String else plain_numbers(first, ".")
    return first.fill_null("").str.replace(f"^[^{each}]*", '""').zip_with(is_blank, first)
