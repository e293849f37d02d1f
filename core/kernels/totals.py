"""Counts, sums and means by bin."""

import numpy as np

from ..columns.numbers import Array
from .chunks import map_chunks, sum_chunks

_BITS, _SMALLEST_POWER = 31, -1043
_BINS_COUNTED_IN_TURN = 12


def bin_counts(codes: Array, bins: int) -> Array:
    """Codes of -1 are left out."""
    if bins <= _BINS_COUNTED_IN_TURN:
        return np.array([np.count_nonzero(codes == code) for code in range(bins)], np.intp)
    nothing = np.zeros(bins, np.intp)
    return np.asarray(nothing + sum_chunks(lambda piece: _added(codes[piece], bins), len(codes)))


def bin_totals(codes: Array, bins: int, amounts: Array) -> Array:
    """Each bin's count of finite amounts, over their sum.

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
        parts = [None, whole, (rest * 2**_BITS).round()]
        return np.array([_added(places, bins, part) for part in parts], np.int64)

    counts, wholes, rests = np.zeros((3, bins), np.int64) + sum_chunks(total, len(codes))
    # Python's own whole numbers join the two exactly, so that a sum is rounded only once.
    joined = [(int(a) * 2**_BITS + int(b)) / 2**_BITS for a, b in zip(wholes, rests, strict=True)]
    with np.errstate(over="ignore"):
        return np.array([counts, np.nan_to_num(joined * units[:-1])], np.float64)


def _added(codes: Array, bins: int, amounts: Array | None = None) -> Array:
    return np.bincount(np.add(codes, 1, dtype=np.intp), amounts, bins + 1)[1:]


def means(counts: Array, sums: Array) -> Array:
    """An empty bin gets the overall mean."""
    overall = sums.sum() / max(counts.sum(), 1)
    return np.asarray(np.where(counts > 0, sums / counts.clip(1), overall))
