"""The scorecard measures: weight of evidence, information value, entropy and stability."""

import numpy as np

from ..columns.numbers import Array

# Stands in for a count of zero, whose logarithm would be infinite.
_HALF_A_ROW = 0.5


def log_ratios(first: Array, second: Array) -> Array:
    """ln(each bin's share of `first` / its share of `second`), always finite.

    A bin that lacks one of the two gets half a row of each added. A bin with neither gets 0.
    """
    padding = np.where((first == 0) | (second == 0), _HALF_A_ROW, 0)
    ratio = (first + padding) / max(first.sum(), 1) / ((second + padding) / max(second.sum(), 1))
    return np.where(first + second > 0, np.log(ratio), 0.0)


def divergences(first: Array, second: Array) -> Array:
    """Each bin's part of the information value (non-events against events) or of the population
    stability index (one dataset against another): the two are one formula."""
    difference = first / max(first.sum(), 1) - second / max(second.sum(), 1)
    return np.asarray(np.abs(difference * log_ratios(first, second)))


def entropy(counts: Array) -> float:
    """In bits, of the classes with these counts."""
    shares = counts[counts > 0] / counts.sum()
    return abs(float((shares * np.log2(shares)).sum()))
