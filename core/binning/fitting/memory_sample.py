"""A `Sample` of a column in memory. Its views are made when first asked for, and never change."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ...base import limits
from ...base.decimals import WIDEST_WHOLE, Number, exact, widened
from ...base.words import quoted
from ...columns.numbers import Array, NumberColumn
from ...kernels.chunks import CHUNK, joined_chunks, map_chunks, rank_type, sum_chunks
from ...kernels.class_counts import ClassCounts, PlainClassCounts
from ...kernels.ranks import RankFinder
from ...kernels.sorting import sorting_order
from ...kernels.thresholds import Closed, count_below, equals
from ...kernels.totals import bin_counts, bin_sums
from ..fitted.scale import NUMBERS, Scale
from ..sample import NO_SHARES
from ..target import Target

_WEIGHT_BITS, _TRUSTED_BITS = 61, 46


class MemorySample:
    def __init__(
        self,
        name: str,
        column: NumberColumn,
        closed: Closed,
        special_values: Sequence[Number] = (),
        *,
        scale: Scale = NUMBERS,
        target: Target | None = None,
        weights: Array | None = None,
        shares: Array = NO_SHARES,
    ) -> None:
        """With the `shares` at which ranks will be asked for, one pass does the work of two."""
        self.name, self.scale, self.target, self._values = name, scale, target, column.values
        self.closed: Closed = closed
        self.is_weighted = weights is not None
        counted = None if target is None or target.is_complete else target.known
        self._weights = None if weights is None else _whole_weights(weights, counted)
        unwanted = [equals(column.values, special) for special in special_values]
        unwanted += [] if column.blanks is None else [column.blanks]
        unwanted += [] if counted is None else [~counted]
        unwanted += [] if weights is None or weights.all() else [weights == 0]
        self._kept: Array | None = ~np.any(unwanted, axis=0) if unwanted else None
        shares = NO_SHARES if self.is_weighted else shares
        if not np.isfinite(extremes := self._survey(shares)).all():
            finite = np.isfinite(column.values)
            self._kept = finite if self._kept is None else finite & self._kept
            extremes = self._survey(shares)
        self.low, self.high = map(widened, extremes)
        self.weight, self.weight_slack, self.row_weight = self.size, 0, 1.0
        self._all_weight = len(self._values) if counted is None else int(counted.sum())
        if self._weights is not None:
            self.weight = int(self._kept_of(self._weights, slice(None)).sum())
            self.weight_slack = (self.weight >> _TRUSTED_BITS) + self.size
            self.row_weight = self.weight / max(self.size, 1)
            self._all_weight = int(self._weights.sum())

    @cached_property
    def ascending(self) -> Array:
        values = self._all_kept(self._values)
        values.sort()
        return values

    @cached_property
    def is_whole(self) -> bool:
        values = self._values
        pieces = (
            self._kept_of(values, slice(at, at + CHUNK)) for at in range(0, len(values), CHUNK)
        )
        return values.dtype.kind != "f" or (
            max(-self.low, self.high) <= WIDEST_WHOLE
            and all((piece == piece.round()).all() for piece in pieces)
        )

    def in_order(self, per_row: Array) -> Array:
        order = self._order.copy() if self.is_weighted else self._sorting_order()
        entries = per_row if self._kept is None else self._all_kept(per_row)
        lined_up = order.view(np.float64)  # Each place gives way to its entry, to save memory.
        map_chunks(lambda piece: np.copyto(lined_up[piece], entries.take(order[piece])), self.size)
        return lined_up

    def steps_within(self, start: int, stop: int) -> Array:
        values = self.ascending[max(start, 1) - 1 : stop]
        steps = np.flatnonzero(values[1:] != values[:-1]) + max(start, 1)
        return steps if start else np.append(0, steps)

    @cached_property
    def steps(self) -> Array:
        steps = joined_chunks(
            lambda piece: self.steps_within(piece.start, piece.stop),
            self.ascending,
            self.distinct + 1,
            rank_type(self.size),
        )
        steps[-1] = self.size
        return steps

    @cached_property
    def distinct(self) -> int:
        lower, upper = self.ascending[:-1], self.ascending[1:]
        return int(sum_chunks(lambda s: np.count_nonzero(lower[s] != upper[s]), len(lower))) + 1

    @cached_property
    def classes(self) -> ClassCounts | PlainClassCounts:
        assert self.target
        count, codes = len(self.target.classes), self.target.codes
        subject = f"The target {quoted(self.target.name)} has"
        limits.check(count, limits.CLASSES, subject, "classes", "target")
        if self.is_weighted:
            in_order = self._all_kept(codes).take(self._order)
            return PlainClassCounts(count, in_order, np.diff(self._running))
        if self._kept is not None:
            codes = np.where(self._kept, codes, codes.dtype.type(-1))
        return ClassCounts(count, codes, self._values, self.ascending)

    @cached_property
    def all_classes(self) -> Array:
        assert self.target
        codes, count = self.target.codes, len(self.target.classes)
        if self._weights is None:
            return bin_counts(codes, count)
        return bin_sums(codes, count, self._weights.astype(np.float64))

    def weight_in_share(self, share: float) -> int:
        slack = 2 * self.weight_slack
        return max(1, math.ceil(exact(share) * self._all_weight) - slack)

    def weight_below(self, ranks: Array) -> Array:
        return self._running.take(ranks) if self.is_weighted else ranks

    def ranks_holding(self, weights: Array) -> Array:
        return self._running.searchsorted(weights, "right") - 1 if self.is_weighted else weights

    def count_below(self, edges: Sequence[Number]) -> Array:
        known = self.known_count_below(edges)
        return count_below(self.ascending, edges, self.closed) if known is None else known

    def known_count_below(self, edges: Sequence[Number]) -> Array | None:
        """`count_below`, if it needs no sort."""
        if "ascending" in vars(self):
            return count_below(self.ascending, edges, self.closed)
        ranks, values = self._landmarks
        places = count_below(values, edges, self.closed)
        # An edge's rank is known if it lies between two landmarks that are neighbours.
        follows_another = np.append(np.diff(ranks, prepend=-2) == 1, False)
        return ranks[places] if follows_another[places].all() else None

    def at_ranks(self, ranks: Array) -> Array:
        if self.is_weighted:
            return self._kept_of(self._values, slice(None)).take(self._order.take(ranks))
        known, values = self._landmarks
        if len(known) and np.isin(ranks, known).all():
            return np.asarray(values[known.searchsorted(ranks)])
        return np.asarray(self.ascending[ranks]) if len(ranks) else values[:0]

    def tie_starts(self, ranks: Array) -> Array:
        values = self.ascending[ranks]
        tied = np.flatnonzero(values == self.ascending[ranks - 1])
        starts = ranks.copy()
        starts[tied] = self.ascending.searchsorted(values[tied])
        return starts

    def tie_spans(self, ranks: Array) -> tuple[Array, Array]:
        return self.tie_starts(ranks), self.ascending.searchsorted(self.ascending[ranks], "right")

    def _sorting_order(self) -> Array:
        return sorting_order(self._kept_of(self._values, slice(None)))

    _order = cached_property(_sorting_order)

    @cached_property
    def _running(self) -> Array:
        """The weight before each rank, then the whole."""
        assert self._weights is not None
        weights, order = self._kept_of(self._weights, slice(None)), self._order
        running = np.zeros(self.size + 1, np.int64)
        map_chunks(lambda piece: weights.take(order[piece], out=running[1:][piece]), self.size)
        return running.cumsum(out=running)

    def _all_kept(self, per_row: Array) -> Array:
        """A copy of the entries of a whole-column array that belong to this sample's rows."""
        return joined_chunks(lambda piece: self._kept_of(per_row, piece), per_row, self.size)

    def _kept_of(self, per_row: Array, piece: slice) -> Array:
        return per_row[piece] if self._kept is None else per_row[piece].compress(self._kept[piece])

    def _survey(self, shares: Array) -> Array:
        """Count the kept values, find those around the shares, and give the least and the
        greatest: NaN if any is."""
        finder = RankFinder.of(self._values, self._kept, shares)

        def survey(piece: slice) -> tuple[int, list[Any], Any]:
            values = self._kept_of(self._values, piece)
            ends = [values.min(), values.max()] if len(values) else []
            return len(values), ends, finder.count(piece, self._kept) if finder else 0

        found = map_chunks(survey, len(self._values))
        self.size = sum(size for size, _, _ in found)
        ends = np.array([end for _, ends, _ in found for end in ends] or [0.0])
        self._landmarks: tuple[Array, Array] = np.empty(0, np.intp), self._values[:0]
        """Some ranks, rising, and their values."""
        if finder and np.isfinite(ends).all():
            around = (shares * (self.size - 1)).astype(np.intp)[:, None] + np.arange(-1, 3)
            ranks = np.unique(around.clip(0, self.size - 1))
            values = finder.find(ranks, np.sum([counts for _, _, counts in found], axis=0))
            self._landmarks = self._landmarks if values is None else (ranks, values)
        return np.array([ends.min(), ends.max()])


def _whole_weights(weights: Array, counted: Array | None) -> Array:
    """Scaled by a power of two to fill a whole number. Only a weight of 0 becomes 0."""
    weights = weights if counted is None else weights * counted
    scaled = np.ldexp(weights, _WEIGHT_BITS - math.frexp(weights.sum())[1])
    return np.asarray(np.ceil(scaled, out=scaled).astype(np.int64))
