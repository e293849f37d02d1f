"""Turning an exact position into an edge that keeps every value on its proper side."""

import math
from fractions import Fraction

from ..base.decimals import Number, exact, is_whole
from ..kernels.thresholds import Closed


def edge_between(low: Number, high: Number, share: Fraction, closed: Closed) -> Number:
    """The point `share` of the way from one value to another, worked exactly and rounded once."""
    start = exact(low)
    position = start + share * (exact(high) - start)
    edge: Number = float(position)
    if is_whole(low) and is_whole(high):
        whole_part = math.floor if closed == "right" else math.ceil
        if whole_part(edge) != whole_part(position):
            edge = whole_part(position)
    if low < high and share:
        if closed == "right" and edge >= high:
            return low
        if closed == "left" and edge <= low:
            return high
    return edge
