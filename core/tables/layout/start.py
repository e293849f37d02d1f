"""Where a table starts, under its titles, and whether it starts with a header."""

from __future__ import annotations

import re
from statistics import median

from ...base.notices import notify
from ...base.words import quoted
from .judged import JudgedRow, number_columns, year_cells

_MOST_TITLE_ROWS = 30


def find_start(rows: list[JudgedRow], starts_quoted: bool) -> tuple[int, bool]:
    """Which of these is the table's first row, and whether that is a header."""
    below = rows[min(len(rows) // 2, _MOST_TITLE_ROWS) :] if len(rows) > 1 else []
    numeric, start = number_columns(below), 0
    for at, row in enumerate(rows[1 : min(_MOST_TITLE_ROWS + 1, len(rows) - 1)], 1):
        if _all_titles(rows[:at], row, rows[at + 1 :], numeric):
            start = at
    is_header = (starts_quoted and not start) or _is_header(rows[start], rows[start + 1 :], numeric)
    return start, is_header


def _all_titles(
    above: list[JudgedRow], row: JudgedRow, below: list[JudgedRow], numeric: set[int]
) -> bool:
    """Whether the table starts at `row`, which makes everything above it titles."""
    if not all(each.words or (each.filled < row.filled and not row.numbers) for each in above):
        return False
    if sum(len(each.numbers) > 1 for each in above) > max(2, len(below)):
        return False  # They are the table, and this is a lesser one.
    after_gap, names = row.number > above[-1].number + 1, row.words | _years(row, below)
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
    """The cells that are years in order, which is how a header has them."""
    years = year_cells(row, below)
    values = [row.cells[at] for at in sorted(years)]
    in_order = values in (sorted(set(values)), sorted(set(values), reverse=True))
    return years if in_order and (len(years) > 1 or row.words) else set()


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
        notify(
            f"The row that starts with {quoted(row.label)} was taken as the header.", "header_row"
        )
    return likely
