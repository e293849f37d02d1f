"""Counts, sums and means by bin. `plain_sums` says what they compute."""

import math

import numpy as np

from ..columns.numbers import Array
from .chunks import map_chunks, sum_chunks

_BITS, _SMALLEST_POWER = 31, -1043
_BINS_COUNTED_IN_TURN = 16


def plain_sums(codes: Array, bins: int, amounts: Array) -> Array:
    return np.array([math.fsum(amounts[(codes == b) & np.isfinite(amounts)]) for b in range(bins)])


def bin_counts(codes: Array, bins: int) -> Array:
    """Codes of -1 are left out."""

    def count(piece: slice) -> Array:
        chunk = codes[piece]
        if bins > _BINS_COUNTED_IN_TURN:
            return _added(chunk, bins)
        return np.array([np.count_nonzero(chunk == code) for code in range(bins)])

    return np.asarray(np.zeros(bins, np.intp) + sum_chunks(count, len(codes)))


def bin_sums(codes: Array, bins: int, amounts: Array, divisors: Array | float = 1.0) -> Array:
    """Each bin's sum of its finite amounts, over its divisor, with no overflow on the way.

    Floats would round differently with the order of the rows. So each amount is added as two whole
    numbers, in a unit that suits the largest of its bin.
    """

    def finite(piece: slice) -> tuple[Array, Array]:
        places, values = codes[piece].astype(np.intp), amounts[piece]
        is_finite = np.isfinite(values)
        if is_finite.all():
            return places, values
        return places.compress(is_finite), values.compress(is_finite)

    def largest(piece: slice) -> Array:
        (places, values), found = finite(piece), np.zeros(bins + 1)
        np.maximum.at(found, places, abs(values))
        return found

    sizes = np.max([np.zeros(bins + 1), *map_chunks(largest, len(codes))], axis=0)
    units = np.ldexp(1.0, np.frexp(sizes)[1].clip(_SMALLEST_POWER) - _BITS)

    def total(piece: slice) -> Array:
        places, values = finite(piece)
        rest = values / units[places]
        rest -= (whole := rest.round())
        parts = [whole, (rest * 2**_BITS).round()]
        return np.array([_added(places, bins, part) for part in parts], np.int64)

    wholes, rests = np.zeros((2, bins), np.int64) + sum_chunks(total, len(codes))
    # Python's own whole numbers join the two exactly, so that a sum is rounded only once.
    joined = [(int(a) * 2**_BITS + int(b)) / 2**_BITS for a, b in zip(wholes, rests, strict=True)]
    with np.errstate(over="ignore"):
        return np.asarray(np.nan_to_num(np.array(joined) / divisors * units[:-1]))


def bin_means(codes: Array, bins: int, amounts: Array, weights: Array | None = None) -> Array:
    """Of each bin's finite amounts. NaN for a bin that has none."""
    is_finite = np.isfinite(amounts)
    if weights is None:
        totals = bin_counts(codes if is_finite.all() else codes.compress(is_finite), bins)
    else:
        weights = np.ldexp(weights, -np.frexp(weights.max(initial=0))[1])
        totals = bin_sums(codes, bins, weights * is_finite)
        amounts = np.where(is_finite, amounts, 0) * weights
    return np.where(totals > 0, bin_sums(codes, bins, amounts, np.where(totals, totals, 1)), np.nan)


def _added(codes: Array, bins: int, amounts: Array | None = None) -> Array:
    return np.bincount(np.add(codes, 1, dtype=np.intp), amounts, bins + 1)[1:]
