"""Cells and rectangles of cells, as a sheet names them. Rows and columns count from 0."""

from __future__ import annotations

import re
from typing import NamedTuple

SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def named(cls, name: str) -> Area:
        """From B2:D9 or B2. B:D is whole columns, and 2:9 whole rows."""
        corners = re.findall(r"(?:^|:)([A-Z]*)([0-9]*)", name.replace("$", "").upper())
        (left, top), (right, bottom) = corners[0], corners[-1]
        return cls(
            int(top or 1) - 1,
            column_number(left or "A"),
            int(bottom or SHEET_ROWS) - 1,
            column_number(right) if right else SHEET_COLUMNS - 1,
        )

    def __str__(self) -> str:
        return f"{cell_name(self.top, self.left)}:{cell_name(self.bottom, self.right)}"

    def meets(self, other: Area) -> bool:
        rows_meet = self.top <= other.bottom and other.top <= self.bottom
        return rows_meet and self.left <= other.right and other.left <= self.right

    def is_over(self, row: int, column: int) -> bool:
        """Whether it is several cells of this one's column, all above it."""
        return self.left == self.right == column and self.top < self.bottom < row

    def joined(self, other: Area) -> Area:
        return Area(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    return sum(26**at * (ord(letter) - ord("@")) for at, letter in enumerate(letters[::-1])) - 1


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"
