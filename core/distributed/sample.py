"""A column that stays in sorted parts on the workers, and answers questions about its ranks."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import dask
import numpy as np
import pandas as pd

from ..base.decimals import Number, widened
from ..binning.fitted.scale import NUMBERS
from ..binning.fitting.memory_sample import MemorySample
from ..columns.numbers import Array, NumberColumn, number_column
from ..kernels.thresholds import Closed, count_below

# About this many values come back from the workers in each round, whatever the data's size.
_PIVOTS_PER_ROUND = 100_000


def on_each(parts: Sequence[Any], work: Callable[..., Any], *shared: Any) -> list[Any]:
    """`work(part, *shared)` for each part, computed where the part is."""
    once = dask.delayed(shared, traverse=False)
    return list(dask.compute(*(dask.delayed(_call)(work, part, once) for part in parts)))


class PartedSample:
    """A `RankedSample` of plain numbers that all weigh the same."""

    scale, weight_slack, is_weighted = NUMBERS, 0, False

    def __init__(
        self, name: str, parts: Sequence[Any], closed: Closed, special_values: Sequence[Number]
    ) -> None:
        self.name = name
        self.closed: Closed = closed
        ordered = (dask.delayed(_ascending)(part, name, list(special_values)) for part in parts)
        self._parts = dask.persist(*ordered)
        sizes, ends = zip(*on_each(self._parts, _size_and_ends), strict=True)
        self.size, self._pivots = sum(sizes), np.unique(np.concatenate(ends))
        self.low, self.high = [*map(widened, self._pivots[[0, -1]] if self.size else np.zeros(2))]
        self.weight = self.size

    @cached_property
    def is_whole(self) -> bool:
        return all(on_each(self._parts, _is_whole))

    def weight_below(self, ranks: Array) -> Array:
        return ranks

    def ranks_holding(self, weights: Array) -> Array:
        return weights

    @cached_property
    def _spans(self) -> Array:
        """For each pivot: how many values are below it, and how many are not above it."""
        return np.asarray(sum(on_each(self._parts, _spans_of, self._pivots)))

    def count_below(self, edges: Sequence[Number]) -> Array:
        return np.asarray(sum(on_each(self._parts, count_below, list(edges), self.closed)))

    def at_ranks(self, ranks: Array) -> Array:
        places = self._pivots_at(ranks)
        return self._pivots[places]

    def tie_spans(self, ranks: Array) -> tuple[Array, Array]:
        places = self._pivots_at(ranks)
        return self._spans[0, places], self._spans[1, places]

    def _pivots_at(self, ranks: Array) -> Array:
        """Take new pivots from between those around each rank, until every rank is on one."""
        while True:
            places = self._spans[1].searchsorted(ranks, "right")
            gaps = np.unique(places[self._spans[0, places] > ranks])
            if not len(gaps):
                return np.asarray(places)
            each = max(2, _PIVOTS_PER_ROUND // (len(gaps) * len(self._parts)))
            found = on_each(self._parts, _between, self._pivots[gaps - 1], self._pivots[gaps], each)
            kept = self._pivots[np.concatenate([[0, -1], places, gaps - 1])]
            self._pivots = np.unique(np.concatenate([kept, *found]))
            del self._spans


def _call(work: Callable[..., Any], part: Any, shared: tuple[Any, ...]) -> Any:
    return work(part, *shared)


def _ascending(part: pd.DataFrame, name: str, special_values: list[Number]) -> Array:
    values = MemorySample(name, number_column(part[name]), "right", special_values).ascending
    # A part with no values must not turn the others' whole numbers into floats.
    return values if len(values) else np.zeros(0, np.uint8)


def _is_whole(ascending: Array) -> bool:
    return MemorySample("", NumberColumn(ascending), "right").is_whole


def _size_and_ends(ascending: Array) -> tuple[int, Array]:
    return len(ascending), np.concatenate([ascending[:1], ascending[-1:]])


def _spans_of(ascending: Array, pivots: Array) -> Array:
    return np.array([ascending.searchsorted(pivots), ascending.searchsorted(pivots, "right")])


def _between(ascending: Array, lows: Array, highs: Array, count: int) -> Array:
    starts, stops = ascending.searchsorted(lows, "right"), ascending.searchsorted(highs)
    spread = starts[:, None] + (stops - starts)[:, None] * np.arange(1, count + 1) // (count + 1)
    return np.unique(ascending[spread[stops > starts]])
