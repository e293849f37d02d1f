"""The values at some ranks of a long column, without sorting all of it.

Each value gets its cell in a grid. Counts show which cells hold the ranks, and only their values
are sorted. The plain version is `np.sort(values)[ranks]`, which takes three times as long as
polars does. A glance at some values guides this, which affects the speed and never the result.
"""

import numpy as np

from ..columns.numbers import Array
from .chunks import map_chunks
from .even_grid import EvenGrid

_WORTH_IT_FROM = 1 << 19
_GLANCED_AT_PER_ROOT = 40
_CELLS, _FEW_MARKS, _MOST_SHARES = 1 << 14, 18, 1000
_DEVIATIONS = 4.5


class RankFinder:
    def __init__(self, values: Array, grid: EvenGrid, glance: Array, shares: Array) -> None:
        self._values, self._grid, self._glance = values, grid, grid.cell_of(glance)
        marks = np.union1d(self._glance[(shares * len(glance)).astype(np.intp)], [0, _CELLS])
        self._marks = marks if len(marks) <= _FEW_MARKS else np.arange(_CELLS + 1)
        self._cell_of = np.empty(len(values), np.int16)

    @classmethod
    def of(cls, values: Array, kept: Array | None, shares: Array) -> "RankFinder | None":
        """For ranks at about these shares of the kept values. None where a sort is as quick."""
        if len(values) < _WORTH_IT_FROM or not 0 < len(shares) <= _MOST_SHARES:
            return None
        step = int(np.sqrt(len(values)) / _GLANCED_AT_PER_ROOT) | 1
        glance = np.sort(values[::step] if kept is None else values[::step][kept[::step]])
        if not len(glance) or not np.isfinite(glance[[0, -1]]).all():
            return None
        ends = np.array([shares[0] - 0.02, shares[-1] + 0.02]).clip(0.001, 0.999)
        low, high = glance[(ends * len(glance)).astype(np.intp)].tolist()
        grid = EvenGrid.over(low, high, _CELLS)
        return cls(values, grid, glance, shares) if grid else None

    def count(self, piece: slice, kept: Array | None) -> Array:
        """What this piece of the column adds to the counts that `find` needs."""
        cells, marks = (
            self._grid.cell_of(self._values[piece], self._cell_of[piece]),
            self._marks[1:],
        )
        if kept is not None:
            cells += (_CELLS - cells) * ~kept[piece]
        if len(marks) > _FEW_MARKS:
            return np.bincount(cells.view(np.uint16), minlength=_CELLS)[:_CELLS].cumsum()
        bits = np.packbits(cells < marks.astype(np.int16)[:, None], axis=1)
        words = bits if bits.shape[1] % 8 else bits.view(np.uint64)
        return np.asarray(np.bitwise_count(words).sum(axis=1, dtype=np.uint32), np.intp)

    def find(self, ranks: Array, counts: Array) -> Array | None:
        """None if the glance has misled."""
        below = np.append(0, counts)
        at = below.searchsorted(ranks, "right") - 1
        # Each rank is counted off from the nearer mark: backwards, if this is negative.
        ahead, behind = ranks - below[at], ranks - below[at + 1]
        offsets = np.where(ahead < -behind, ahead, behind)
        lows, highs = self._cells_around(at, offsets * len(self._glance) / below[-1])
        inside = self._sorted_between(lows, highs)
        cells = self._grid.cell_of(inside, np.empty(len(inside), np.int16))
        starts, stops = cells.searchsorted(np.array([lows, highs], np.int16))
        places = np.where(offsets < 0, stops, starts) + offsets
        return inside[places] if ((starts <= places) & (places < stops)).all() else None

    def _cells_around(self, at: Array, offsets: Array) -> tuple[Array, Array]:
        """From the nearer mark to well past where the glance would put the rank."""
        lows, highs, is_forward = self._marks[at], self._marks[at + 1], offsets >= 0
        margins = np.where(is_forward, _DEVIATIONS, -_DEVIATIONS) * (np.sqrt(abs(offsets)) + 2)
        places = self._glance.searchsorted(np.where(is_forward, lows, highs)) + offsets + margins
        padded = np.concatenate([[0], self._glance, [_CELLS]])
        far = padded.take(places.astype(np.intp) + 1, mode="clip")
        return (
            np.where(is_forward, lows, np.maximum(lows, far)),
            np.where(is_forward, np.minimum(highs, far + 1), highs),
        )

    def _sorted_between(self, lows: Array, highs: Array) -> Array:
        opened, closed = (np.bincount(each, minlength=_CELLS + 1) for each in (lows, highs))
        wanted = np.cumsum(opened - closed) > 0

        def gather(piece: slice) -> Array:
            return self._values[piece].compress(wanted.take(self._cell_of[piece]))

        inside = np.concatenate(map_chunks(gather, len(self._values)))
        inside.sort()
        return inside
