"""Moving a set of cuts to where the summed cost of the pieces between them is least."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ..base.progress import checkpoint
from ..columns.numbers import Array

Cost = Callable[[Array, Array], Array]

_MOST_ROUNDS, _SETTLED = 40, 2e-5
_COSTS_AT_ONCE = 1 << 16


def strictly_rising(wished: Array, start: int, stop: int) -> Array:
    """The ascending `wished`, nudged until they are distinct and strictly inside start..stop."""
    steps = np.arange(1, len(wished) + 1)
    slack = np.maximum.accumulate(wished - steps).clip(start, stop - len(wished) - 1)
    return np.asarray(slack + steps)


def plain_least_cost(count: int, stop: int, cost: Cost) -> float:
    """What the best `count` cuts cost, by trying every set of them."""
    every = np.array([[0, *cuts, stop] for cuts in combinations(range(1, stop), count)])
    return float(cost(every[:, :-1], every[:, 1:]).sum(axis=1).min())


def improve_cuts(cuts: Array, stop: int, cost: Cost, reach: int, stride: int = 1) -> Array:
    """Move all cuts at once, each up to `reach` strides, for as long as that lowers the cost.

    `cost(a, b)` prices the pieces from places a to places b, in 0..stop. Each round is an exact
    dynamic programme, so the result is the optimum if the reach covers every place.
    """
    offsets = np.arange(-reach, reach + 1) * stride
    best = np.inf
    for _ in range(_MOST_ROUNDS if len(cuts) else 0):
        checkpoint()
        if stride == 1 and stop - 1 <= len(offsets):
            return _cheapest(np.tile(np.arange(1, stop), (len(cuts), 1)), stop, cost)[0]
        moved, total = _cheapest((cuts[:, None] + offsets).clip(1, stop - 1), stop, cost)
        if total < best:
            cuts = moved
        if total >= best - abs(total) * _SETTLED:
            break
        best = total
    return cuts


def _cheapest(options: Array, stop: int, cost: Cost) -> tuple[Array, float]:
    """One place from each row of options, strictly rising, at the least total cost."""
    count, width = options.shape
    totals = cost(np.zeros(1, np.intp), options[0])
    came_from = np.zeros(options.shape, np.int32)
    batch = max(1, _COSTS_AT_ONCE // width**2)
    for first in range(1, count, batch):
        ends = options[first : first + batch, :, None]
        starts = options[first - 1 : first - 1 + len(ends), None, :]
        with np.errstate(divide="ignore", invalid="ignore"):
            prices = np.where(starts < ends, cost(starts, ends), np.inf)
        for row, price in enumerate(prices, first):
            price += totals
            came_from[row] = price.argmin(axis=1)
            totals = price[np.arange(width), came_from[row]]
    totals = totals + cost(options[-1], np.array([stop]))
    choice = int(totals.argmin())
    total, cuts = float(totals[choice]), np.empty(count, np.intp)
    for row in reversed(range(count)):
        cuts[row], choice = options[row, choice], came_from[row, choice]
    return cuts, total
