"""All the values that a mode learns from, with the views of them that modes share."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..chunks import map_chunks
from ..decimals import Number, widened
from ..number_column import Array, NumberColumn
from .cuts import Closed, edge_between
from .target import Target
from .thresholds import equals


class Sample:
    """A column's finite values, less special codes. With a target, only rows that have one."""

    def __init__(
        self,
        name: str,
        column: NumberColumn,
        closed: Closed,
        special_values: Sequence[Number] = (),
        target: Target | None = None,
    ) -> None:
        self.name = name
        self.closed: Closed = closed
        self.target = target
        values = column.values
        extremes = _extremes(values)
        unwanted = [equals(values, special) for special in special_values]
        if column.blanks is not None:
            unwanted.append(column.blanks)
        if not np.isfinite(extremes).all():
            unwanted.append(~np.isfinite(values))
        if target is not None and not target.known.all():
            unwanted.append(~target.known)
        self._kept = ~np.logical_or.reduce(unwanted) if unwanted else None
        self.values = self.kept(values)
        self.size = len(self.values)
        if unwanted:
            extremes = _extremes(self.values)
        self.low, self.high = (widened(extreme) for extreme in extremes)

    def kept(self, per_row: Array) -> Array:
        """The entries of a whole-column array that belong to this sample's rows."""
        kept = self._kept
        if kept is None or not len(kept):
            return per_row
        return np.concatenate(map_chunks(lambda s: per_row[s].compress(kept[s]), len(kept)))

    @cached_property
    def ascending(self) -> Array:
        return np.sort(self.values)

    @cached_property
    def order(self) -> Array:
        return np.argsort(self.values)

    def in_order(self, per_row: Array) -> Array:
        """A whole-column array, lined up with `ascending`."""
        return self.kept(per_row).take(self.order)

    @cached_property
    def steps(self) -> Array:
        """The ranks where a new value starts, then the size: the only places a cut can go."""
        changes = np.ones(self.size + 1, bool)
        np.not_equal(self.ascending[1:], self.ascending[:-1], out=changes[1:-1])
        return np.flatnonzero(changes)

    def at_ranks(self, ranks: Array) -> Array:
        return self.ascending[ranks]

    def tie_spans(self, ranks: Array) -> tuple[Array, Array]:
        """Where the run of equal values around each rank starts and stops."""
        values = self.ascending[ranks]
        return self.ascending.searchsorted(values), self.ascending.searchsorted(values, "right")

    def cuts_before(self, ranks: Sequence[int] | Array) -> list[Number]:
        """The midpoints between the values at these ranks and the values just below them."""
        places = np.sort(np.asarray(ranks, np.intp))
        lows, highs = np.split(self.at_ranks(np.concatenate([places - 1, places])), 2)
        return [
            edge_between(widened(low), widened(high), Fraction(1, 2), self.closed)
            for low, high in zip(lows, highs, strict=True)
        ]


def _extremes(values: Array) -> Array:
    """The least and the greatest; NaN if any value is."""
    found = np.array(map_chunks(lambda s: (values[s].min(), values[s].max()), len(values)))
    return np.array([found.min(), found.max()]) if len(values) else np.zeros(2)
