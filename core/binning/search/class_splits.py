"""The best split for a target of classes, by Gini or by entropy.

Both measures are sums of a term for each class's count. Moving one row across the cut changes one
term, so the work for each row does not grow with the number of classes.
"""

import math
from itertools import pairwise, product
from typing import Any

import numpy as np

from ...columns.numbers import Array
from ...kernels.chunks import CHUNK
from .splits import Splitter

_BOUNDED_FROM_ROWS, _BOUNDED_TO_CLASSES = 4096, 6
_FINENESS = 20
# Gains closer than this share of the sums that they come from differ only by rounding.
_ROUNDING = 1e-13


class ClassSplitter(Splitter):
    def term(self, counts: Array) -> Array:
        raise NotImplementedError

    def purity(self, term_sum: Array, rows: Array) -> Array:
        """Of some rows, given their summed terms. A cut gains what it adds to this."""
        raise NotImplementedError

    def least_gain(self, totals: Array) -> float:
        """A gain below which no cut of these rows is wanted, so none need be looked for."""
        return 0.0

    def counts(self, start: int, stop: int) -> Array:
        """Of each class, with the average row counting as 1."""
        before, through = self.sample.classes.below(np.array([start, stop]))
        return np.asarray((through - before) / self.sample.row_weight)

    def best(self, start: int, stop: int, first: int, last: int) -> tuple[float, int] | None:
        before, at_first, through = self.sample.classes.below(np.array([start, first, stop]))
        totals = through - before
        if np.count_nonzero(totals) < 2:
            return None
        uncut = float(self._purity_of(totals))
        slack = _ROUNDING * self._in_rows(totals.sum()) * (stop - start).bit_length()
        best, rank = float(self._after_cut(at_first - before, totals)), first
        least = uncut + self.least_gain(self._in_rows(totals))
        for low, high in self._promising(first, last, before, totals, least, slack):
            purities, ranks = self._scan(low, high, before, totals)
            if purities.max() > best + slack:
                at = (purities >= purities.max() - slack).argmax()
                best, rank = float(purities[at]), int(ranks[at])
        return best - uncut, rank

    def _promising(
        self, first: int, last: int, before: Array, totals: Array, least: float, slack: float
    ) -> list[tuple[int, int]]:
        """The stretches of ranks that could hold the best cut, none much longer than a chunk.

        Purity is convex in the counts left of the cut. So within a stretch it is no greater than
        at some corner of the box that the counts at its two ends span.
        """
        present = np.flatnonzero(totals)
        is_bounded = last - first > _BOUNDED_FROM_ROWS and len(present) <= _BOUNDED_TO_CLASSES
        # Chance alone moves a count by about its square root, so the bounds need to be that fine.
        # With few classes there are few corners, and finer bounds pay.
        fine = math.isqrt(last - first) * max(1, _FINENESS // len(present) ** 2)
        pieces = fine if is_bounded else (last - first) // CHUNK + 1
        marks = self.sample.tie_starts(np.linspace(first, last, pieces + 1).astype(np.intp))
        marks = marks[np.append(True, marks[1:] != marks[:-1])]
        if not is_bounded:
            return list(pairwise(marks.tolist()))
        left, totals = (self.sample.classes.below(marks) - before)[:, present], totals[present]
        corners = np.array(list(product((0, 1), repeat=len(present))))[:, None]
        bounds = self._after_cut(left[:-1] + corners * np.diff(left, axis=0), totals).max(axis=0)
        stretches: list[tuple[int, int]] = []
        for at in np.flatnonzero(bounds >= max(least, self._after_cut(left, totals).max()) - slack):
            low, high = int(marks[at]), int(marks[at + 1])
            if (
                stretches
                and low - stretches[-1][1] < _BOUNDED_FROM_ROWS
                and high - stretches[-1][0] < CHUNK
            ):
                low = stretches.pop()[0]
            stretches.append((low, high))
        return stretches

    def _scan(self, low: int, high: int, before: Array, totals: Array) -> tuple[Array, Array]:
        """The purity after each possible cut above rank `low`, up to `high`; and those ranks."""
        left, last_left = self.sample.classes.below(np.array([low, high])) - before
        sizes, weights, order = self.sample.classes.rows_within(low, high)
        # For each row: how much of its class is left of the cut once it has crossed, and right.
        crossed = last_left - left
        behind = weights.cumsum() + np.repeat(left - (crossed.cumsum() - crossed), sizes)
        ahead = np.repeat(totals, sizes) - behind
        joining = self._terms(behind) - self._terms(behind - weights)
        leaving = self._terms(ahead + weights) - self._terms(ahead)
        ranks = np.append(self.sample.steps_within(low + 1, high), high)
        ends = ranks - (low + 1)
        # Each side is summed from its own end, where a light side is not lost in rounding.
        still_to_leave = np.append(leaving[order[:0:-1]].cumsum()[::-1], 0)
        left_sums = self._terms(left).sum() + joining[order].cumsum()[ends]
        right_sums = self._terms(totals - last_left).sum() + still_to_leave[ends]
        weight = self.sample.weight_below(ranks) - before.sum()
        sides = (left_sums, weight), (right_sums, totals.sum() - weight)
        return np.add(*(self.purity(sums, self._in_rows(each)) for sums, each in sides)), ranks

    def _in_rows(self, weights: Array) -> Any:
        return weights / self.sample.row_weight

    def _terms(self, weights: Array) -> Array:
        return self.term(self._in_rows(weights))

    def _purity_of(self, weights: Array) -> Array:
        return self.purity(self._terms(weights).sum(axis=-1), self._in_rows(weights.sum(axis=-1)))

    def _after_cut(self, left: Array, totals: Array) -> Array:
        return np.asarray(self._purity_of(left) + self._purity_of(totals - left))


class GiniSplitter(ClassSplitter):
    def term(self, counts: Array) -> Array:
        return np.asarray(counts * counts)

    def purity(self, term_sum: Array, rows: Array) -> Array:
        return np.asarray(term_sum / rows)


class EntropySplitter(ClassSplitter):
    """Gains are in bits, summed over the rows."""

    def term(self, counts: Array) -> Array:
        return np.asarray(counts * np.log2(np.maximum(counts, 1e-300)))

    def purity(self, term_sum: Array, rows: Array) -> Array:
        return np.asarray(term_sum - self.term(rows))
