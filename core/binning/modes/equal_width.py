from fractions import Fraction

from ...base.decimals import Number
from ..exact_edges import edge_between
from ..mode import BinCount, Mode
from ..sample import Sample


class EqualWidth(Mode, frozen=True):
    """The range from the least value to the greatest is cut into bins of the same width."""

    key = "equal_width"
    label = "Equal Width"
    menu_order = 2
    needs_all_values = False

    n_bins: BinCount = 10

    def find_edges(self, sample: Sample) -> list[Number]:
        return [
            edge_between(sample.low, sample.high, Fraction(step, self.n_bins), sample.closed)
            for step in range(1, self.n_bins)
        ]
