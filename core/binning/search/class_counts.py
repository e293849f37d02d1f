"""How a target's classes fall along a sorted column."""

from collections.abc import Iterator

import numpy as np

from ...base import limits
from ...base.words import quoted
from ...columns.numbers import Array
from ...kernels.chunks import CHUNK, joined_chunks, rank_type
from ...kernels.totals import bin_counts
from ..target import Target

_CLASSES_PICKED_OUT, _BATCHES = 8, 8


class ClassCounts:
    """It keeps each class's sorted values, except the commonest's: those are all the others.

    Where that is over half of the rows, each value is kept as its first rank, in half the memory.
    """

    def __init__(self, target: Target, codes: Array, values: Array, ascending: Array) -> None:
        """`codes` and `values` are whole columns. The code of a row that is left out is -1."""
        classes, subject = len(target.classes), f"The target {quoted(target.name)} has"
        limits.check(classes, limits.CLASSES, subject, "classes", "target")
        sizes = bin_counts(codes, classes)
        self._ascending, self._commonest = ascending, int(np.argmax(sizes))
        sizes[self._commonest] = 0
        self._by_rank = sizes.sum() * 2 > len(ascending)
        self._groups = list(map(self._sorted_keys, _grouped(values, codes, sizes)))

    def below(self, ranks: Array) -> Array:
        """For each rank where a new value starts, how many rows of each class lie below it."""
        if self._by_rank:
            keys = (ranks - 1).astype(self._groups[0].dtype)
        else:
            keys = self._ascending.take(ranks - 1, mode="clip")
        counts = np.array([group.searchsorted(keys, "right") for group in self._groups])
        counts *= ranks > 0
        counts[self._commonest] = ranks - counts.sum(axis=0)
        return counts.T

    def order_within(self, starts: Array, stops: Array) -> Array:
        """The rows between two results of `below`, listed class by class, are put in order of
        value by these places."""
        sizes, low, high = stops - starts, starts.sum(), stops.sum()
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
        return np.asarray(result)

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
