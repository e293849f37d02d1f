"""Which character separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from itertools import groupby, islice

from ...base.notices import notify
from ...columns.text_numbers import is_number, is_word
from ..options import NO_SEPARATOR

# On a tie the earlier wins: commas turn up inside cells far more often than the others do.
_CANDIDATES = ("\t", ";", "|", ",")
ROWS_JUDGED = 200
_INSIDE_NUMBERS = {
    ",": (r"-?\d+,\d+", "decimal commas"),
    " ": (r"-?\d{1,3}( \d{3})+([.,]\d+)?", "spaces between thousands"),
}


def first_rows(head: str, separator: str, strict: bool = False) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        reader = csv.reader(io.StringIO(head, newline=""), delimiter=separator, strict=strict)
        rows.extend(islice((row for row in reader if "".join(row).strip() or row[1:]), ROWS_JUDGED))
    except csv.Error:
        pass  # The rows before a cell that this reader cannot take are enough to judge by.
    return rows


def find_separator(head: str, spaces_possible: bool) -> str:
    scores = {
        # Between equal scores, the one under which the quotes make sense.
        each: [_score(first_rows(head, each, strict), each) for strict in (False, True)]
        for each in _CANDIDATES
    }
    best = max(scores, key=scores.__getitem__)
    if not scores[best][0]:
        best = " " if spaces_possible and _is_spaced_table(head) else NO_SEPARATOR
    if best in _INSIDE_NUMBERS:
        _point_out_split_numbers(first_rows(head, best), best)
    return best


def _point_out_split_numbers(rows: list[list[str]], separator: str) -> None:
    """Where each whole line under the heading could as well be one number."""
    pattern, marks = _INSIDE_NUMBERS[separator]
    lines = [separator.join(row).strip() for row in rows[1:]]
    heading_could_be_one = separator == " " or _is_prose(rows[0])
    if heading_could_be_one and lines and all(re.fullmatch(pattern, line) for line in lines):
        message = f"This was read as several columns. If it is one, with {marks}, set the"
        notify(f"{message} Separator to None.", "separator")


def _is_prose(row: list[str]) -> bool:
    return len(row) > 1 and all(cell.startswith(" ") for cell in row[1:])


def _score(rows: list[list[str]], separator: str) -> int:
    """The most rows of one width in an unbroken run of rows that the separator divides."""
    runs = [list(run) for divided, run in groupby(map(len, rows), lambda n: n > 1) if divided]
    divided = sum(map(len, runs))
    if not runs or (divided * 5 < len(rows) * 2 and (len(rows[-1]) < 2 or len(runs[-1]) < 2)):
        return 0
    if (len(rows[0]) == 1 and divided == 1) or (separator == "," and _is_one_column(rows)):
        return 0
    return max(max(Counter(run).values()) for run in runs)


def _is_one_column(rows: list[list[str]]) -> bool:
    """Whether the commas sit inside cells, as with 2,5 or "Smith, John" under one heading."""
    divided = [",".join(row) for row in rows[_is_prose(rows[0]) :] if len(row) > 1]
    if not divided or not any(len(row) == 1 for row in rows):
        return False
    are_names = len(rows[0]) == 1 and all(
        re.fullmatch(r"[^,\d]+, [^,\d]+", line) for line in divided
    )
    return are_names or not any(map(is_word, divided))


def _is_spaced_table(head: str) -> bool:
    lines = [line.split() for line in head.splitlines()[:ROWS_JUDGED] if line.strip()]
    widths = set(map(len, lines))
    return (
        len(widths) == 1 and widths != {1} and any(is_number(c) for line in lines[1:] for c in line)
    )
