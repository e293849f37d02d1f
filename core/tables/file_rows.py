"""A file's rows by their numbers, as Excel shows them, wherever its blocks happen to end."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from operator import call
from typing import TypeAlias, TypeVar

import numpy as np

from ..kernels.chunks import map_ahead
from .grid import Grid, Picked, Places
from .text.block import TextBlock
from .text.text_file import TextFile

T = TypeVar("T")
Block: TypeAlias = Grid | TextBlock
Cells: TypeAlias = Grid | TextFile


def row_array(numbers: Iterable[int] = ()) -> Places:
    return np.array(sorted(numbers), np.intp)


@dataclass(frozen=True, eq=False)
class RowSet:
    """The row numbers from `start` up to `stop`, but for a few. Its size is that of the few."""

    start: int
    stop: int
    holes: Places = field(default_factory=row_array)

    def __len__(self) -> int:
        return self.stop - self.start - len(self.holes)

    def without(self, numbers: Places) -> RowSet:
        return replace(self, holes=np.union1d(self.holes, self.among(numbers)))

    def among(self, numbers: Places) -> Places:
        inside = numbers[(numbers >= self.start) & (numbers < self.stop)]
        return inside[~np.isin(inside, self.holes)]

    def between(self, start: int, stop: int) -> RowSet:
        start = max(start, self.start)
        stop = max(start, min(stop, self.stop))
        low, high = np.searchsorted(self.holes, [start, stop])
        return RowSet(start, stop, self.holes[low:high])

    def at(self, places: Places) -> Places:
        """The numbers of the rows that are at these places in the set."""
        rows_before_holes = self.holes - self.start - np.arange(len(self.holes))
        return self.start + places + np.searchsorted(rows_before_holes, places, "right")

    def first(self, count: int) -> Places:
        return self.at(np.arange(min(count, len(self))))

    def last(self, count: int) -> Places:
        return self.at(np.arange(max(0, len(self) - count), len(self)))

    def numbers(self) -> Places:
        return np.delete(np.arange(self.start, self.stop), self.holes - self.start)

    def counted_from(self, first: int) -> Picked:
        is_run = not len(self.holes)
        return slice(self.start - first, self.stop - first) if is_run else self.numbers() - first


@dataclass(frozen=True, eq=False)
class FileRows:
    blocks: Callable[[Collection[int]], Iterable[Callable[[], Block]]]
    starts: Sequence[int]
    """The number of each block's first row, and last the number after the final row."""

    @classmethod
    def held(cls, blocks: Sequence[Block], first_row: int) -> FileRows:
        def made(only: Collection[int]) -> Iterator[Callable[[], Block]]:
            return (partial(blocks.__getitem__, number) for number in only)

        return cls(made, list(accumulate((block.height for block in blocks), initial=first_row)))

    def share_of(self, rows: RowSet, block: int) -> RowSet:
        return rows.between(self.starts[block], self.starts[block + 1])

    def visit(self, rows: RowSet | Places, work: Callable[[Block, Picked, int], T]) -> Iterator[T]:
        """`work` for each block that has any of the rows, on a few threads. It is given the block,
        those rows' places in it, and how many of the rows came before. Numbers must ascend."""
        return map_ahead(call, (task for _, task in self.tasks(rows, work)))

    def tasks(
        self, rows: RowSet | Places, work: Callable[[Block, Picked, int], T]
    ) -> Iterator[tuple[int, Callable[[], T]]]:
        """As `visit`, but still to be done, each with how many of the rows came before."""
        if isinstance(rows, RowSet):
            counts = [len(self.share_of(rows, at)) for at in range(len(self.starts) - 1)]
            cuts = list(accumulate(counts, initial=0))
        else:
            cuts = np.searchsorted(rows, self.starts).tolist()
        wanted = [at for at in range(len(cuts) - 1) if cuts[at] < cuts[at + 1]]

        def run(at: int, make: Callable[[], Block]) -> T:
            if isinstance(rows, RowSet):
                return work(make(), self.share_of(rows, at).counted_from(self.starts[at]), cuts[at])
            return work(make(), rows[cuts[at] : cuts[at + 1]] - self.starts[at], cuts[at])

        for make, at in zip(self.blocks(wanted), wanted, strict=True):
            yield cuts[at], partial(run, at, make)

    def in_blocks(
        self, rows: RowSet, wanted: list[int], work: Callable[[int, Block, Picked], T]
    ) -> Iterator[T]:
        """As `visit`, for only these blocks. `work` is given the block's number first."""

        def run(item: tuple[Callable[[], Block], int]) -> T:
            make, at = item
            return work(at, make(), self.share_of(rows, at).counted_from(self.starts[at]))

        return map_ahead(run, zip(self.blocks(wanted), wanted, strict=True))

    def each(self, numbers: Places, work: Callable[[Block, int], T]) -> list[T]:
        """`work` for each of a few rows, given its block and its place there."""

        def in_block(block: Block, picked: Picked, _: int) -> list[T]:
            return [work(block, at) for at in np.arange(block.height)[picked].tolist()]

        return [result for results in self.visit(numbers, in_block) for result in results]
