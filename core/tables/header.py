"""Where a table starts, and what its columns are called."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..columns import free_names
from ..errors import Code, StudioError
from ..notices import notify
from ..words import quoted
from . import lazy_polars as pl
from .cell_numbers import is_number, is_word
from .formula_guard import unguarded
from .grid import Grid, Stored

_MOST_TITLE_ROWS = 30
_ROWS_JUDGED = 80
_COLUMNS_JUDGED = 60


@dataclass(frozen=True)
class Header:
    row: int
    """Where the table starts in the first grid."""
    line: int
    is_present: bool
    names: list[str]
    """One for each field of that row, all different."""
    made_up: dict[int, bool]
    """The places whose names are not the file's own: True if it was blank, False if repeated."""
    filled_width: int
    is_spaced: bool
    """Written as "a, b, c", so that the space belongs to the separator."""


@dataclass(frozen=True)
class JudgedRow:
    place: int
    cells: list[str]
    words: set[int]
    numbers: set[int]
    filled: int


def find_header(grid: Grid, header_row: int | None) -> Header:
    used = np.flatnonzero(~grid.empty_rows)
    if not len(used):
        raise StudioError(Code.EMPTY, "There is nothing in it.", "path")
    if header_row is None:
        start, is_present = (0, True) if grid.literal else _find_start(grid, used)
        if not is_present:
            notify(
                "No header was found, so the columns are named Column1, Column2, ...", "header_row"
            )
    else:
        start = header_row - grid.first_line if header_row else int(used[0])
        is_present = header_row > 0
        if start not in used:
            message = f"Header row: there is nothing in row {header_row:,}."
            raise StudioError(Code.UNREADABLE, message, "header_row")
    width = grid.cells.width if grid.field_counts is None else grid.field_counts[start]
    cells = pl.Series(grid.cells.row(start)[:width], dtype=pl.String)
    written = (cells if grid.separator is None else unguarded(cells)).fill_null("").to_list()
    given = [name.strip() if is_present else "" for name in written]
    # A name that the file gives once keeps it; made-up and repeated names give way.
    keeper = {name: at for at, name in reversed(list(enumerate(given))) if name}
    others = {
        at: name or f"Column{at + 1}" for at, name in enumerate(given) if keeper.get(name) != at
    }
    made = dict(zip(others, free_names(others.values(), keeper), strict=True))
    return Header(
        row=start,
        line=grid.first_line + start,
        is_present=is_present,
        names=[made.get(at, name) for at, name in enumerate(given)],
        made_up={at: not given[at] for at in made},
        filled_width=int(cells.is_not_null().arg_true()[-1]) + 1,
        is_spaced=grid.separator is not None and all(n.startswith(" ") for n in written[1:]),
    )


def judged_rows(grid: Grid, places: np.ndarray) -> list[JudgedRow]:
    rows = []
    judged = grid.cells[:, :_COLUMNS_JUDGED][places].rows()
    for place, raw in zip(places.tolist(), judged, strict=True):
        cells = [(cell or "").strip() for cell in raw]
        numbers = {at for at, cell in enumerate(cells) if cell and is_number(cell)}
        words = {at for at, cell in enumerate(cells) if at not in numbers and is_word(cell)}
        if grid.stored is not None:
            dates = set(
                np.flatnonzero(grid.stored[place, :_COLUMNS_JUDGED] == Stored.DATE).tolist()
            )
            words -= dates
        rows.append(JudgedRow(place, cells, words, numbers, sum(map(bool, cells))))
    return rows


def _find_start(grid: Grid, used: np.ndarray) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""
    rows = judged_rows(grid, used[:_ROWS_JUDGED])
    below = rows[min(len(rows) // 2, _MOST_TITLE_ROWS) :] if len(rows) > 1 else []
    numeric = {
        at
        for at in range(len(rows[0].cells))
        if sum(at in row.numbers for row in below) >= max(1, sum(at in row.words for row in below))
    }
    start = 0
    for at, row in enumerate(rows[1 : min(_MOST_TITLE_ROWS + 1, len(rows) - 1)], 1):
        if _all_titles(rows[:at], row, rows[at + 1 :], numeric):
            start = at
    return rows[start].place, _is_header(rows[start], rows[start + 1 :], numeric)


def _all_titles(
    above: list[JudgedRow], row: JudgedRow, below: list[JudgedRow], numeric: set[int]
) -> bool:
    """Whether the table starts at `row`, which makes everything above it titles."""
    widest = max(each.filled for each in above)
    after_gap = row.place > above[-1].place + 1
    names_only = row.filled > 0 and not row.numbers - _years(row, below)
    heads_numbers = names_only and bool(numeric) and numeric <= row.words | _years(row, below)
    if not numeric:
        narrow = widest == 1 or (after_gap and widest < row.filled)
        return (
            narrow
            and row.filled > widest
            and all(each.cells[0] or each.filled == 1 for each in above)
            and not _is_index_header(above[-1], row)
        )
    if widest < row.filled:
        if _is_index_header(above[-1], row):
            return False
        if names_only and numeric & row.words:
            return heads_numbers or widest == 1 or after_gap
        wordy = all(each.words for each in above)
        return widest == 1 and wordy and (after_gap or row.filled > 2 or bool(_years(row, below)))
    # As wide as the header, like "Report: | Sales" over a narrow table: only a gap tells.
    with_numbers = sum(bool(each.numbers & numeric) for each in above)
    repeated = any(each.cells == row.cells for each in above)
    first_heads = len(above) > 1 and with_numbers == len(above) - 1 and len(numeric) == row.filled
    return after_gap and heads_numbers and with_numbers <= 1 and not repeated and not first_heads


def _is_index_header(above: JudgedRow, row: JudgedRow) -> bool:
    """A header whose first name is blank, as pandas and R write, is no title."""
    return row.place == above.place + 1 and not above.cells[0] and above.filled == row.filled - 1


def _years(row: JudgedRow, below: list[JudgedRow]) -> set[int]:
    """The cells that are years heading columns of something else."""

    def is_year(cell: str) -> bool:
        return re.fullmatch("(19|20)[0-9]{2}", cell) is not None

    years = {at for at in row.numbers if is_year(row.cells[at])}
    values = [int(row.cells[at]) for at in sorted(years)]
    in_sequence = len(years) > 1 and len({b - a for a, b in pairwise(values)} - {0}) == 1
    unlike = sum(is_year(each.cells[at]) for each in below for at in years) * 2 < len(below) * len(
        years
    )
    return years if unlike and years == row.numbers and (in_sequence or row.words) else set()


def _is_header(row: JudgedRow, below: list[JudgedRow], numeric: set[int]) -> bool:
    if not below or not numeric:
        return bool(row.words) or not row.numbers
    if row.words & numeric or not row.numbers:
        return True
    counting = [row.cells[at] for at in sorted(row.numbers)]
    is_count = len(counting) > 1 and any(
        counting == [str(n) for n in range(first, first + len(counting))] for first in (0, 1)
    )
    fractions = all(re.search("[.,]", each.cells[at]) for each in below for at in each.numbers)
    if _years(row, below) or (is_count and fractions):
        notify(
            f"The row that starts with {quoted(row.cells[0])} was taken as the header.",
            "header_row",
        )
        return True
    return False
