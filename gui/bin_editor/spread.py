"""How a column's values lie along their axis, whatever its bins. No Qt."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from binstudio.core.base.decimals import Number, rounded, widened
from binstudio.core.binning.fitting.memory_sample import MemorySample
from binstudio.core.binning.fitting.rows import MemoryRows
from binstudio.core.binning.measures import Measures, total_bins
from binstudio.core.charts.axis import Axis, round_step
from binstudio.core.charts.description import Style
from binstudio.core.charts.ticks import clock_step
from binstudio.core.columns.numbers import Array, NumberColumn
from binstudio.core.kernels.assign import assign
from binstudio.core.kernels.thresholds import count_below

from .figures import by_heading, rate_name

WHOLE_RANGE, TRIMMED, LOG = "Whole range", "Trim the tails", "Log scale"

_TAIL = 0.01
_MOST_FINE_STEPS, _ROWS_IN_A_FINE_STEP = 40, 60


class Spread:
    def __init__(self, rows: MemoryRows, sample: MemorySample, codes: Sequence[Number]) -> None:
        """All the slow work is done here, so that painting has none."""
        self.sample, self.scale = sample, rows.scale
        self.ascending, self.is_whole = sample.ascending, sample.is_whole
        sample.weight_below(np.zeros(1, np.intp))
        self.style: Style = self.scale.edge_kind  # type: ignore[assignment]
        self._bars: dict[tuple[Axis, int], tuple[list[Number], Array]] = {}
        self.rate_name = rate_name(rows.target)
        self.fine_values, self.fine_rates = self._fine_steps(rows, codes)

    def quantile(self, share: float) -> Number:
        size = len(self.ascending)
        return widened(self.ascending[round(share * (size - 1))]) if size else 0

    def bars(self, axis: Axis, most: int) -> tuple[list[Number], Array]:
        """Their sides, and heights in proportion to their weight. A drag asks again each frame."""
        if (axis, most) not in self._bars:
            sides = self._bar_sides(axis, most)
            below = self.sample.weight_below(count_below(self.ascending, sides, "left"))
            self._bars = {(axis, most): (sides, np.diff(below))}
        return self._bars[axis, most]

    def bar_side(self, edge: Number) -> Number:
        """Where the bars change colour. A whole number's bar belongs wholly to its own bin."""
        if not self.is_whole:
            return edge
        return math.floor(edge) + 0.5 if self.sample.closed == "right" else math.ceil(edge) - 0.5

    def step_from(self, least: float) -> Fraction:
        """The smallest round step of at least this size that the values could differ by."""
        if self.style == "time" and least > 0.5:
            return Fraction(clock_step(least))
        return max(round_step(least), Fraction(self.is_whole))

    def _bar_sides(self, axis: Axis, count: int) -> list[Number]:
        if axis.knee:
            values = [axis.value_at(at / count) for at in range(count + 1)]
            return sorted({math.floor(v) + 0.5 for v in values} if self.is_whole else set(values))
        # Round bars, centred on whole numbers, do not turn tidy data into a comb.
        count = min(count, max(12, 3 * math.isqrt(len(self.ascending))))
        step, shift = self.step_from((axis.high - axis.low) / count), Fraction(self.is_whole, 2)
        first, last = math.floor(Fraction(axis.low) / step), math.ceil(Fraction(axis.high) / step)
        return [rounded(step * multiple - shift) for multiple in range(first, last + 2)]

    @property
    def views(self) -> list[str]:
        return [WHOLE_RANGE, TRIMMED, *[LOG] * (self.style == "number")]

    def readable_view(self) -> str:
        """The whole range, unless that would squeeze most of the rows into a sliver."""
        whole, trimmed, middle = (
            self.quantile(1 - t) / 2 - self.quantile(t) / 2 for t in (0, _TAIL, 0.25)
        )
        if LOG in self.views and (middle < trimmed / 16 or (whole and not trimmed)):
            return LOG
        return TRIMMED if trimmed < whole * 0.7 else WHOLE_RANGE

    def axis(self, view: str, edges: list[Number]) -> Axis:
        tail = _TAIL if view == TRIMMED else 0
        ends = [self.quantile(tail), self.quantile(1 - tail), *([] if tail else edges)]
        sizes = sorted(size for step in range(201) if (size := abs(self.quantile(step / 200))))
        knee = float(sizes[len(sizes) // 20]) if sizes else 1.0
        half_a_bar = self.is_whole / 2
        low, high = min(ends) - half_a_bar, max(ends) + half_a_bar
        return Axis.around(low, high, knee if view == LOG else None)

    def _fine_steps(self, rows: MemoryRows, codes: Sequence[Number]) -> tuple[list[Number], Array]:
        """The middle value and the rate of each of many narrow bins of about equal size."""
        size = len(self.ascending)
        count = min(_MOST_FINE_STEPS, size // _ROWS_IN_A_FINE_STEP)
        if not self.rate_name or count < 3:
            return [], np.zeros(0)
        assert isinstance(rows.cells, NumberColumn)
        edges = sorted({self.quantile(step / count) for step in range(1, count)})
        slots = assign(rows.cells, edges, "right", codes).slots
        totals = total_bins(slots, len(edges) + len(codes) + 2, rows.target, rows.weights)
        ranks = np.array([0, *count_below(self.ascending, edges, "right"), size])
        middles = self.ascending[((ranks[:-1] + ranks[1:]) // 2).clip(max=size - 1)]
        rates = by_heading(Measures(totals[: len(edges) + 1]), rows)[self.rate_name]
        return list(map(widened, middles)), rates
