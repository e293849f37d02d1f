"""Splitting a sample again and again where that best separates its target."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ...base.progress import checkpoint
from ...kernels.chunks import map_chunks
from ..sample import Sample

_ROWS_AT_ONCE = 1 << 15
# Gains closer than this share of each other differ only by rounding.
_ROUNDING = 1e-11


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
        least_weight: int = 1,
        accept: Callable[[Split], bool] = lambda split: True,
    ) -> list[int]:
        """The ranks of the cuts, made best first."""
        queue: list[Split] = []
        ranks: list[int] = []

        def consider(start: int, stop: int, depth: int) -> None:
            checkpoint()
            low, high = map(int, self.sample.weight_below(np.array([start, stop])))
            if high - low < 2 * least_weight or depth == most_depth or len(ranks) + 1 >= most_bins:
                return
            # The rows that complete the least weight, counting from either end.
            inner = np.array([low + least_weight - 1, high - least_weight])
            starts, stops = self.sample.tie_spans(self.sample.ranks_holding(inner))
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
        self._changes = amounts[1:] != amounts[:-1]
        amounts /= 2
        amounts -= amounts.min()
        amounts /= amounts.max() or 1
        amounts *= 2.0 ** (62 - sample.weight.bit_length())
        # Through each row, and in the amounts' own memory.
        self._totals = amounts.view(np.int64)

        def weigh(piece: slice) -> None:
            ranks = np.arange(piece.start, min(piece.stop, sample.size) + 1)
            self._totals[piece] = (amounts[piece] * np.diff(sample.weight_below(ranks))).round()

        map_chunks(weigh, sample.size)
        self._totals.cumsum(out=self._totals)

    def best(self, start: int, stop: int, first: int, last: int) -> tuple[float, int] | None:
        if not self._changes[start : stop - 1].any():
            return None
        before = int(self._totals[start - 1]) if start else 0
        low, high = map(int, self.sample.weight_below(np.array([start, stop])))
        mean = (int(self._totals[stop - 1]) - before) / (high - low)
        best, rank = -1.0, first
        for at in range(first, last + 1, _ROWS_AT_ONCE):
            ranks = self.sample.steps_within(at, min(at + _ROWS_AT_ONCE, last + 1))
            below = self.sample.weight_below(ranks)
            excess = self._totals.take(ranks - 1) - before - (below - low) * mean
            gains = excess**2 * (1 / (below - low) + 1 / (high - below))
            if (most := gains.max(initial=-1)) > max(best * (1 + _ROUNDING), -1):
                best, rank = most, int(ranks[(gains >= most * (1 - _ROUNDING)).argmax()])
        return best, rank
