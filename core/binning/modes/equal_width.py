from fractions import Fraction

from ...base.decimals import Number
from ..exact_edges import edge_between
from ..mode import BinCount, RankMode
from ..sample import RankedSample


class EqualWidth(RankMode, frozen=True):
    """The range from the least value to the greatest is cut into bins of the same width."""

    key = "equal_width"
    label = "Equal Width"
    menu_order = 2

    n_bins: BinCount = 10

    def find_edges(self, sample: RankedSample) -> list[Number]:
        return [
            edge_between(sample.low, sample.high, Fraction(step, self.n_bins), sample.closed)
            for step in range(1, self.n_bins)
        ]
