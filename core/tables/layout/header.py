"""Where a table starts, and what its columns are called."""

from __future__ import annotations

import re
from dataclasses import dataclass
from statistics import median

import numpy as np

from ...base import lazy_polars as pl
from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import quoted
from ...columns.names import free_names
from ...columns.text_numbers import is_number, is_word
from ..grid import Grid, Stored
from ..text.formula_guard import unguarded

_MOST_TITLE_ROWS = 30
_ROWS_JUDGED = 80
_COLUMNS_JUDGED = 60
_YEAR = re.compile("(19|20)[0-9]{2}(0[1-9]|1[0-2])?")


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
    is_alone: bool
    """Its line has no separator at all."""
    is_prose: bool
    """A space follows every separator, as in "Sales, March 2024"."""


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
        is_alone = grid.field_counts is not None and grid.field_counts[place] == 1
        is_prose = grid.separator == "," and all(cell.startswith(" ") for cell in raw[1:] if cell)
        filled = sum(map(bool, cells))
        rows.append(
            JudgedRow(place, cells, words, numbers, filled, bool(is_alone), is_prose and filled > 1)
        )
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
    is_header = (grid.starts_quoted and not start) or _is_header(
        rows[start], rows[start + 1 :], numeric
    )
    return rows[start].place, is_header


def _all_titles(
    above: list[JudgedRow], row: JudgedRow, below: list[JudgedRow], numeric: set[int]
) -> bool:
    """Whether the table starts at `row`, which makes everything above it titles."""
    if not all(each.words or (each.filled < row.filled and not row.numbers) for each in above):
        return False
    after_gap, names = row.place > above[-1].place + 1, row.words | _years(row, below)
    heads_numbers = row.numbers <= names and bool(numeric & names)
    widest = max(
        1 if each.is_prose and heads_numbers and not row.is_prose else each.filled for each in above
    )
    if widest >= row.filled:
        return after_gap and heads_numbers and numeric <= names and _are_facts(above, row, numeric)
    # A header may leave its first names blank, as pandas and R do. A title starts at the left.
    if (
        not after_gap
        and not above[-1].cells[0]
        and (above[-1].filled == row.filled - 1 or row.numbers - names)
    ):
        return False
    if widest > 1 and not after_gap and widest >= median(each.filled for each in below):
        return False
    if heads_numbers or not numeric:
        return widest == 1 or after_gap or bool(numeric and numeric <= names)
    return widest == 1 and (after_gap or row.filled > 2 or above[-1].is_alone)


def _are_facts(above: list[JudgedRow], header: JudgedRow, numeric: set[int]) -> bool:
    """Whether rows as wide as the table are like "Year: | 2024", and not the table's own start."""
    if len(above) > 8 or any(each.cells == header.cells for each in above):
        return False
    if not any(each.words & numeric for each in above):
        return True
    is_table = len(above) > 1 and not any(each.words & numeric for each in above[1:])
    labelled = all(each.cells[0].endswith(":") or each.filled == 1 for each in above[1:])
    return header.filled <= 2 and (
        not is_table or (labelled and 0 not in numeric and above[1].filled > 1)
    )


def _years(row: JudgedRow, below: list[JudgedRow]) -> set[int]:
    """The cells that are years, or years and months, heading columns of something else."""
    years = {at for at in row.numbers if _YEAR.fullmatch(row.cells[at])}
    values = [row.cells[at] for at in sorted(years)]
    in_order = values in (sorted(set(values)), sorted(set(values), reverse=True))
    alike = sum(bool(_YEAR.fullmatch(each.cells[at])) for each in below for at in years)
    stands_out = alike * 2 < len(below) * len(years) and (len(years) > 1 or row.words)
    return years if years == row.numbers and in_order and stands_out else set()


def _is_header(row: JudgedRow, below: list[JudgedRow], numeric: set[int]) -> bool:
    if not below or not numeric:
        return bool(row.words) or not row.numbers
    if row.words & numeric:
        return True
    if row.numbers:
        counting = [row.cells[at] for at in sorted(row.numbers)]
        counts = any(counting == [str(n) for n in range(at, at + len(counting))] for at in (0, 1))
        fractions = all(re.search("[.,]", each.cells[at]) for each in below for at in each.numbers)
        likely = bool(_years(row, below)) or (
            counts and len(counting) > 1 and (fractions or not row.cells[0])
        )
    else:
        # Over the numbers there are only blanks. Dates or codes like those below make it a row.
        likely = not any(
            re.search("[0-9]", cell) and re.sub("[0-9]", "0", cell) == re.sub("[0-9]", "0", under)
            for cell, under in zip(row.cells, below[0].cells, strict=True)
        ) and (bool(row.words) or not any(row.cells))
    if likely:
        first = next(filter(None, row.cells), "")
        notify(f"The row that starts with {quoted(first)} was taken as the header.", "header_row")
    return likely
