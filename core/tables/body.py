"""Which rows of a grid belong to the table, and what was left out."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field

import numpy as np

from ..errors import Code, StudioError
from ..notices import notify
from ..words import counted, joined, listed
from . import lazy_polars as pl
from .cell_numbers import survey, to_numbers
from .grid import Grid
from .header import Header, judged_rows

_TOTAL = re.compile(r"(grand )?totals?|sum(me|a)?|gesamt|totaal|totale|razem|итого|合计", re.I)


@dataclass(frozen=True)
class Body:
    rows: slice | np.ndarray
    skipped: dict[str, int] = field(default_factory=dict)
    examples: list[str] = field(default_factory=list)


def find_body(grid: Grid, header: Header) -> Body:
    used = np.flatnonzero(~grid.empty_rows)
    titles = used[used < header.row] if grid.is_first else used[:0]
    rows = used[len(titles) + header.is_present :] if grid.is_first else used
    closing = _closing_rows(grid, rows) if grid.is_last and not grid.literal else 0
    rows, foot = np.split(rows, [len(rows) - closing])
    _check_field_counts(grid, rows, header)
    counted_to = (used[-1] if len(used) else 0) if grid.is_last else None
    empty = int(grid.empty_rows[:counted_to].sum())
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return Body(
        slice(int(rows[0]), int(rows[-1]) + 1) if is_unbroken else rows,
        {"title row": len(titles), "empty row": empty, "closing row": closing},
        [next(filter(None, grid.cells.row(int(row))), "") for row in [*titles[:1], *foot[:1]]],
    )


def notify_of_skipped(bodies: list[Body]) -> None:
    totals = {noun: sum(body.skipped[noun] for body in bodies) for noun in bodies[0].skipped}
    if counts := [counted(count, noun) for noun, count in totals.items() if count]:
        examples = listed(example for body in bodies for example in body.examples)
        notify(f"Skipped {joined(counts)}{examples and ': ' + examples}.", "header_row")


def _check_field_counts(grid: Grid, rows: np.ndarray, header: Header) -> None:
    """Separators left over at the end of a line are harmless. A value among them is not."""
    if grid.field_counts is None or grid.cells.width <= len(header.names):
        return
    long = rows[grid.field_counts[rows] > len(header.names)]
    has_value = pl.any_horizontal(pl.all().str.contains(r"\S"))
    spilling = grid.cells[long, header.filled_width :].select(has_value).to_series().arg_true()
    if len(spilling):
        row = int(long[spilling[0]])
        raise StudioError(
            Code.FAILED,
            f"Line {grid.line_of(row):,} has {grid.field_counts[row]} fields, but line "
            f"{header.line} has {len(header.names)}. Put quotes around any cell that holds the "
            "separator, or set the Separator and the Header row.",
            "path",
        )


def _closing_rows(grid: Grid, rows: np.ndarray) -> int:
    """How many rows at the foot are notes set off by a gap, or a total that adds up."""
    foot = judged_rows(grid, rows[-8:])
    count = 0
    for at in range(1, len(foot)):
        notes = all(row.filled == 1 and 0 in row.words and " " in row.cells[0] for row in foot[at:])
        if notes and foot[at].place > foot[at - 1].place + 1 and foot[at - 1].filled > 1:
            count = len(foot) - at
            break
    if len(rows) - count > 2:
        last = foot[-1 - count]
        if any(_TOTAL.fullmatch(last.cells[at].rstrip(": ")) for at in last.words):
            count += any(
                _adds_up(grid.cells[rows[: len(rows) - count], at], grid.is_first)
                for at in last.numbers
            )
    return count


def _adds_up(cells: pl.Series, has_all_rows: bool) -> bool:
    numbers = to_numbers(cells, survey(cells, thorough=True)[0].mark or ".", whole=False)
    total, above = numbers[-1], float(numbers[:-1].sum())
    if not total:
        return False
    return math.isclose(above, total, rel_tol=1e-3) if has_all_rows else abs(total) > abs(above)
