"""All the values that a mode learns from, with the views of them that modes share."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ..base.decimals import Number, widened
from ..columns.numbers import Array, NumberColumn
from ..kernels.chunks import joined_chunks, map_chunks, rank_type, sum_chunks
from ..kernels.ranks import RankFinder
from ..kernels.thresholds import count_below, equals
from .exact_edges import Closed, edge_between
from .search.class_counts import ClassCounts
from .target import Target

NO_SHARES = np.empty(0)


class Sample:
    """A column's finite values, less special codes. With a target, only rows that have one."""

    def __init__(
        self,
        name: str,
        column: NumberColumn,
        closed: Closed,
        special_values: Sequence[Number] = (),
        target: Target | None = None,
        shares: Array = NO_SHARES,
    ) -> None:
        """With the `shares` at which ranks will be asked for, one pass does the work of two."""
        self.name, self.target, self._values = name, target, column.values
        self.closed: Closed = closed
        self._kept: Array | None = None
        self._finder: RankFinder | None = None
        for special in special_values:
            self._leave_out(equals(column.values, special))
        if column.blanks is not None:
            self._leave_out(column.blanks)
        if target is not None and not target.is_complete:
            self._leave_out(~target.known)
        if not np.isfinite(extremes := self._measure(shares)).all():
            self._leave_out(~np.isfinite(column.values))
            extremes = self._measure(shares)
        self.low, self.high = map(widened, extremes)

    def kept(self, per_row: Array) -> Array:
        """A copy of the entries of a whole-column array that belong to this sample's rows."""
        return joined_chunks(lambda piece: self._kept_of(per_row, piece), per_row, self.size)

    @cached_property
    def ascending(self) -> Array:
        values = self.kept(self._values)
        values.sort()
        return values

    def in_order(self, per_row: Array) -> Array:
        """A whole-column array of floats, lined up with `ascending`."""
        order = np.argsort(self._values if self._kept is None else self.kept(self._values))
        entries = per_row if self._kept is None else self.kept(per_row)
        lined_up = order.view(np.float64)  # Each place gives way to its entry, to save memory.
        map_chunks(lambda piece: np.copyto(lined_up[piece], entries.take(order[piece])), self.size)
        return lined_up

    def steps_within(self, start: int, stop: int) -> Array:
        """The ranks from `start` to before `stop` where a new value starts. Cuts go only there."""
        values = self.ascending[max(start, 1) - 1 : stop]
        steps = np.flatnonzero(values[1:] != values[:-1]) + max(start, 1)
        return steps if start else np.append(0, steps)

    @cached_property
    def steps(self) -> Array:
        """All those ranks, then the size."""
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
    def classes(self) -> ClassCounts:
        assert self.target
        codes = self.target.codes
        if self._kept is not None:
            codes = np.where(self._kept, codes, codes.dtype.type(-1))
        return ClassCounts(self.target, codes, self._values, self.ascending)

    def count_below(self, edges: Sequence[Number]) -> Array:
        return count_below(self.ascending, edges, self.closed)

    def at_ranks(self, ranks: Array) -> Array:
        finder, self._finder = self._finder, None  # It is bulky, and serves once.
        is_useful = len(ranks) and "ascending" not in vars(self)
        found = finder.find(ranks, self._counts) if finder and is_useful else None
        return np.asarray(self.ascending[ranks]) if found is None else found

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

    def _kept_of(self, per_row: Array, piece: slice) -> Array:
        return per_row[piece] if self._kept is None else per_row[piece].compress(self._kept[piece])

    def _leave_out(self, unwanted: Array) -> None:
        self._kept = ~unwanted if self._kept is None else self._kept & ~unwanted

    def _measure(self, shares: Array) -> Array:
        """Count the kept values, and give the least and the greatest: NaN if any is."""
        finder = self._finder = RankFinder.of(self._values, self._kept, shares)

        def measure(piece: slice) -> tuple[int, list[Any], Any]:
            values = self._kept_of(self._values, piece)
            ends = [values.min(), values.max()] if len(values) else []
            return len(values), ends, finder.count(piece, self._kept) if finder else 0

        found = map_chunks(measure, len(self._values))
        self.size = sum(size for size, _, _ in found)
        self._counts: Any = sum(counts for _, _, counts in found)
        ends = np.array([end for _, ends, _ in found for end in ends] or [0.0])
        return np.array([ends.min(), ends.max()])
