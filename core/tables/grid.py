"""A file's cells, before anything is decided about them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray


class Stored(IntEnum):
    """What a workbook says that a cell is."""

    TEXT = 0
    NUMBER = 1
    DATE = 2
    SWITCH = 3


@dataclass(frozen=True)
class Grid:
    cells: pl.DataFrame
    """All as text. An empty cell is null; "" is one that was written as blank on purpose."""
    first_line: int = 1
    separator: str | None = None
    encoding: str | None = None
    field_counts: NDArray[np.int32] | None = None
    """How many fields each row of a text file has."""
    stored: NDArray[np.int8] | None = None
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    literal: bool = False
    """A workbook exactly as we wrote it: every row counts, and text is text."""

    def line_of(self, row: int) -> int:
        if self.field_counts is None:
            return self.first_line + row
        breaks: Any = pl.all().str.count_matches("\n", literal=True).sum()
        return self.first_line + row + int(sum(self.cells.head(row).select(breaks).row(0)))
