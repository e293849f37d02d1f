"""The order that sorts a column. The plain version is `values.argsort()`.

Sorting values is several times quicker than sorting their places. So each place is packed into the
low bits of a number that sorts like its value, and the few values that then tie are put right.
"""

import numpy as np

from ..columns.numbers import Array
from .chunks import CHUNK, map_chunks


def sorting_order(values: Array) -> Array:
    """For values that hold no NaN."""
    if len(values) < CHUNK:
        return np.asarray(values.argsort())
    place_bits = np.int64((1 << len(values).bit_length()) - 1)
    packed = np.empty(len(values), np.int64)

    def pack(piece: slice) -> None:
        bits = np.add(values[piece], 0.0, dtype=np.float64).view(np.int64)
        # As whole numbers, the bits of negative floats run backwards.
        bits ^= (bits >> 63) & np.iinfo(np.int64).max
        packed[piece] = bits & ~place_bits | np.arange(piece.start, piece.start + len(bits))

    def tied_after(piece: slice) -> Array:
        keys = packed[piece.start : piece.stop + 1]
        ties = np.flatnonzero((keys[1:] ^ keys[:-1]).view(np.uint64) <= place_bits)
        return np.asarray(ties + piece.start)

    map_chunks(pack, len(values))
    packed.sort()
    is_tied = np.zeros(len(values), bool)
    for ties in map_chunks(tied_after, len(values)):
        is_tied[ties] = is_tied[ties + 1] = True
    packed &= place_bits
    places = packed[is_tied]
    tied = values.take(places)
    if (tied[1:] < tied[:-1]).any():
        packed[is_tied] = places[tied.argsort()]
    return packed
