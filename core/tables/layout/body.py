"""Which rows of a grid belong to the table, and what was left out."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field

import numpy as np

from ...base import lazy_polars as pl
from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import counted, joined, listed, quoted
from ...columns.text_numbers import survey, to_numbers
from ..grid import Grid
from .header import Header, JudgedRow, judged_rows

_TOTAL = re.compile(
    r"(grand |sub ?)?(totals?|sum(me|a)?|gesamt(summe)?|totaal|totale"
    r"|razem|итого|合计|合計)\b.{0,25}",
    re.I,
)
_UNIT = re.compile(r"[%€$£¥]|°[CF]|[kmc]?[gml]|USD|EUR|GBP|years|days|\(.+\)|\[.+\]")
_RULE = re.compile(r"[-=_*`]{3,}")
_SUMMARY = re.compile(r"(average|mean|median|count|min|max)\w*:?", re.I)
_NOTE = re.compile(r"(source|notes?)\b|[*©]|.*:|(\S+ ){3}", re.I)


@dataclass(frozen=True)
class Body:
    rows: slice | np.ndarray
    skipped: dict[str, int] = field(default_factory=dict)
    examples: list[str] = field(default_factory=list)
    possible_total: str = ""


def find_body(grid: Grid, header: Header) -> Body:
    used = np.flatnonzero(~grid.empty_rows)
    titles = used[used < header.row] if grid.is_first else used[:0]
    rows = used[len(titles) + header.is_present :] if grid.is_first else used
    units = int(
        grid.is_first and header.is_present and not grid.literal and _starts_with_units(grid, rows)
    )
    rows = rows[units:]
    closing, doubt = _closing_rows(grid, rows) if grid.is_last and not grid.literal else (0, "")
    rows, foot = np.split(rows, [len(rows) - closing])
    _check_field_counts(grid, rows, header)
    counted_to = (used[-1] if len(used) else 0) if grid.is_last else None
    empty = int(grid.empty_rows[:counted_to].sum())
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return Body(
        slice(int(rows[0]), int(rows[-1]) + 1) if is_unbroken else rows,
        {"title row": len(titles), "units row": units, "empty row": empty, "closing row": closing},
        [next(filter(None, grid.cells.row(int(row))), "") for row in [*titles[:1], *foot[:1]]],
        doubt,
    )


def notify_of_skipped(bodies: list[Body]) -> None:
    totals = {noun: sum(body.skipped[noun] for body in bodies) for noun in bodies[0].skipped}
    if counts := [counted(count, noun) for noun, count in totals.items() if count]:
        examples = listed(example for body in bodies for example in body.examples)
        notify(f"Skipped {joined(counts)}{examples and ': ' + examples}.", "header_row")
    if label := bodies[-1].possible_total:
        message = f"The row {quoted(label)} was kept, for it is not simply the sum of those above."
        notify(f"{message} If it is a total, delete it from the file, or it will sway the bins.")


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


def _starts_with_units(grid: Grid, rows: np.ndarray) -> bool:
    """Whether the row under the header holds only the likes of %, (kg) or -, over numbers."""
    if len(rows) < 2:
        return False
    first, second = judged_rows(grid, rows[:2])
    units = {at for at in first.words & second.numbers if _UNIT.fullmatch(first.cells[at])}
    return 0 < len(units) == sum(bool(cell.strip("-–—")) for cell in first.cells)


def _closing_rows(grid: Grid, rows: np.ndarray) -> tuple[int, str]:
    """How many rows at the foot are a ruled line, notes set off by a gap, or a total that adds up
    and what follows it. Also the label of a row that looks like a total, but is kept."""
    foot = judged_rows(grid, rows[-8:])
    end = len(foot)
    if end > 1 and foot[-1].is_alone and foot[-2].filled > 1 and _RULE.fullmatch(foot[-1].cells[0]):
        end -= 1
    for at in range(1, len(foot)):
        after_gap = foot[at].place > foot[at - 1].place + 1 and foot[at - 1].filled > 1
        if (
            after_gap
            and _is_note(foot[at])
            and not any(row.filled > 1 and not _is_note(row) for row in foot[at:])
        ):
            end = at
            break
    for at in reversed(range(end)):
        row, above = foot[at], rows[: len(rows) - len(foot) + at + 1]
        if label := next(
            (row.cells[c] for c in sorted(row.words)[:1] if _TOTAL.fullmatch(row.cells[c])), ""
        ):
            is_last = all(
                _is_note(each) or _SUMMARY.fullmatch(each.cells[0]) for each in foot[at + 1 : end]
            )
            if (
                is_last
                and len(above) > 2
                and any(_adds_up(grid.cells[above, c], grid.is_first) for c in row.numbers)
            ):
                return len(foot) - at, ""
            return len(foot) - end, label if row.numbers else ""
    return len(foot) - end, ""


def _is_note(row: JudgedRow) -> bool:
    is_sentence = row.filled == 1 or row.is_prose
    return 0 in row.words and is_sentence and (row.is_alone or bool(_NOTE.match(row.cells[0])))


def _adds_up(cells: pl.Series, has_all_rows: bool) -> bool:
    numbers = to_numbers(cells, survey(cells, thorough=True)[0].mark or ".", whole=False)
    total, above = numbers[-1], float(numbers[:-1].sum())
    if not total:
        return False
    return math.isclose(above, total, rel_tol=1e-3) if has_all_rows else abs(total) > abs(above)
