"""Splitting a sample again and again where that best separates its target.

Running totals are kept in whole numbers. Floats would round differently with the order of tied
rows, and the bins must not depend on row order.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..number_column import Array
from ..progress import checkpoint
from .sample import Sample


@dataclass(frozen=True, order=True)
class Split:
    loss: float
    """The gain, negated, so that the best split sorts first."""
    start: int
    rank: int
    stop: int
    depth: int = field(compare=False)


class Splitter:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    def gains(self, start: int, stop: int, sizes: Array) -> Array | None:
        """The gain from putting each of `sizes` rows on the left. None if the rows are pure."""
        raise NotImplementedError

    def grow(
        self,
        most_bins: int,
        most_depth: int | None = None,
        least_rows: int = 1,
        accept: Callable[[Split], bool] = lambda split: True,
    ) -> list[int]:
        """The ranks of the cuts, made best first."""
        steps = self.sample.steps
        queue: list[Split] = []
        ranks: list[int] = []

        def consider(start: int, stop: int, depth: int) -> None:
            checkpoint()
            first, last = steps.searchsorted([start + least_rows, stop - least_rows + 1])
            if first >= last or depth == most_depth or len(ranks) + 1 >= most_bins:
                return
            gains = self.gains(start, stop, steps[first:last] - start)
            if gains is not None:
                best = int(gains.argmax())
                split = Split(-float(gains[best]), start, int(steps[first + best]), stop, depth)
                if accept(split):
                    heapq.heappush(queue, split)

        consider(0, self.sample.size, 0)
        while queue and len(ranks) + 1 < most_bins:
            split = heapq.heappop(queue)
            ranks.append(split.rank)
            consider(split.start, split.rank, split.depth + 1)
            consider(split.rank, split.stop, split.depth + 1)
        return ranks


class ClassSplitter(Splitter):
    """Gini and entropy are both sums of a function of each class's count. Moving one row across
    the cut changes one term, so the work does not grow with the number of classes."""

    def __init__(self, sample: Sample, term_by_count: Array) -> None:
        super().__init__(sample)
        assert sample.target
        self._classes = sample.in_order(sample.target.codes)
        self._terms = term_by_count
        self._increments = np.diff(term_by_count)
        by_class = np.argsort(self._classes, kind="stable")
        self._keys = self._classes[by_class] * np.int64(sample.size) + by_class
        self._class_keys = np.arange(len(sample.target.classes)) * sample.size
        self._places = np.empty(sample.size, np.intp)
        self._places[by_class] = np.arange(sample.size)

    def counts(self, start: int, stop: int) -> Array:
        return self._first_places(stop) - self._first_places(start)

    def term_sums(self, start: int, stop: int, sizes: Array) -> tuple[Array, Array, int] | None:
        """The summed terms left of each cut, right of it, and with no cut."""
        counts = self.counts(start, stop)
        if np.count_nonzero(counts) < 2:
            return None
        rows = slice(start, start + sizes[-1])
        classes, last = self._classes[rows].astype(np.intp), sizes - 1
        seen = self._places[rows] - self._first_places(start).take(classes)
        to_come = (counts - 1).take(classes) - seen
        whole = int(self._terms[counts].sum())
        left = self._increments.take(seen).cumsum().take(last)
        return left, whole - self._increments.take(to_come).cumsum().take(last), whole

    def _first_places(self, rank: int) -> Array:
        return np.asarray(self._keys.searchsorted(self._class_keys + rank))


class GiniSplitter(ClassSplitter):
    def __init__(self, sample: Sample) -> None:
        super().__init__(sample, np.arange(sample.size + 1) ** 2)

    def gains(self, start: int, stop: int, sizes: Array) -> Array | None:
        if (sums := self.term_sums(start, stop, sizes)) is None:
            return None
        left, right, whole = sums
        return np.asarray(left / sizes + right / (stop - start - sizes) - whole / (stop - start))


class EntropySplitter(ClassSplitter):
    """Gains are in bits, summed over the rows."""

    def __init__(self, sample: Sample) -> None:
        counts = np.arange(sample.size + 1.0)
        terms = counts * np.log2(counts.clip(1))
        self._scale = 2.0 ** (60 - int(terms[-1]).bit_length())
        super().__init__(sample, (terms * self._scale).astype(np.int64))

    def gains(self, start: int, stop: int, sizes: Array) -> Array | None:
        if (sums := self.term_sums(start, stop, sizes)) is None:
            return None
        left, right, whole = sums
        left += right + (self._terms[stop - start] - whole)
        left -= self._terms.take(sizes) + self._terms.take(stop - start - sizes)
        return np.asarray(left / self._scale)


class SquaredErrorSplitter(Splitter):
    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        assert sample.target and sample.target.numbers is not None
        halves = sample.in_order(sample.target.numbers) / 2
        halves -= halves.min()
        unit = 2.0 ** (62 - sample.size.bit_length())
        self._amounts = (halves / (halves.max() or 1) * unit).round().astype(np.int64)
        self._totals = np.concatenate([[0], self._amounts.cumsum()])

    def gains(self, start: int, stop: int, sizes: Array) -> Array | None:
        if self._amounts[start:stop].min() == self._amounts[start:stop].max():
            return None
        rows, totals = stop - start, self._totals
        mean, rest = divmod(int(totals[stop] - totals[start]), rows)
        excess = totals[start:].take(sizes) - totals[start] - sizes * mean - sizes * (rest / rows)
        return np.asarray(excess**2 * rows / (sizes * (rows - sizes)))


def rows_in_share(share: float, rows: int) -> int:
    """At least one row, and never less than the share."""
    return max(1, int(np.ceil(round(share * rows, 6))))
