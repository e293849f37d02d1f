"""Giving each calendar period that the dates span a part."""

from itertools import pairwise

import msgspec

from ...base import limits
from ...base.words import quoted
from ...columns.numbers import NumberColumn
from ..mode import PeriodMode
from ..settings import BinningOptions
from .parts import Parts
from .rows import MemoryRows

# A quiet month keeps its place in a chart, but not the centuries up to a stray date.
_LONGEST_GAP_KEPT = 60


def span_periods(rows: MemoryRows, options: BinningOptions) -> Parts:
    assert isinstance(options.method, PeriodMode) and isinstance(rows.cells, NumberColumn)
    calendar = options.method.calendar()
    # Rows of weight 0 count too: they are written as their periods, so tables must show those.
    held = calendar.held_by(rows.cells, rows.scale.suitable(options.special_values or ()))
    gaps = [range(low, high) for low, high in pairwise(held) if high - low <= _LONGEST_GAP_KEPT]
    numbers = sorted({*held, *(number for gap in gaps for number in gap)})
    limits.check(len(numbers) + 1, limits.BINS, f"{quoted(rows.name)} spans", "periods", "period")
    periods = msgspec.structs.replace(calendar, numbers=numbers)
    return Parts(periods, [*periods.labels, "other periods"], len(numbers), True, False)
