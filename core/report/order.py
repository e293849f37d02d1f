"""Whether bins' rates keep their order in other rows, allowing for chance.

The later rates are set against the nearest rates that do keep the order, by Bartholomew's test.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from ..binning.measures import Measures
from ..columns.numbers import Array

# A rate from fewer rows has no place in an order.
LEAST_ROWS = 10
# A normal variable passes this many standard deviations one time in twenty.
_ONE_IN_TWENTY = 1.645
_ROUNDING = 1e-9


class Order(Enum):
    HOLDS = "Holds"
    WAVERS = "Differs, within chance"
    BREAKS = "Breaks down"
    UNKNOWN = "Too few rows or bins"


class Rates(NamedTuple):
    """Of one set of bins."""

    first: Array
    second: Array
    rows: tuple[Measures, Measures]


def order_of(groups: Sequence[Rates], row_worth: float, variance: float | None) -> Order:
    """`variance` is that of a target of amounts, and None for an event."""
    misfit = usual = spread = 0.0
    for first, second, measures in groups:
        counts = [each.target_rows for each in measures]
        tested = np.flatnonzero(np.minimum(*counts) >= LEAST_ROWS)
        tested = tested[np.lexsort((second[tested], first[tested]))]
        rates, sizes = second[tested], counts[1][tested] * row_worth
        nearest = _nearest_rising(rates, sizes)
        if variance is None:
            misfit += 2 * sizes @ (_surprise(rates, nearest) + _surprise(1 - rates, 1 - nearest))
        elif variance:
            misfit += sizes @ (rates - nearest) ** 2 / variance
        # Its mean and variance where chance has most room: when the true rates are all equal.
        parts = 1 / np.arange(1, len(tested) + 1)
        usual += (1 - parts).sum()
        spread += ((1 - parts) * (2 + parts)).sum()
    if not usual:
        return Order.UNKNOWN
    if misfit < _ROUNDING:
        return Order.HOLDS
    # The cube root of such a sum is near enough normal (Wilson and Hilferty).
    width = spread / usual**2 / 9
    limit = usual * (1 - width + _ONE_IN_TWENTY * width**0.5) ** 3
    return Order.BREAKS if misfit > limit else Order.WAVERS


def _nearest_rising(rates: Array, sizes: Array) -> Array:
    """Neighbours that are out of order pool their rows, until none are."""
    pools: list[tuple[float, float, int]] = []
    for rate, size in zip(rates.tolist(), sizes.tolist(), strict=True):
        count = 1
        while pools and pools[-1][0] > rate:
            earlier, its_size, its_count = pools.pop()
            rate = (rate * size + earlier * its_size) / (size + its_size)
            size, count = size + its_size, count + its_count
        pools.append((rate, size, count))
    return np.array([rate for rate, _, count in pools for _ in range(count)])


def _surprise(found: Array, expected: Array) -> Array:
    ratios = np.divide(found, expected, out=np.ones(len(found)), where=found > _ROUNDING)
    return np.asarray(found * np.log(ratios))
