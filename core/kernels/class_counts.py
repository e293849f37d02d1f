"""How a target's classes fall along a sorted column.

`PlainClassCounts` says what is computed, and serves weighted rows. `ClassCounts` never lines the
rows up, which would take longer than all the rest of a fit and twice the memory.
"""

from collections.abc import Iterator

import numpy as np

from ..columns.numbers import Array
from .chunks import CHUNK, joined_chunks, rank_type
from .totals import bin_counts

_CLASSES_PICKED_OUT, _BATCHES = 8, 8


class PlainClassCounts:
    def __init__(self, classes: int, codes: Array, weights: Array) -> None:
        """Each row's class and whole weight, in order of value."""
        self._codes, self._weights = codes, weights
        sizes = bin_counts(codes, classes)
        self._ranks = np.split(codes.argsort(kind="stable"), sizes.cumsum()[:-1])
        self._running = [np.append(0, weights[ranks].cumsum()) for ranks in self._ranks]

    def below(self, ranks: Array) -> Array:
        """For each rank where a new value starts, the weight of each class below it."""
        classes = zip(self._ranks, self._running, strict=True)
        return np.array([running[own.searchsorted(ranks)] for own, running in classes]).T

    def rows_within(self, low: int, high: int) -> tuple[Array, Array, Array]:
        """Of the rows between two such ranks, listed class by class: how many each class has, their
        weights, and the places that put them in order of value."""
        codes = self._codes[low:high]
        listed = codes.argsort(kind="stable")
        order = np.empty_like(listed)
        order[listed] = np.arange(len(listed))
        return bin_counts(codes, len(self._ranks)), self._weights[low:high][listed], order


class ClassCounts:
    """For rows of weight 1. It keeps each class's sorted values, except the commonest's: those are
    all the others.

    Where that is over half of the rows, each value is kept as its first rank, in half the memory.
    """

    def __init__(self, classes: int, codes: Array, values: Array, ascending: Array) -> None:
        """`codes` and `values` are whole columns. The code of a row that is left out is -1."""
        sizes = bin_counts(codes, classes)
        self._ascending, self._commonest = ascending, int(np.argmax(sizes))
        sizes[self._commonest] = 0
        self._by_rank = sizes.sum() * 2 > len(ascending)
        self._groups = list(map(self._sorted_keys, _grouped(values, codes, sizes)))

    def below(self, ranks: Array) -> Array:
        if self._by_rank:
            keys = (ranks - 1).astype(self._groups[0].dtype)
        else:
            keys = self._ascending.take(ranks - 1, mode="clip")
        counts = np.array([group.searchsorted(keys, "right") for group in self._groups])
        counts *= ranks > 0
        counts[self._commonest] = ranks - counts.sum(axis=0)
        return counts.T

    def rows_within(self, low: int, high: int) -> tuple[Array, Array, Array]:
        starts, stops = self.below(np.array([low, high]))
        sizes = stops - starts
        keys = np.concatenate([g[a:b] for g, a, b in zip(self._groups, starts, stops, strict=True)])
        order = keys.argsort(kind="stable")
        keys = keys[order]
        firsts = keys - low if self._by_rank else self._ascending[low:high].searchsorted(keys)
        # Tied rows take the places that follow their value's first.
        turns = np.arange(len(keys))
        places = turns + np.maximum.accumulate(firsts - turns)
        before, count = sizes[: self._commonest].sum(), sizes[self._commonest]
        is_common = np.ones(high - low, bool)
        is_common[places] = False
        result = is_common.cumsum() + (before - 1)
        result[places] = order + count * (order >= before)
        return sizes, np.ones(high - low, np.int64), result

    def _sorted_keys(self, group: Array) -> Array:
        group.sort()
        if not self._by_rank:
            return group
        return joined_chunks(
            lambda piece: self._ascending.searchsorted(group[piece]),
            group,
            len(group),
            rank_type(len(self._ascending)),
        )


def _grouped(values: Array, codes: Array, sizes: Array) -> Iterator[Array]:
    """The values of each class that has a size, a few classes at a time."""
    batch_of = np.arange(len(sizes))
    if len(sizes) > _CLASSES_PICKED_OUT:
        batch_of = sizes.cumsum() * _BATCHES // len(values)
    for batch in np.split(np.arange(len(sizes)), np.flatnonzero(np.diff(batch_of)) + 1):
        first, wanted = int(batch[0]), sizes[batch]
        if len(batch) == 1:
            yield _picked(values, codes, first, wanted[0])
        else:
            yield from _sorted_out(values, codes, first, wanted)


def _picked(values: Array, codes: Array, code: int, size: int) -> Array:
    if not size:
        return np.empty(0, values.dtype)
    return joined_chunks(lambda piece: values[piece].compress(codes[piece] == code), values, size)


def _sorted_out(values: Array, codes: Array, first: int, sizes: Array) -> list[Array]:
    """For consecutive classes, from the first."""
    stops = np.cumsum(sizes)
    grouped, filled = np.empty(stops[-1], values.dtype), stops - sizes
    for start in range(0, len(codes), CHUNK):
        classes = codes[start : start + CHUNK] - first
        rows = np.flatnonzero((classes >= 0) & (classes < len(sizes)))
        rows = rows[sizes[classes[rows]] > 0]
        rows = rows[classes[rows].argsort(kind="stable")]
        counts = bin_counts(classes[rows], len(sizes))
        shifts = np.repeat(filled - (counts.cumsum() - counts), counts)
        grouped[np.arange(len(rows)) + shifts] = values[start + rows]
        filled += counts
    return np.split(grouped, stops[:-1])
