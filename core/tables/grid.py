"""A file's cells, before anything is decided about them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base import lazy_polars as pl
from .workbook.sheet import Sheet


class Stored(IntEnum):
    """What a workbook says that a cell is."""

    TEXT = 0
    NUMBER = 1
    DATE = 2
    SWITCH = 3
    DURATION = 4


@dataclass(frozen=True)
class Grid:
    cells: pl.DataFrame
    """As text, except that a block amid a long file may have plain numbers as such. An empty cell
    is null; "" is one that was written as blank on purpose."""
    first_line: int = 1
    separator: str | None = None
    field_counts: NDArray[np.int32] | None = None
    """How many fields each row of a text file has."""
    stored: NDArray[np.int8] | None = None
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    literal: bool = False
    """A workbook exactly as we wrote it: every row counts, and text is text."""
    numbers: NDArray[np.float64] | None = None
    """The value of each stored number, and the seconds of each duration."""
    totals: frozenset[int] = frozenset()
    """The rows that the workbook marks as totals."""
    hidden: frozenset[int] = frozenset()
    book: Sheet | None = None
    """What else the workbook's writer needs to know."""

    starts_quoted: bool = False
    """Every cell of the first line is in quotes, and not every cell of the second."""
    is_first: bool = True
    is_last: bool = True
    """A long text file comes as several grids, one after another."""
    size: int = 0
    """How many bytes of text it was made from."""

    @cached_property
    def empty_rows(self) -> NDArray[np.bool_]:
        empty = np.zeros(self.cells.height, bool)
        if self.literal or not self.cells.width:
            return empty
        suspects = None
        for column in self.cells.iter_columns():
            found = _empty_cells(column if suspects is None else column.gather(suspects))
            suspects = found if suspects is None else suspects[found]
            if not len(suspects):
                break
        empty[suspects] = True
        return empty

    def line_of(self, row: int) -> int:
        if self.field_counts is None:
            return self.first_line + row
        breaks: Any = pl.col(pl.String).str.count_matches("\n", literal=True).sum()
        return self.first_line + row + int(sum(self.cells.head(row).select(breaks).row(0)))


def _empty_cells(column: pl.Series) -> NDArray[np.intp]:
    is_empty = column.is_null()
    # Sorting is the quicker test: spaces come before or after every plain sign.
    if column.dtype == pl.String and ((column < "!") | (column > "~")).any():
        is_empty = column.str.contains(r"^\s+$").fill_null(True)
    return np.flatnonzero(is_empty.to_numpy())
