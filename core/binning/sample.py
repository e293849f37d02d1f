"""All the values that a mode learns from, with the views of them that modes share."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from .. import limits
from ..chunks import CHUNK, map_chunks, sum_chunks
from ..decimals import Number, widened
from ..number_column import Array, NumberColumn
from ..words import quoted
from .cuts import Closed, edge_between
from .ranks import select_ranks
from .target import Target
from .thresholds import count_below, equals

_CLASSES_PICKED_OUT = 8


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
        return per_row if self._kept is None else _compressed(per_row, self._kept)

    @cached_property
    def ascending(self) -> Array:
        return np.sort(self.values)

    def in_order(self, per_row: Array) -> Array:
        """A whole-column array, lined up with `ascending`."""
        return self.kept(per_row).take(np.argsort(self.values))

    @cached_property
    def steps(self) -> Array:
        """The ranks where a new value starts, then the size: the only places a cut can go."""
        changes = np.ones(self.size + 1, bool)
        np.not_equal(self.ascending[1:], self.ascending[:-1], out=changes[1:-1])
        return np.flatnonzero(changes)

    @cached_property
    def distinct(self) -> int:
        lower, upper = self.ascending[:-1], self.ascending[1:]
        return int(sum_chunks(lambda s: np.count_nonzero(lower[s] != upper[s]), len(lower))) + 1

    @cached_property
    def by_class(self) -> list[Array]:
        """The sorted values of each of the target's classes."""
        assert self.target
        codes, classes = self.kept(self.target.codes), len(self.target.classes)
        limits.check(
            classes,
            limits.CLASSES,
            f"The target {quoted(self.target.name)} has",
            "classes",
            "target",
        )
        if classes <= _CLASSES_PICKED_OUT:
            groups = [_compressed(self.values, codes == code) for code in range(classes)]
        else:
            stops = np.bincount(codes, minlength=classes).cumsum()
            groups = np.split(self.values[codes.argsort(kind="stable")], stops[:-1])
        for group in groups:
            group.sort()
        return groups

    def class_counts(self, ranks: Array) -> Array:
        """For each rank where a new value starts, how many rows of each class lie below it."""
        values = self.ascending.take(ranks - 1, mode="clip")
        counts = np.array([group.searchsorted(values, "right") for group in self.by_class])
        return np.asarray(counts.T * (ranks > 0)[:, None])

    def count_below(self, edges: Sequence[Number]) -> Array:
        return count_below(self.ascending, edges, self.closed)

    def at_ranks(self, ranks: Array) -> Array:
        selected = None if "ascending" in vars(self) else select_ranks(self.values, ranks)
        return self.ascending[ranks] if selected is None else selected

    def tie_starts(self, ranks: Array) -> Array:
        values = self.ascending[ranks]
        tied = np.flatnonzero(values == self.ascending[ranks - 1])
        starts = ranks.copy()
        starts[tied] = self.ascending.searchsorted(values[tied])
        return starts

    def tie_spans(self, ranks: Array) -> tuple[Array, Array]:
        """Where the run of equal values around each rank starts and stops."""
        return self.tie_starts(ranks), self.ascending.searchsorted(self.ascending[ranks], "right")

    def cuts_before(self, ranks: Sequence[int] | Array) -> list[Number]:
        """The midpoints between the values at these ranks and the values just below them."""
        places = np.sort(np.asarray(ranks, np.intp))
        lows, highs = np.split(self.at_ranks(np.concatenate([places - 1, places])), 2)
        return [
            edge_between(widened(low), widened(high), Fraction(1, 2), self.closed)
            for low, high in zip(lows, highs, strict=True)
        ]


def _compressed(values: Array, wanted: Array) -> Array:
    """`values[wanted]`, several times faster."""
    ends = np.cumsum([0, *map_chunks(lambda s: np.count_nonzero(wanted[s]), len(values))])
    result = np.empty(ends[-1], values.dtype)

    def fill(piece: slice) -> None:
        at = piece.start // CHUNK
        values[piece].take(
            np.flatnonzero(wanted[piece]), out=result[ends[at] : ends[at + 1]], mode="clip"
        )

    map_chunks(fill, len(values))
    return result


def _extremes(values: Array) -> Array:
    """The least and the greatest; NaN if any value is."""
    found = np.array(map_chunks(lambda s: (values[s].min(), values[s].max()), len(values)))
    return np.array([found.min(), found.max()]) if len(values) else np.zeros(2)
