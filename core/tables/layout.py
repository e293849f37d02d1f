"""Where the table is in a grid: its header, its rows and its columns."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from ..columns import free_names
from ..errors import Code, StudioError
from ..notices import notify
from ..words import counted, joined, listed, quoted
from .cell_numbers import is_number, is_word, survey, to_numbers
from .formula_guard import unguarded
from .grid import Grid, Stored

_MOST_TITLE_ROWS = 30
_ROWS_JUDGED = 80
_COLUMNS_JUDGED = 60
_TOTAL = re.compile(r"(grand )?totals?|sum(me|a)?|gesamt|totaal|totale|razem|итого|合计", re.I)


@dataclass(frozen=True)
class Layout:
    header: int | None
    names: dict[int, str]
    """By place in the grid."""
    rows: slice | np.ndarray


@dataclass(frozen=True)
class _Row:
    place: int
    cells: list[str]
    words: set[int]
    numbers: set[int]
    filled: int


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    empty = np.zeros(grid.cells.height, bool) if grid.literal else _empty_rows(grid.cells)
    used = np.flatnonzero(~empty)
    if not len(used):
        raise StudioError(Code.EMPTY, "There is nothing in it.", "path")
    if header_row is None:
        start, has_header = (0, True) if grid.literal else _find_start(grid, used)
    else:
        start, has_header = (header_row - grid.first_line, True) if header_row else (used[0], False)
        if not 0 <= start < len(empty) or empty[start]:
            message = f"Header row: there is nothing in row {header_row:,}."
            raise StudioError(Code.UNREADABLE, message, "header_row")
    body = used[used >= start + has_header]
    closing = 0 if grid.literal else _closing_rows(grid, body)
    skipped = {
        "title row": int((used < start).sum()),
        "empty row": int(empty[: used[-1]].sum()),
        "closing row": closing,
    }
    if counts := [counted(count, noun) for noun, count in skipped.items() if count]:
        shown = [*used[used < start][:1], *body[len(body) - closing :][:1]]
        examples = listed(next(filter(None, grid.cells.row(int(row))), "") for row in shown)
        notify(f"Skipped {joined(counts)}{': ' + examples if shown else ''}.", "header_row")
    body = body[: len(body) - closing]
    header = int(start) if has_header else None
    contiguous = len(body) and body[-1] - body[0] + 1 == len(body)
    rows = slice(int(body[0]), int(body[-1]) + 1) if contiguous else body
    if header is None and header_row is None:
        notify("No header was found, so the columns are named Column1, Column2, ...", "header_row")
    check_field_counts(grid, body, int(start))
    return Layout(header, _names(grid, header, rows), rows)


def check_field_counts(grid: Grid, body: np.ndarray, start: int) -> None:
    if grid.field_counts is None:
        return
    allowed = int(grid.field_counts[start])
    named = max(at for at, cell in enumerate(grid.cells.row(start)) if cell is not None) + 1
    long = body[grid.field_counts[body] > allowed]
    if len(long):
        beyond = pl.any_horizontal(pl.all().str.strip_chars().str.len_bytes() > 0)
        spilling = grid.cells[long, named:].select(beyond).to_series().arg_true()
        if len(spilling):
            row = int(long[spilling[0]])
            raise StudioError(
                Code.FAILED,
                f"Line {grid.line_of(row):,} has {grid.field_counts[row]} fields, but line "
                f"{grid.line_of(start)} has {allowed}. Put quotes around any cell that holds the "
                "separator, or set the Separator and the Header row.",
                "path",
            )


def _empty_rows(cells: pl.DataFrame) -> np.ndarray:
    suspects = None
    for column in cells:
        looked_at = column if suspects is None else column.gather(suspects)
        found = looked_at.str.contains(r"^\s+$").fill_null(True).arg_true()
        suspects = found if suspects is None else suspects.gather(found)
        if suspects.is_empty():
            break
    empty = np.zeros(cells.height, bool)
    empty[[] if suspects is None else suspects.to_numpy()] = True
    return empty


def _judged_rows(grid: Grid, places: np.ndarray) -> list[_Row]:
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
        rows.append(_Row(place, cells, words, numbers, sum(map(bool, cells))))
    return rows


def _find_start(grid: Grid, used: np.ndarray) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""
    rows = _judged_rows(grid, used[:_ROWS_JUDGED])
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


def _all_titles(above: list[_Row], row: _Row, below: list[_Row], numeric: set[int]) -> bool:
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
        return widest == 1 and (after_gap or row.filled > 2 or bool(_years(row, below)))
    # As wide as the header, like "Report: | Sales" over a narrow table: only a gap tells.
    with_numbers = sum(bool(each.numbers & numeric) for each in above)
    repeated = any(each.cells == row.cells for each in above)
    first_heads = len(above) > 1 and with_numbers == len(above) - 1 and len(numeric) == row.filled
    return after_gap and heads_numbers and with_numbers <= 1 and not repeated and not first_heads


def _is_index_header(above: _Row, row: _Row) -> bool:
    """A header whose first name is blank, as pandas and R write, is no title."""
    return row.place == above.place + 1 and not above.cells[0] and above.filled == row.filled - 1


def _years(row: _Row, below: list[_Row]) -> set[int]:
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


def _is_header(row: _Row, below: list[_Row], numeric: set[int]) -> bool:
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


def _closing_rows(grid: Grid, body: np.ndarray) -> int:
    """How many rows at the foot are notes set off by a gap, or a total that adds up."""
    foot = _judged_rows(grid, body[-8:])
    count = 0
    for at in range(1, len(foot)):
        notes = all(row.filled == 1 and 0 in row.words and " " in row.cells[0] for row in foot[at:])
        if notes and foot[at].place > foot[at - 1].place + 1 and foot[at - 1].filled > 1:
            count = len(foot) - at
            break
    if len(body) - count > 2:
        last = foot[-1 - count]
        if any(_TOTAL.fullmatch(last.cells[at].rstrip(": ")) for at in last.words):
            count += any(_adds_up(grid.cells[body[: len(body) - count], at]) for at in last.numbers)
    return count


def _adds_up(cells: pl.Series) -> bool:
    numbers = to_numbers(cells, survey(cells, thorough=True)[0].mark or ".", whole=False)
    return bool(numbers[-1]) and math.isclose(numbers[:-1].sum(), numbers[-1], rel_tol=1e-3)


def _names(grid: Grid, header: int | None, rows: slice | np.ndarray) -> dict[int, str]:
    written = pl.Series(grid.cells.row(header or 0), dtype=pl.String).fill_null("")
    if grid.separator is not None:
        written = unguarded(written)
    given = [""] * len(written) if header is None else [name.strip() for name in written]
    places = [
        at
        for at, name in enumerate(given)
        if name or grid.cells[:, at][rows].str.contains(r"\S").any()
    ]
    if not places:
        raise StudioError(Code.EMPTY, "There is nothing in it.", "path")
    wished = [given[at] or f"Column{number}" for number, at in enumerate(places, 1)]
    # A name that the file gives once keeps it; made-up and repeated names give way.
    keeper = {given[at]: at for at in reversed(places) if given[at]}
    others = [(at, wish) for at, wish in zip(places, wished, strict=True) if keeper.get(wish) != at]
    made = dict(zip(dict(others), free_names(dict(others).values(), keeper), strict=True))
    if made and header is not None:
        notify(f"Columns with a blank or repeated name were named {listed(made.values())}.")
    return {at: made.get(at, given[at]) for at in places}
