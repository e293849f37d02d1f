"""One row as the rules see it: which of its cells are numbers, and which are words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...columns.text_numbers import is_number, is_word
from ..file_rows import Block, FileRows
from ..grid import Grid, Places, Stored

COLUMNS_JUDGED = 60
_YEAR = re.compile("(19|20)[0-9]{2}(0[1-9]|1[0-2])?")
_SIGNS_AS_NAMES = frozenset("%#€$£¥°")


@dataclass(frozen=True)
class JudgedRow:
    number: int
    cells: list[str]
    """As many as `COLUMNS_JUDGED`, whether or not the row has them."""
    words: set[int]
    numbers: set[int]
    filled: int
    fields: int | None
    """How many its line has, in a text file."""
    is_prose: bool
    """A space follows every separator, as in "Sales, March 2024"."""

    @property
    def is_alone(self) -> bool:
        """Its line has no separator at all."""
        return self.fields == 1

    @property
    def label(self) -> str:
        return label_of(self.cells)


def label_of(cells: list[str]) -> str:
    return next(filter(None, map(str.strip, cells)), "")


def judged_rows(rows: FileRows, numbers: Places) -> list[JudgedRow]:
    seen = rows.each(numbers, _seen)
    return [_judged(number, *each) for number, each in zip(numbers.tolist(), seen, strict=True)]


def number_columns(rows: Sequence[JudgedRow]) -> set[int]:
    """Those that hold numbers in these rows, at least as often as words."""
    return {
        at
        for at in set().union(*(row.numbers for row in rows))
        if sum(at in row.numbers for row in rows) >= sum(at in row.words for row in rows)
    }


def year_cells(row: JudgedRow, below: Sequence[JudgedRow]) -> set[int]:
    """The row's numbers, if all are years, or years and months, over columns of something else."""
    if not all(_YEAR.fullmatch(row.cells[at]) for at in row.numbers):
        return set()
    alike = sum(bool(_YEAR.fullmatch(each.cells[at])) for each in below for at in row.numbers)
    return row.numbers if alike * 2 < len(below) * len(row.numbers) else set()


def _seen(block: Block, at: int) -> tuple[list[str], set[int], int | None, bool]:
    cells = block.row(at, COLUMNS_JUDGED)
    if isinstance(block, Grid):
        dates = np.flatnonzero(block.stored[at, :COLUMNS_JUDGED] == Stored.DATE)
        return cells, set(dates.tolist()), None, False
    is_prose = block.separator == b"," and all(cell.startswith(" ") for cell in cells[1:] if cell)
    return cells, set(), int(block.field_counts[at]), is_prose


def _judged(
    number: int, raw: list[str], dates: set[int], fields: int | None, is_prose: bool
) -> JudgedRow:
    cells = [cell.strip() for cell in raw]
    filled = {at for at, cell in enumerate(cells) if cell}
    numbers = {at for at in filled if is_number(cells[at])}
    words = {
        at for at in filled - numbers - dates if cells[at] in _SIGNS_AS_NAMES or is_word(cells[at])
    }
    cells += [""] * (COLUMNS_JUDGED - len(cells))
    return JudgedRow(
        number, cells, words, numbers, len(filled), fields, is_prose and len(filled) > 1
    )
