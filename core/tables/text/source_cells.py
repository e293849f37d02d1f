"""The cells that no node changed, taken from the file that they came from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...base import lazy_polars as pl
from ...columns.text_numbers import DecimalMark
from ..file_rows import Block
from ..grid import Grid, Picked, Stored
from ..layout.header import Header
from .block import TextBlock
from .formula_guard import formula_signs, typed_formulas
from .spelling import Style


@dataclass(frozen=True)
class Untouched:
    place: int
    """Among the file's columns."""
    respell: Callable[[pl.Series], pl.Series] | None = None
    """For numbers that the user wants plain, or with the other decimal mark."""


class SourceCells:
    """For some rows of one block."""

    def __init__(
        self, block: Block, rows: Picked, header: Header, style: Style, mark: DecimalMark | None
    ) -> None:
        """`mark` is the decimal mark that was asked for, if one was."""
        self._block, self._rows, self._header = block, rows, header
        self._style, self._mark = style, mark
        self.height, self.guards = len(np.arange(block.height)[rows]), 0
        self._suspects = np.empty(0, np.intp)
        if isinstance(block, TextBlock) and style.guards_formulas:
            self._suspects = block.rows_holding(formula_signs(block.separator))

    def spelt(self, columns: Iterable[Untouched]) -> Iterator[pl.Series]:
        """Neighbours in a text file that keeps its separator come as one stretch of text."""
        block, run = self._block, list[int]()
        if isinstance(block, Grid):
            yield from (self._from_sheet(block, column) for column in columns)
            return
        keeps_separator = block.separator == self._style.separator.encode()
        for column in columns:
            is_risky = self._formulas(block, column.place)
            is_plain = keeps_separator and not column.respell and is_risky is None
            if run and not (is_plain and column.place == run[-1] + 1):
                yield block.typed(run[0], run[-1], self._rows)
                run = []
            if is_plain:
                run.append(column.place)
            else:
                yield self._rewritten(block, column, is_risky, keeps_separator)
        if run:
            yield block.typed(run[0], run[-1], self._rows)

    def _formulas(self, block: TextBlock, place: int) -> pl.Series | None:
        if not len(self._suspects):
            return None
        is_risky = np.zeros(block.height, bool)
        is_risky[self._suspects] = typed_formulas(block.column(place, self._suspects)).to_numpy()
        self.guards += (count := int(np.count_nonzero(is_risky[self._rows])))
        return pl.Series(is_risky[self._rows]) if count else None

    def _rewritten(
        self, block: TextBlock, column: Untouched, is_risky: pl.Series | None, keeps_separator: bool
    ) -> pl.Series:
        own = self._header.cells(block, column.place, self._rows)
        cells = self._style.text(column.respell(own) if column.respell else own, is_risky)
        if keeps_separator and is_risky is not None and not column.respell:
            return cells.zip_with(is_risky, block.typed(column.place, column.place, self._rows))
        return cells

    def _from_sheet(self, sheet: Grid, column: Untouched) -> pl.Series:
        cells, stored = (
            sheet.column(column.place, self._rows),
            sheet.stored[self._rows, column.place],
        )
        typed = column.respell(cells) if column.respell else cells
        if self._mark == ",":
            cells = cells.str.replace(".", ",", literal=True)
        cells = cells.zip_with(pl.Series(stored == Stored.NUMBER), typed)
        is_risky = self._style.risky(cells) & pl.Series(stored == Stored.TEXT)
        self.guards += int(is_risky.sum())
        return self._style.text(cells, is_risky)
