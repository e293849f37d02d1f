import math
from fractions import Fraction
from typing import Annotated

from ...base import limits
from ...base.decimals import Number, exact, rounded
from ..mode import RankMode, bin_count
from ..sample import RankedSample

_ROUND_STEPS = (1, 2, Fraction(5, 2), 5)
_CLOCK_SECONDS = [unit * each for unit in (1, 60) for each in (1, 2, 5, 10, 15, 30)]
_CLOCK_SECONDS += [3600 * hours for hours in (1, 2, 3, 6, 12, 24)]


class RoundNumbers(RankMode, frozen=True):
    """Equal steps of 1, 2, 2.5 or 5 times a power of ten, which are easy to read in a report."""

    key = "round_numbers"
    label = "Round Numbers"
    menu_order = 9

    n_bins: Annotated[
        int, bin_count("About this many bins", "The round step that comes nearest is used.")
    ] = 10

    def find_edges(self, sample: RankedSample) -> list[Number]:
        low, high = exact(sample.low), exact(sample.high)
        ideal = (high - low) / self.n_bins
        power = math.floor(math.log10(ideal.numerator) - math.log10(ideal.denominator))
        steps = [Fraction(10) ** p * s for p in range(power - 1, power + 2) for s in _ROUND_STEPS]
        if sample.scale.is_clock and 1 <= ideal <= _CLOCK_SECONDS[-1]:
            steps = list(map(Fraction, _CLOCK_SECONDS))

        def multiples(step: Fraction) -> range:
            return range(math.floor(low / step) + 1, math.ceil(high / step))

        def misfit(step: Fraction) -> tuple[bool, int, Fraction]:
            bins = len(multiples(step)) + 1
            return bins > limits.BINS, abs(bins - self.n_bins), -step

        step = min(steps, key=misfit)
        edges = {rounded(multiple * step) for multiple in multiples(step)}
        return sorted(edges) if self.n_bins > 1 else []
