"""Rows at the foot that sum up the others in some way other than adding: an average, a count."""

from __future__ import annotations

import re
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from ..file_rows import Block, FileRows, RowSet
from ..grid import Picked
from .header import Header
from .judged import JudgedRow
from .totals import half_unit, numbers_in

_AVERAGE = re.compile(
    r"(\w+ )?(average|avg\.?|mean|median|mittelwert|durchschnitt|moyenne|promedio)( \w+)?:?", re.I
)
_OTHERS = re.compile(r"(count|(min|max)(imum)?|highest|lowest|st\w*\.? ?dev\w*\.?):?", re.I)
# Below this many cells, a row such as a survey's answer "Average" may be the mean by chance.
_LEAST_CELLS = 6


def last_summaries(foot: list[JudgedRow]) -> list[JudgedRow]:
    """The last rows, as far back as their labels sound like summaries."""

    def sounds_so(row: JudgedRow) -> bool:
        return bool(_AVERAGE.fullmatch(row.label) or _OTHERS.fullmatch(row.label))

    return list(takewhile(sounds_so, reversed(foot[1:])))[::-1]


def sure_summaries(
    rows: FileRows, body: RowSet, summaries: list[JudgedRow], header: Header
) -> list[JudgedRow]:
    """All from the first one above which an average among them is true. Max may be a name."""
    for at, first in enumerate(summaries if header.numeric else ()):
        above = body.between(0, first.number)
        claims = (row for row in summaries[at:] if _AVERAGE.fullmatch(row.label))
        if len(above) > 2 and (row := next(claims, None)) and _is_average(row, rows, above, header):
            return summaries[at:]
    return []


def _is_average(row: JudgedRow, rows: FileRows, above: RowSet, header: Header) -> bool:
    """Whether it holds the mean or the median, to its last digit, in every column that it fills."""
    places = sorted(row.numbers.intersection(header.numeric))
    typed = pl.Series([row.cells[at] for at in places], dtype=pl.String)
    own = numbers_in(typed, header)
    if len(above) * len(places) < _LEAST_CELLS or np.isnan(own).any():
        return False
    widest = np.where(typed.str.contains("%"), 0.005, 0.5)
    slack = np.minimum(list(map(half_unit, own)), widest) + np.abs(own) * 1e-9

    def in_block(block: Block, picked: Picked, _: int) -> NDArray[np.float64]:
        gaps = (
            np.column_stack([numbers_in(block.column(at, picked), header) for at in places]) - own
        )
        counted = np.isfinite(gaps), gaps < -slack, gaps > slack
        return np.array([np.nansum(gaps, 0), *(each.sum(0) for each in counted)])

    with np.errstate(over="ignore", invalid="ignore"):
        gap, count, below, over = np.sum(list(rows.visit(above, in_block)), axis=0)
    if "median" in row.label.lower():
        return bool((2 * np.maximum(below, over) <= count).all())
    return bool((np.abs(gap) <= slack * count).all())
