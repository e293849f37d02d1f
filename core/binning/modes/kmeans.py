import numpy as np

from ...decimals import Number, as_float64
from ...notices import notify
from ...number_column import Array
from ...words import quoted
from ..mode import BinCount, Mode
from ..partition import improve_cuts, strictly_rising
from ..sample import Sample

_CELLS_PER_BIN = 12
_LEAST_CELLS = 240
# With few bins every cut may reach every cell. With many, a few bins either way is enough.
_WIDEST_REACH, _NARROWEST_REACH, _REACH_IN_ALL = 120, 30, 24_000
_FINE_REACH = 12
_GRID_STEPS = 2.0**38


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
        values = sample.ascending if distinct == sample.size else sample.ascending.take(steps[:-1])
        spread = _Spread(_positions(values, sample.size, self.n_bins), steps)
        # Solve on a few hundred tight cells, then let each cut settle among the values near it.
        cells = spread.tight_cells(max(_LEAST_CELLS, _CELLS_PER_BIN * self.n_bins))
        guess = strictly_rising(spread.likely_cuts(cells, self.n_bins - 1), 0, len(cells) - 1)
        if self.n_bins * _CELLS_PER_BIN > _LEAST_CELLS:
            cells, guess = _thinned(cells, guess)
        last = len(cells) - 1
        reach = min(_WIDEST_REACH, max(_NARROWEST_REACH, _REACH_IN_ALL // self.n_bins))
        found = improve_cuts(guess, last, lambda a, b: spread.error(cells[a], cells[b]), reach)
        cuts, stride = cells[found], distinct // last
        while stride > 1:
            stride = max(1, stride // 6)
            cuts = improve_cuts(cuts, distinct, spread.error, _FINE_REACH, stride)
        return sample.cuts_before(steps[improve_cuts(cuts, distinct, spread.error, _FINE_REACH)])


def _thinned(cells: Array, cuts: Array) -> tuple[Array, Array]:
    """No more cells in any bin than its due, or a cut's reach would not span even one bin there."""
    ends = np.concatenate([[0], cuts, [len(cells) - 1]])
    spread_out = (
        ends[:-1, None] + np.diff(ends)[:, None] * np.arange(_CELLS_PER_BIN + 1) // _CELLS_PER_BIN
    )
    kept = np.unique(spread_out)
    return cells[kept], kept.searchsorted(cuts)


def _positions(values: Array, rows: int, bins: int) -> Array:
    """The distinct values on a small scale, with any gap that no best bin could span narrowed.

    The best partition stays the same, and a stray 999999999 no longer drowns the other values'
    squares in rounding error.
    """
    if values.dtype.kind == "f":
        power = np.frexp(max(-float(values[0]), float(values[-1])))[1]
        positions = as_float64(values) * 2.0 ** -max(int(power), -1000)
    else:
        positions = (values.astype(np.uint64) - values[:1].astype(np.uint64)).astype(np.float64)
    gaps = np.diff(positions)
    span = positions[-1] - positions[0]
    if bins > 1 and gaps.max() * bins > span / 2:
        # Cutting at the widest gaps bounds the least error, which a bin spanning more would pass.
        widest_spanned = np.partition(gaps, 1 - bins)[: 1 - bins].sum() * np.sqrt(rows)
        if 0 < widest_spanned < gaps.max():
            positions = np.append(0, gaps.clip(max=widest_spanned).cumsum() / widest_spanned)
    positions -= positions[len(positions) // 2]
    # On one fixed grid, equally good partitions tie in the same way whatever the unit.
    positions *= _GRID_STEPS / (positions[-1] - positions[0])
    return np.asarray(positions.round(out=positions))


class _Spread:
    """The squared error of runs of distinct values, from running totals."""

    def __init__(self, positions: Array, steps: Array) -> None:
        self.positions, self.steps = positions, steps
        self.sums = np.zeros(len(steps))
        weighted = np.subtract(steps[1:], steps[:-1], out=self.sums[1:])
        weighted *= positions
        self.mean_square = float(np.einsum("i,i", weighted, positions)) / steps[-1]
        weighted.cumsum(out=weighted)

    def error(self, starts: Array, stops: Array) -> Array:
        """Not each run's own error, but over any whole partition it adds up to the same."""
        sums, rows = self.sums[stops] - self.sums[starts], self.steps[stops] - self.steps[starts]
        return np.asarray(self.mean_square * rows - sums * sums / rows)

    def tight_cells(self, wanted: int) -> Array:
        """Bounds of that many runs with about equal error, made by halving the worst at their
        means."""
        bounds = np.array([0, len(self.positions)])
        while len(bounds) <= min(wanted, len(self.positions)):
            starts, stops = bounds[:-1], bounds[1:]
            rows = np.diff(self.steps[bounds])
            means = np.diff(self.sums[bounds]) / rows
            # The most error that values with these ends and this mean can have.
            errors = rows * (means - self.positions[starts]) * (self.positions[stops - 1] - means)
            errors = np.where(stops - starts > 1, errors.clip(0), -1)
            worst = np.argsort(-errors)[: wanted + 1 - len(bounds)]
            worst = worst[errors[worst] >= errors.max() / 2]
            middles = self.positions.searchsorted(means[worst])
            bounds = np.union1d(bounds, middles.clip(starts[worst] + 1, stops[worst] - 1))
        return bounds

    def likely_cuts(self, cells: Array, count: int) -> Array:
        """The best bins are as dense as the cube root of the values' density, except that the
        gap between two cells takes at most one cut."""
        rows = np.diff(self.steps[cells])
        gaps = np.diff(np.diff(self.sums[cells]) / rows)
        claims = np.cbrt(gaps**2 * rows[1:] * rows[:-1] / (rows[1:] + rows[:-1])).clip(1e-100)
        ranked = np.sort(claims)[::-1]
        # With the strongest few claims met in full, the price at which the rest share what is left.
        prices = ranked[::-1].cumsum()[::-1][:count] / (count - np.arange(count))
        shares = (claims / prices.min(initial=np.inf)).clip(max=1)
        return np.asarray(shares.cumsum().searchsorted(np.arange(count) + 0.5) + 1)
