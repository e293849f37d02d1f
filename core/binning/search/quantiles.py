"""The edges that have given shares of a sample below them."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ...base.decimals import Number, widened
from ..exact_edges import edge_between
from ..sample import RankedSample


def quantile_edges(sample: RankedSample, shares: Sequence[Fraction]) -> tuple[list[Number], int]:
    """The edges, and how many bins they leave empty."""
    lower, upper, fractions = (_weighted if sample.is_weighted else _interpolated)(sample, shares)
    neighbours = [*map(widened, sample.at_ranks(np.array([*lower, *upper], np.intp)))]
    below, above = neighbours[: len(lower)], neighbours[len(lower) :]
    # A bin is empty when the value nearest inside it is also the one nearest in the last.
    inside = [*below, sample.high] if sample.closed == "right" else [sample.low, *above]
    edges = [
        edge_between(low, high, fraction, sample.closed)
        for low, high, fraction in zip(below, above, fractions, strict=True)
    ]
    return edges, len(inside) - len(set(inside))


_Between = tuple[list[int], list[int], list[Fraction]]
"""For each edge: the ranks on either side of it, and how far it lies from one to the other."""


def _interpolated(sample: RankedSample, shares: Sequence[Fraction]) -> _Between:
    """R's type 7, and Excel's PERCENTILE.INC."""
    places = [divmod(share.numerator * (sample.size - 1), share.denominator) for share in shares]
    rests = [Fraction(rest, s.denominator) for (_, rest), s in zip(places, shares, strict=True)]
    return [rank for rank, _ in places], [rank + (rest > 0) for rank, rest in places], rests


def _weighted(sample: RankedSample, shares: Sequence[Fraction]) -> _Between:
    """Type 2: the first value whose running weight reaches the share or, on an exact tie, its
    midpoint with the next."""
    wanted = np.array([int(share * sample.weight) for share in shares], np.int64)
    lower, upper = (
        sample.ranks_holding((wanted + side * sample.weight_slack).clip(0, sample.weight - 1))
        for side in (-1, 1)
    )
    return lower.tolist(), upper.tolist(), [Fraction(1, 2)] * len(shares)
