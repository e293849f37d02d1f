"""Telling the user which rows were skipped, and which were kept in doubt."""

from __future__ import annotations

import numpy as np

from ...base.errors import Remedy
from ...base.notices import notify
from ...base.words import counted, joined, quoted
from ..options import TextOptions
from .body import Doubt, Layout
from .judged import JudgedRow, judged_rows
from .pointing import entry_for

_MOST_ROWS_OFFERED = 10


def notify_of_rows(layout: Layout, options: TextOptions) -> None:
    _notify_of_skipped(layout)
    for doubt, rows in layout.doubts.items():
        if doubt is Doubt.HIDDEN:
            remedy = Remedy("Read only the visible rows", changes={"visible_only": True})
            message = f"{counted(len(rows), 'hidden or filtered row')} of the sheet"
            notify(f"The table includes {message}.", "visible_only", remedy)
            continue
        (row,) = judged_rows(layout.rows, rows[:1])
        others = f" The same goes for {counted(len(rows) - 1, 'more row')}." * (len(rows) > 1)
        message = f"Row {_named(row)} was kept, but {doubt.value}.{others}"
        if doubt is Doubt.SWALLOWS:
            notify(f"{message} If those are rows, take the quote out of the file.", "skip_rows")
        elif len(rows) > _MOST_ROWS_OFFERED:
            notify(f"{message} If they are not data, add their label to Rows to skip.", "skip_rows")
        else:
            entries = [entry_for(layout, number) for number in rows.tolist()]
            changes = {"skip_rows": [*(options.skip_rows or ()), *entries]}
            remedy = Remedy(
                "Skip this row" if len(rows) == 1 else "Skip these rows", changes=changes
            )
            notify(f"{message} If it is not data, add it to Rows to skip.", "skip_rows", remedy)


def _notify_of_skipped(layout: Layout) -> None:
    last = max(layout.filled.last(1), default=0)
    counts = {noun: len(rows) for noun, rows in layout.skipped.items()}
    counts["empty row"] = int(np.count_nonzero(layout.filled.holes < last))
    if parts := [counted(count, noun) for noun, count in counts.items() if count]:
        firsts = np.unique(np.concatenate([rows[:1] for rows in layout.skipped.values()]))
        shown = joined([f"row {_named(row)}" for row in judged_rows(layout.rows, firsts)])
        notify(f"Skipped {joined(parts)}{shown and ': ' + shown}.", "keep_rows")


def _named(row: JudgedRow) -> str:
    return f"{row.number:,} ({quoted(row.label)})"
