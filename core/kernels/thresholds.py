"""Edges restated in a column's own type, so that one `>` decides every bin."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from ..base.decimals import Number, as_float64, is_whole
from ..columns.numbers import Array

Closed: TypeAlias = Literal["right", "left"]
"""Which end of a bin holds its edge."""


def thresholds(edges: Sequence[Number], dtype: np.dtype[Any], closed: Closed) -> tuple[int, Array]:
    """For each edge, the greatest value of this type that stays in the lower bin.

    Edges below everything that the type can hold have no such value: their count comes first.
    """
    if dtype.kind != "f":
        held = np.iinfo(dtype)
        wholes = [math.floor(e) if closed == "right" else math.ceil(e) - 1 for e in edges]
        inside = [min(whole, held.max) for whole in wholes if whole >= held.min]
        return len(edges) - len(inside), np.array(inside, dtype)
    if dtype == np.float64 and closed == "right" and {*map(type, edges)} == {float}:
        return 0, np.array(edges, dtype)
    with np.errstate(over="ignore"):
        nearest = np.array(edges, np.float64).astype(dtype)
        as_read = as_float64(nearest)
        too_high = [
            value > edge or (closed == "left" and value == edge)
            for value, edge in zip(as_read.tolist(), edges, strict=True)
        ]
        return 0, np.where(too_high, np.nextafter(nearest, dtype.type(-np.inf)), nearest)


def count_below(ascending: Array, edges: Sequence[Number], closed: Closed) -> Array:
    """How many of these sorted values lie on the lower side of each edge."""
    below_all, limits = thresholds(edges, ascending.dtype, closed)
    counts = ascending.searchsorted(limits, "right")
    return np.concatenate([np.zeros(below_all, np.intp), counts]) if below_all else counts


def equals(values: Array, number: Number) -> Array:
    if values.dtype.kind != "f":
        found = values == int(number) if is_whole(number) else np.zeros(len(values), bool)
    else:
        (_, (at_most,)), (_, (under,)) = (
            thresholds([number], values.dtype, side) for side in ("right", "left")
        )
        found = (values > under) & (values <= at_most)
    return np.asarray(found)
