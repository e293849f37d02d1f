"""Headers of several rows, and the rows under a header that only describe its columns."""

from __future__ import annotations

import re
from itertools import zip_longest

from .judged import JudgedRow, number_columns, year_cells

_MOST_HEADER_ROWS = _MOST_DESCRIBING_ROWS = 3
_UNIT = re.compile(r"[%€$£¥]|°[CF]|[kmc]?[gml]|USD|EUR|GBP|years|days|\(.+\)|\[.+\]")
_NO_ANSWER = re.compile(r"absent|unknown|refused|declined|pending|withheld|tb[acd]|not \w+|no \w+")
_ONLY_RULES = re.compile(r"[-–—=_:+]*[-–—=_][-–—=_:+]*")


def header_extent(rows: list[JudgedRow], start: int) -> range:
    """The header's rows, given one of them."""
    stop = start + 1
    while stop - start < _MOST_HEADER_ROWS and _goes_on(rows, stop):
        stop += 1
    while stop - start < _MOST_HEADER_ROWS and _goes_on(rows, start):
        start -= 1
    return range(start, stop)


def joined_names(rows: list[list[str]]) -> list[str]:
    """A heading stands also over the blank cells to its right, as merged cells are saved."""
    names, previous = [], [""] * len(rows)
    for column in zip_longest(*rows, fillvalue=""):
        cells = [cell.strip() for cell in column]
        lowest = max((at for at, cell in enumerate(cells) if cell), default=0)
        for at in range(lowest):
            heads_others = any(each not in ("", previous[at]) for each in previous[at + 1 :])
            if not cells[at] and heads_others and cells[:at] == previous[:at]:
                cells[at] = previous[at]
        names.append(" ".join(dict.fromkeys(filter(None, cells))))
        previous = cells
    return names


def describing_rows(rows: list[JudgedRow]) -> tuple[list[JudgedRow], JudgedRow | None]:
    """Of the rows under a header, those that describe its columns, and one that may do so."""
    for at, row in enumerate(rows[:-1][:_MOST_DESCRIBING_ROWS]):
        below = rows[at + 1 :]
        numeric = number_columns(rows[min(_MOST_DESCRIBING_ROWS, len(rows) - 1) :])
        if _is_rule(row) or _is_units(row, numeric):
            continue
        if not numeric or not numeric <= row.words:
            return rows[:at], None
        if len(numeric) < 2 or _may_be_values(row, below, numeric):
            return rows[:at], row
    return rows[:-1][:_MOST_DESCRIBING_ROWS], None


def _goes_on(rows: list[JudgedRow], at: int) -> bool:
    """Whether this row and the one above it are both parts of one header."""
    if not 0 < at < len(rows) - 1 or rows[at].number != rows[at - 1].number + 1:
        return False
    upper, lower, below = rows[at - 1], rows[at], rows[at + 1 :]
    numeric, years = number_columns(below), year_cells(lower, below)
    over, under = upper.words | year_cells(upper, below), lower.words | years
    if upper.numbers - over or lower.numbers - under or not under & numeric:
        return False
    if upper.is_prose or not over or min(over) == max(over) <= min(under | over - {min(over)}):
        return False  # A title stands alone, at the left.
    names = [lower.cells[place] for place in under]
    repeats = len(set(names)) < len(names)
    reaches_down = any(lower.cells[place] in ("", upper.cells[place]) for place in over - numeric)
    spans = any(upper.cells[p] in ("", upper.cells[p - 1]) for p in under if p > min(over))
    if not spans:
        return bool(years) and reaches_down
    is_indented = min(over) > min(under) and (len(over) > 1 or bool(years))
    heads_more = any(not lower.cells[place] for place in numeric) and numeric <= below[0].words
    return repeats or reaches_down or is_indented or heads_more


def _is_rule(row: JudgedRow) -> bool:
    return bool(_ONLY_RULES.fullmatch("".join(row.cells)))


def _is_units(row: JudgedRow, numeric: set[int]) -> bool:
    """Whether it holds only the likes of %, (kg) or -, over numbers."""
    units = {at for at in row.words & numeric if _UNIT.fullmatch(row.cells[at])}
    return 0 < len(units) == sum(bool(cell.strip("-–—")) for cell in row.cells)


def _may_be_values(row: JudgedRow, below: list[JudgedRow], numeric: set[int]) -> bool:
    """As "absent, absent" and "<5, >100" are, and any word that turns up again."""
    cells = [row.cells[at].casefold() for at in numeric]
    later = {each.cells[at].casefold() for each in below if each.numbers for at in numeric}
    return (
        len(set(cells)) == 1
        or bool(row.numbers)
        or any(cell in later or re.match(r"[<>≤≥~]? ?[0-9]", cell) for cell in cells)
        or any(map(_NO_ANSWER.fullmatch, cells))
        or any(_is_like_those_below(row, below, at) for at in row.words - numeric)
    )


def _is_like_those_below(row: JudgedRow, below: list[JudgedRow], at: int) -> bool:
    """Whether a row of numbers has the same label there, or a code or date of the same shape."""
    own, *others = (
        re.sub("[0-9]", "0", each.cells[at].casefold())
        for each in (row, *(each for each in below if each.numbers))
    )
    return own in others
