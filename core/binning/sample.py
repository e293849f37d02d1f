"""What a mode may ask about the values that it learns from.

A sample is a column's finite values, less special codes and rows of no weight. Ranks count from 0
along the sorted values. Weights are whole numbers, so that no sum depends on the order of the rows;
with no weight column, every row weighs 1.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

import numpy as np

from ..base.decimals import Number, widened
from ..columns.numbers import Array
from ..kernels.class_counts import ClassCounts, PlainClassCounts
from ..kernels.thresholds import Closed
from .exact_edges import edge_between
from .fitted.scale import Scale
from .target import Target

NO_SHARES = np.empty(0)


class RankedSample(Protocol):
    """The questions that can be answered while the values stay in parts."""

    name: str
    scale: Scale
    closed: Closed
    size: int
    low: Number
    high: Number
    weight: int
    weight_slack: int
    """Two running weights this close are the same, but for rounding."""
    is_weighted: bool

    @property
    def is_whole(self) -> bool:
        """Whether every value is a whole number."""

    def at_ranks(self, ranks: Array) -> Array: ...

    def tie_spans(self, ranks: Array) -> tuple[Array, Array]:
        """Where the run of equal values around each rank starts and stops."""

    def count_below(self, edges: Sequence[Number]) -> Array:
        """How many values lie on the lower side of each edge."""

    def weight_below(self, ranks: Array) -> Array:
        """Of the rows before each rank."""

    def ranks_holding(self, weights: Array) -> Array:
        """The row at which the running weight passes each of these."""


class Sample(RankedSample, Protocol):
    """All the values in one place. With a target, only the rows that have one."""

    target: Target | None
    row_weight: float
    """Of the average row."""

    @property
    def ascending(self) -> Array: ...

    @property
    def distinct(self) -> int: ...

    @property
    def steps(self) -> Array:
        """The ranks where a new value starts, then the size. Cuts go only there."""

    @property
    def classes(self) -> ClassCounts | PlainClassCounts: ...

    @property
    def all_classes(self) -> Array:
        """Each class's weight in all the rows that have a target, blanks and codes included."""

    def steps_within(self, start: int, stop: int) -> Array: ...

    def tie_starts(self, ranks: Array) -> Array: ...

    def in_order(self, per_row: Array) -> Array:
        """A whole-column array of floats, lined up with `ascending`."""

    def weight_in_share(self, share: float) -> int:
        """The least weight that is this share of all the rows that have a target."""


def cuts_before(sample: RankedSample, ranks: Sequence[int] | Array) -> list[Number]:
    """The midpoints between the values at these ranks and the values just below them."""
    places = np.sort(np.asarray(ranks, np.intp))
    lows, highs = np.split(sample.at_ranks(np.concatenate([places - 1, places])), 2)
    return [
        edge_between(widened(low), widened(high), Fraction(1, 2), sample.closed)
        for low, high in zip(lows, highs, strict=True)
    ]
