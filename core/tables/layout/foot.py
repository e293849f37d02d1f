"""What may follow a table: notes, or a second table."""

from __future__ import annotations

import re
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from ...base.words import folded
from ...columns.text_numbers import blanks, words
from ..file_rows import Block, FileRows, RowSet
from ..grid import Picked, Places
from .header import Header
from .judged import JudgedRow, judged_rows, year_cells

_ROWS_AFTER_A_GAP = 8
_RULE = re.compile(r"[-=_*`]{3,}")
_NOTE = re.compile(
    r"(data |foot)?(sources?|notes?|quellen?|fuente|fonte|bron|anmerkung(en)?|hinweis)\s*(:|$)"
    r"|[*†©#]+\s*\w|\(?[0-9a-z]\) |\[[0-9a-z]\] |[^:]{2,25}: \S|(\S+ ){4,}\S+\.$",
    re.I,
)
_NOTE_AFTER_A_GAP = re.compile(r"(source|notes?)\b|.*:|(\S+ ){3}", re.I)


def notes_start(foot: list[JudgedRow], header: Header) -> int:
    """Where the notes start among the last rows. Past the end, if there are none."""
    without_data = takewhile(lambda row: _may_be_note(row, header), reversed(foot[1:]))
    first = len(foot) - len(list(without_data))
    if not header.numeric and all(row.filled == 1 for row in foot[:first]):
        return len(foot)  # In one column of text, any cell may be a sentence.
    for at, row in enumerate(foot[first:], first):
        is_short = row.is_alone and len(header.names) > 1
        if _RULE.fullmatch(row.label) or _NOTE.match(row.label):
            # A column of such remarks may end in a row that only lacks its numbers.
            if not any(_NOTE.match(each.label) for each in foot[:first]):
                return at
        elif row.number > foot[at - 1].number + 1:
            if is_short or _NOTE_AFTER_A_GAP.match(row.label):
                return at
        elif is_short and row.label.count(" ") >= 4:
            return at
    return len(foot)


def after_gaps(
    rows: FileRows, body: RowSet, starts: Places, header: Header
) -> tuple[list[int], int | None]:
    """Of the rows that follow an empty one: those that merely repeat the header, as on a new
    page, and the one that starts a second table."""

    def lacks_numbers(block: Block, picked: Picked, _: int) -> NDArray[np.bool_]:
        lacks = np.ones(len(np.arange(block.height)[picked]), bool)
        for place in header.numeric:
            cells = block.column(place, picked)
            lacks &= (words(cells) | blanks(cells)).to_numpy()
        first = block.column(0, picked).str.strip_chars() == header.names[0]
        lacks |= first.fill_null(False).to_numpy()
        return lacks

    if not (len(starts) and header.numeric):
        return [], None
    starts = starts[np.concatenate(list(rows.visit(starts, lacks_numbers)))]
    following = [body.between(start, body.stop).first(_ROWS_AFTER_A_GAP) for start in starts]
    numbers = np.unique(np.concatenate([starts, *following]))
    judged = {row.number: row for row in judged_rows(rows, numbers)}
    repeats = []
    for stretch in following:
        run = [judged[number] for number in stretch.tolist()]
        if (
            run[0].filled > 1
            and run[0].cells[: len(header.names)] == header.names[: len(run[0].cells)]
        ):
            repeats.append(run[0].number)
        elif _starts_table(run, header):
            return repeats, run[0].number
    return repeats, None


def _may_be_note(row: JudgedRow, header: Header) -> bool:
    first = next(at for at, cell in enumerate([*row.cells, "end"]) if cell)
    if first > min(header.label_places, default=0) or first in row.numbers:
        return False
    is_broken_by_commas = row.is_prose and not header.is_spaced
    return row.filled == 1 or is_broken_by_commas or (not row.numbers and row.label.endswith(":"))


def _starts_table(run: list[JudgedRow], header: Header) -> bool:
    """Whether these are a header of their own, perhaps under a title, and some rows."""
    at = next((at for at, row in enumerate(run) if row.filled > 1), len(run))
    if at >= len(run) - 1:
        return False
    row, below = run[at], [each for each in run[at + 1 :] if each.filled > 1]
    if row.numbers - year_cells(row, below) or not any(each.numbers for each in below):
        return False
    if set(map(folded, filter(None, row.cells))) & set(map(folded, header.names)):
        return True
    over_numbers = {row.cells[place] for place in row.words & below[0].numbers}
    has_own_width = row.fields == below[0].fields != header.sample[0].fields
    has_own_types = below[0].words >= set(header.numeric)
    return len(over_numbers) > 1 or (bool(over_numbers) and (has_own_width or has_own_types))
