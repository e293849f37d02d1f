"""Rows that add up others: totals and subtotals."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from ...columns.text_numbers import to_numbers
from ..file_rows import Block, FileRows, RowSet, row_array
from ..grid import Picked, Places
from .header import Header
from .judged import JudgedRow

_WORDS = ("total", "totaal", "sum", "gesamt", "ergebnis", "razem", "итого", "合计", "合計")
# Spelling out the cases lets a search skip through a file several times as fast.
_HINT = "|".join({case(word) for word in _WORDS for case in (str.lower, str.title, str.upper)})
_TOTAL = rf"(?:grand |sub[- ]?|ins|zwischen|gesamt)?(?:{'|'.join(_WORDS)})(?:s|e|a|me|summe)?"
_SAYS_TOTAL = rf"(?i)^\s*{_TOTAL}\b.{{0,25}}$|\b{_TOTAL}:?\s*$"
_ONLY_TOTAL = re.compile(rf"{_TOTAL}:?", re.I)
_LEVELS = 4
_ROUNDING, _MOST_LOST = 1e-3, 0.031


@dataclass(frozen=True)
class Totals:
    certain: Places
    adding_up: Places
    """They add up too, but may do so by chance, or be meant as rows."""


@dataclass(frozen=True)
class _Sums:
    """Some rows, with the count of the rows before each and their sums, column by column.

    The sums start with the count of the rows that hold any number.
    """

    rows: Places
    counts: Places
    values: NDArray[np.float64]
    before: NDArray[np.float64]
    whole: NDArray[np.float64]


def sounding_like_totals(block: Block, header: Header) -> Places:
    rows = block.rows_holding(_HINT)
    says = np.zeros(len(rows), bool)
    for place in header.label_places if len(rows) else ():
        says |= block.column(place, rows).str.contains(_SAYS_TOTAL).fill_null(False).to_numpy()
    return rows[says]


def is_only_total(row: JudgedRow) -> bool:
    return any(_ONLY_TOTAL.fullmatch(row.cells[at]) for at in row.words)


def find_totals(
    rows: FileRows, body: RowSet, named: Places, foot: list[JudgedRow], header: Header
) -> Totals:
    """`named` are the rows that sound like totals. Adding up means reading every column of
    numbers, which is done only if there are such rows, or the first or last looks large enough."""
    if len(body) < 3 or not header.numeric:
        return Totals(row_array(), row_array())
    sample = {row.number: row for row in (*header.sample, *foot)}
    glanced = [sample[number] for number in body.among(row_array(sample)).tolist()]
    ends = row_array(row.number for row in _large_ends(glanced, header))
    last = foot[-1]
    # Subtotals with no label end in one. Other rows with no label are just rows.
    with_blanks = last.number in named or not any(last.cells[p] for p in header.label_places)
    if not (len(named) or len(ends) or with_blanks):
        return Totals(row_array(), row_array())
    sums, is_blank = _sums(rows, body, np.union1d(named, ends), with_blanks, header)
    is_named = np.isin(sums.rows, named)
    # A plain Total may have a mean or a rate in some of its columns.
    is_plain = np.isin(sums.rows, [row.number for row in glanced if is_only_total(row)])
    added = _rows_added(sums, is_named | is_blank, is_plain)
    adds_up, figures = added > 0, np.isfinite(sums.values).sum(axis=1)
    is_pattern = adds_up[is_blank].all() and np.count_nonzero(adds_up) > 1
    is_clear = (added > 1) & (figures > 1) | (added > 2) & adds_up[is_blank].all() | is_pattern
    is_certain = adds_up & (is_named & ((added > 1).any()) | is_blank & is_clear)
    return Totals(sums.rows[is_certain], sums.rows[~is_certain & (added > 2 - is_blank)])


def _large_ends(sample: list[JudgedRow], header: Header) -> list[JudgedRow]:
    """The first row and the last, unless smaller than the sum of the few others seen here."""
    cells = [
        row.cells[at] if at in row.numbers else None for row in sample for at in header.numeric
    ]
    values = numbers_in(pl.Series(cells, dtype=pl.String), header).reshape(len(sample), -1)
    sizes = np.abs(np.nan_to_num(values))
    has_one_sign = ~((values < 0).any(axis=0) & (values > 0).any(axis=0))
    # A third allows for a level of subtotals among them.
    with np.errstate(over="ignore"):
        is_small = has_one_sign & (np.abs(values) < sizes.sum(axis=0) / 3.1)
    return [sample[at] for at in (0, -1) if sample[at].numbers and not is_small[at].any()]


def half_unit(number: float) -> float:
    """Of its last decimal, or of 1."""
    return 10.0 ** -len(np.format_float_positional(number).partition(".")[2]) / 2


def numbers_in(cells: pl.Series, header: Header) -> NDArray[np.float64]:
    numbers = to_numbers(cells, header.mark, whole=False).to_numpy()
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _sums(
    rows: FileRows, body: RowSet, wanted: Places, with_blanks: bool, header: Header
) -> tuple[_Sums, NDArray[np.bool_]]:
    """For the `wanted` rows and, if so told, those with no label. Also which have none."""

    @np.errstate(over="ignore", invalid="ignore")
    def in_block(block: Block, picked: Picked, done: int) -> tuple[Any, ...]:
        values = np.column_stack(
            [numbers_in(block.column(p, picked), header) for p in header.numeric]
        )
        counts = done + np.arange(len(values))
        is_blank = np.isfinite(values).sum(axis=1) > 0
        filled = np.column_stack([is_blank, np.nan_to_num(values)])
        for place in header.label_places:
            is_blank &= (
                block.column(place, picked).str.strip_chars().fill_null("").eq("").to_numpy()
            )
        numbers = body.at(counts)
        chosen = np.isin(numbers, wanted) | (is_blank & with_blanks)
        running = filled.cumsum(axis=0)
        before = running[chosen] - filled[chosen]
        return (
            numbers[chosen],
            counts[chosen],
            values[chosen],
            is_blank[chosen],
            before,
            running[-1],
        )

    *parts, befores, wholes = zip(*rows.visit(body, in_block), strict=True)
    numbers, counts, values, is_blank = map(np.concatenate, parts)
    with np.errstate(over="ignore", invalid="ignore"):
        earlier = np.cumsum([np.zeros_like(wholes[0]), *wholes], axis=0)
        before = np.concatenate([own + other for own, other in zip(befores, earlier, strict=False)])
    return _Sums(numbers, counts, values, before, earlier[-1]), is_blank


def _rows_added(
    sums: _Sums, may_close_group: NDArray[np.bool_], is_plain: NDArray[np.bool_]
) -> Places:
    """How many rows of numbers each one adds up: those since the last such row, or all others."""
    added = np.zeros(len(sums.rows), np.intp)
    values, plain = sums.values.tolist(), is_plain.tolist()
    # With the count of rows first: what the totals so far hold, and where each level's group began.
    in_totals = [0.0] * (1 + len(sums.whole))
    starts = [in_totals] * _LEVELS
    for at in np.flatnonzero(may_close_group).tolist():
        here = _less([int(sums.counts[at]), *sums.before[at].tolist()], in_totals)
        for level, start in enumerate(starts):
            rows, with_numbers, *group = _less(here, start)
            if rows and _matches(values[at], group, rows, plain[at], may_be_zero=in_totals[0] > 0):
                added[at] = max(with_numbers, 1)
                in_totals = _less(in_totals, [-1, -1, *(-np.nan_to_num(values[at])).tolist()])
                closed = min(level + 1, _LEVELS - 1)
                starts[:closed] = [here] * closed
                break
    with_numbers, *whole = _less(sums.whole.tolist(), in_totals[1:])
    for at in np.flatnonzero(added == 0).tolist():
        if _matches(
            values[at], _less(whole, values[at]), with_numbers - 1, plain[at], may_be_zero=False
        ):
            added[at] = with_numbers - 1
    return added


def _less(these: list[float], those: list[float]) -> list[float]:
    return [this - that for this, that in zip(these, those, strict=True)]


def _lost_in_rounding(total: float, rows: float) -> float:
    """How far parts that were rounded can be from their total, as when they add to 101%."""
    return min(rows * half_unit(total), abs(total) * _MOST_LOST) or 1e-6


def _matches(
    row: list[float], sums: list[float], rows: float, is_plain: bool, may_be_zero: bool
) -> bool:
    """Whether the row holds the sum in every column that it fills."""
    filled = [(own, total) for own, total in zip(row, sums, strict=True) if not math.isnan(own)]
    agreeing = []
    for own, total in filled:
        slack = _lost_in_rounding(own, rows) if is_plain else 1e-6 * (own == 0)
        if math.isclose(own, total, rel_tol=_ROUNDING, abs_tol=slack):
            agreeing.append(own)
        elif not is_plain or own.is_integer():
            return False
    return any(agreeing) or (may_be_zero and bool(agreeing))
