"""A sample's distinct values on a small scale, with running totals, in little memory."""

import numpy as np

from ...base.decimals import as_float64
from ...columns.numbers import Array
from ...kernels.chunks import map_chunks
from ..sample import Sample

_GRID_STEPS = 2.0**38
# Of a long column, only every sixteenth position and total is kept. It divides every chunk.
_BLOCK, _BLOCKS_FROM = 16, 1 << 17


class NumberLine:
    """Place i is the i-th distinct value. Any gap that no best bin could span is narrowed: the best
    partition stays the same, and a stray 999999999 no longer drowns the other values' squares in
    rounding error."""

    def __init__(self, sample: Sample, bins: int) -> None:
        self._ascending, self.steps, self.places = sample.ascending, sample.steps, sample.distinct
        self.weights = sample.weight_below(self.steps)
        """Of all the rows before each place."""
        self._most_rows = sample.weight / (np.diff(self.weights).min() if sample.is_weighted else 1)
        power = np.frexp(max(-float(sample.low), float(sample.high)))[1]
        self._unit = 2.0 ** -max(int(power), -1000)
        self._starts, self._shifts, self._longest_gap = self._stretches(bins)
        self._middle, self._scale = 0.0, 1.0
        low, self._middle, high = self._unrounded(np.array([0, self.places // 2, self.places - 1]))
        # On one fixed grid, equally good partitions tie in the same way whatever the unit.
        self._scale = _GRID_STEPS / (high - low)
        self._block = _BLOCK if self.places > _BLOCKS_FROM else 1
        blocks = -(-self.places // self._block)
        self._firsts, self._totals = np.empty(blocks), np.zeros(blocks + 1)
        self.mean_square = sum(map_chunks(self._total_up, self.places)) / sample.weight
        self._totals.cumsum(out=self._totals)

    def positions(self, places: Array | slice) -> Array:
        positions = self._unrounded(places)
        return np.asarray(positions.round(out=positions))

    def totals(self, places: Array) -> Array:
        """The weighted sum of the positions of all rows before each place."""
        blocks = places // self._block
        if self._block == 1:
            return np.asarray(self._totals[blocks])
        members = np.minimum(self._members(blocks, self._block + 1), places[..., None])
        positions = self.positions(np.minimum(members[..., :-1], self.places - 1))
        return np.asarray(
            self._totals[blocks] + (np.diff(self.weights[members]) * positions).sum(-1)
        )

    def places_below(self, positions: Array) -> Array:
        blocks = (self._firsts.searchsorted(positions) - 1).clip(0)
        members = self._members(blocks, self._block).clip(max=self.places - 1)
        return np.asarray(members[:, 0] + (self.positions(members) < positions[:, None]).sum(-1))

    def _members(self, blocks: Array, count: int) -> Array:
        return np.asarray(blocks[..., None] * self._block + np.arange(count))

    def _total_up(self, piece: slice) -> float:
        """Fills in these places' blocks, and gives their rows' sum of squares."""
        positions = self.positions(slice(piece.start, min(piece.stop, self.places)))
        weighted = np.diff(self.weights[piece.start : piece.stop + 1]) * positions
        starts, at = np.arange(0, len(positions), self._block), piece.start // self._block
        self._firsts[at : at + len(starts)] = positions[:: self._block]
        self._totals[at + 1 : at + 1 + len(starts)] = np.add.reduceat(weighted, starts)
        return float(np.einsum("i,i", weighted, positions))

    def _unrounded(self, places: Array | slice) -> Array:
        has_ties = self.places < len(self._ascending)
        positions = self._scaled(self._ascending[self.steps[places] if has_ties else places])
        if len(self._starts) > 1:
            stretch = self._starts.searchsorted(positions, "right") - 1
            positions = (
                positions - self._starts[stretch] + self._shifts[stretch]
            ) / self._longest_gap
        positions -= self._middle
        positions *= self._scale
        return positions

    def _scaled(self, values: Array) -> Array:
        if values.dtype.kind == "f":
            return as_float64(values.ravel()).reshape(values.shape) * self._unit
        return (values.astype(np.uint64) - self._ascending[:1].astype(np.uint64)).astype(np.float64)

    def _stretches(self, bins: int) -> tuple[Array, Array, float]:
        """Where each stretch between wide gaps starts, where it moves to, and the longest gap."""
        first, last = self._scaled(self._ascending[[0, -1]])
        unmoved = np.array([first]), np.array([first]), 1.0
        if bins == 1 or self._widest_gap() * bins <= (last - first) / 2:
            return unmoved
        # Cutting at the widest gaps bounds the least error, which a bin spanning more would pass.
        lows, highs = self._widest_gaps(bins - 1)
        starts = np.append(first, highs)
        lengths, gaps = np.append(lows, last) - starts, highs - lows
        widest_spanned = lengths.sum() * np.sqrt(self._most_rows)
        if not 0 < widest_spanned < gaps.max():
            return unmoved
        shifts = np.append(0, np.cumsum(lengths[:-1] + gaps.clip(max=widest_spanned)))
        return starts, shifts, widest_spanned

    def _widest_gap(self) -> float:
        def widest(piece: slice) -> float:
            values = self._ascending[piece.start : piece.stop + 1]
            return float(np.diff(self._roughly(values)).max())

        return max(map_chunks(widest, len(self._ascending) - 1))

    def _widest_gaps(self, count: int) -> tuple[Array, Array]:
        """The values on either side of them, ascending."""

        def widest(sides: Array) -> Array:
            gaps = sides[1] - sides[0]
            return sides[:, np.sort(gaps.argpartition(-min(count, len(gaps)))[-count:])]

        def within(piece: slice) -> Array:
            values = self._scaled(self._ascending[self.steps[:-1][piece.start : piece.stop + 1]])
            return widest(np.array([values[:-1], values[1:]]))

        lows, highs = widest(np.hstack(map_chunks(within, self.places - 1)))
        return lows, highs

    def _roughly(self, values: Array) -> Array:
        """As `_scaled`, without the cost of finding a narrow float's decimal form."""
        is_float = values.dtype.kind == "f"
        return self._scaled(values.astype(np.float64, copy=False) if is_float else values)
