"""Splitting a sample again and again where that best separates its target."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter

import numpy as np

from ...base.progress import checkpoint
from ...columns.numbers import Array
from ...kernels.chunks import map_chunks
from ..sample import Sample

_ROWS_AT_ONCE = 1 << 15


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

    def best(self, start: int, stop: int, first: int, last: int) -> tuple[float, int] | None:
        """The greatest gain from cutting start..stop at a rank from first to last, both of them
        places where the value changes, and that rank. None if the rows are all alike."""
        raise NotImplementedError

    def grow(
        self,
        most_bins: int,
        most_depth: int | None = None,
        least_rows: int = 1,
        accept: Callable[[Split], bool] = lambda split: True,
    ) -> list[int]:
        """The ranks of the cuts, made best first."""
        queue: list[Split] = []
        ranks: list[int] = []

        def consider(start: int, stop: int, depth: int) -> None:
            checkpoint()
            if stop - start < 2 * least_rows or depth == most_depth or len(ranks) + 1 >= most_bins:
                return
            starts, stops = self.sample.tie_spans(
                np.array([start + least_rows - 1, stop - least_rows])
            )
            first, last = int(stops[0]), int(starts[1])
            if first <= last and (found := self.best(start, stop, first, last)):
                split = Split(-found[0], start, found[1], stop, depth)
                if accept(split):
                    heapq.heappush(queue, split)

        consider(0, self.sample.size, 0)
        while queue and len(ranks) + 1 < most_bins:
            split = heapq.heappop(queue)
            ranks.append(split.rank)
            consider(split.start, split.rank, split.depth + 1)
            consider(split.rank, split.stop, split.depth + 1)
        return ranks


class SquaredErrorSplitter(Splitter):
    """Its running totals are whole numbers. Floats would round differently with the order of
    tied rows, and the bins must not depend on row order."""

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        assert sample.target and sample.target.numbers is not None
        amounts = sample.in_order(sample.target.numbers)
        amounts /= 2
        amounts -= amounts.min()
        amounts /= amounts.max() or 1
        amounts *= 2.0 ** (62 - sample.size.bit_length())
        # Through each row, and in the amounts' own memory.
        self._totals = amounts.view(np.int64)
        map_chunks(lambda s: np.copyto(self._totals[s], amounts[s].round(), "unsafe"), sample.size)
        self._totals.cumsum(out=self._totals)

    def best(self, start: int, stop: int, first: int, last: int) -> tuple[float, int] | None:
        rows, before = stop - start, int(self._totals[start - 1]) if start else 0
        mean, rest = divmod(int(self._totals[stop - 1]) - before, rows)

        def excess(sizes: Array) -> Array:
            """Over the mean, of so many rows from the start."""
            totals = self._totals[start:].take(sizes - 1)
            return np.asarray(totals - before - sizes * mean - sizes * (rest / rows))

        def best_within(low: int) -> tuple[float, int]:
            sizes = self.sample.steps_within(low, min(low + _ROWS_AT_ONCE, last + 1)) - start
            gains = excess(sizes) ** 2 * rows / (sizes * (rows - sizes))
            return (
                (float(gains.max()), start + int(sizes[gains.argmax()])) if len(sizes) else (-1, 0)
            )

        every_size = (
            np.arange(at, min(at + _ROWS_AT_ONCE, rows)) for at in range(1, rows, _ROWS_AT_ONCE)
        )
        if not rest and not any(excess(sizes).any() for sizes in every_size):
            return None
        return max(map(best_within, range(first, last + 1, _ROWS_AT_ONCE)), key=itemgetter(0))


def rows_in_share(share: float, rows: int) -> int:
    """At least one row, and never less than the share."""
    return max(1, int(np.ceil(round(share * rows, 6))))
