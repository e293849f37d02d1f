import numpy as np

from ...decimals import Number
from ...notices import notify
from ...number_column import Array
from ...words import quoted
from ..mode import BinCount, Mode
from ..partition import improve_cuts, strictly_rising
from ..sample import Sample

_CELLS_PER_BIN = 12
_LEAST_CELLS = 240
_CELL_REACH = 120
_FINE_REACH = 12


class KMeans(Mode, frozen=True):
    """Edges go in the natural gaps, so that the values in each bin are as alike as possible."""

    key = "kmeans"
    label = "K-Means (natural breaks)"
    menu_order = 6

    n_bins: BinCount = 10

    def find_edges(self, sample: Sample) -> list[Number]:
        steps = sample.steps
        distinct = len(steps) - 1
        if distinct < self.n_bins:
            message = f"{quoted(sample.name)} has only {distinct} different values, so it gets"
            notify(f"{message} {distinct} bins and not {self.n_bins}.", "n_bins")
        if distinct <= self.n_bins:
            return sample.cuts_before(steps[1:-1])
        spread = _Spread(_positions(sample.ascending[steps[:-1]], steps, self.n_bins), steps)
        # Solve on a few hundred tight cells, then let each cut settle among the values near it.
        cells = spread.tight_cells(max(_LEAST_CELLS, _CELLS_PER_BIN * self.n_bins))
        last = len(cells) - 1
        even = strictly_rising(np.arange(1, self.n_bins) * last // self.n_bins, 0, last)
        found = improve_cuts(even, last, lambda a, b: spread.error(cells[a], cells[b]), _CELL_REACH)
        cuts, stride = cells[found], distinct // last
        while stride > 1:
            stride = max(1, stride // 6)
            cuts = improve_cuts(cuts, distinct, spread.error, _FINE_REACH, stride)
        return sample.cuts_before(steps[improve_cuts(cuts, distinct, spread.error, _FINE_REACH)])


def _positions(values: Array, steps: Array, bins: int) -> Array:
    """The distinct values on a small scale, with any gap that no best bin could span narrowed.

    The best partition stays the same, and a stray 999999999 no longer drowns the other values'
    squares in rounding error.
    """
    if values.dtype.kind == "f":
        wide = values.astype(np.float64, copy=False)
        gaps = np.diff(wide / 2 if max(-wide[0], wide[-1]) > 1e307 else wide)
    else:
        gaps = np.diff(values.astype(np.uint64)).astype(np.float64)
    gaps /= gaps.max()
    if bins > 1:
        # Cutting at the widest gaps bounds the least error, which a bin spanning more would pass.
        others = np.partition(gaps, 1 - bins)[: 1 - bins].sum()
        widest_spanned = others * np.sqrt(steps[-1])
        if 0 < widest_spanned < 1:
            gaps = gaps.clip(max=widest_spanned) / widest_spanned
    positions = np.concatenate([[0], gaps.cumsum()])
    return np.asarray(positions - positions[len(positions) // 2])


class _Spread:
    """The squared error of any run of distinct values, from running totals."""

    def __init__(self, positions: Array, steps: Array) -> None:
        self.positions, self.rows = positions, steps.astype(np.float64)
        weighted = positions * np.diff(self.rows)
        self.sums, self.squares = np.zeros((2, len(steps)))
        weighted.cumsum(out=self.sums[1:])
        (weighted * positions).cumsum(out=self.squares[1:])

    def error(self, starts: Array, stops: Array) -> Array:
        sums, rows = self.sums[stops] - self.sums[starts], self.rows[stops] - self.rows[starts]
        return np.asarray(self.squares[stops] - self.squares[starts] - sums * sums / rows)

    def tight_cells(self, wanted: int) -> Array:
        """Bounds of that many runs with about equal error, made by halving the worst at their
        means. The best cuts lie about evenly among them."""
        bounds = np.array([0, len(self.positions)])
        while len(bounds) <= min(wanted, len(self.positions)):
            starts, stops = bounds[:-1], bounds[1:]
            errors = np.where(stops - starts > 1, self.error(starts, stops).clip(0), -1)
            worst = np.argsort(-errors)[: wanted + 1 - len(bounds)]
            worst = worst[errors[worst] >= errors.max() / 2]
            starts, stops = starts[worst], stops[worst]
            means = (self.sums[stops] - self.sums[starts]) / (self.rows[stops] - self.rows[starts])
            middles = self.positions.searchsorted(means).clip(starts + 1, stops - 1)
            bounds = np.union1d(bounds, middles)
        return bounds
