import math

import numpy as np

from ...base.decimals import Number
from ...base.errors import Code, StudioError
from ...base.words import quoted
from ...columns.numbers import Array
from ..measures import entropy
from ..mode import EdgeMode, MostBins
from ..sample import Sample, cuts_before
from ..search.class_splits import EntropySplitter
from ..search.splits import Split
from ..target import MOST_NUMERIC_CLASSES, Target


class EntropyMdl(EdgeMode, frozen=True):
    """Edges go where they best tell the target's classes apart, for as long as each new edge
    is more than chance would give."""

    key = "entropy_mdl"
    label = "Entropy MDL"
    menu_order = 5
    supervised = True

    n_bins: MostBins = 10

    def check_target(self, target: Target) -> None:
        if target.is_continuous:
            raise StudioError(
                Code.WRONG_TYPE,
                f"Entropy MDL needs a target of classes, but {quoted(target.name)} holds more than "
                f"{MOST_NUMERIC_CLASSES} different numbers. Use the Decision Tree mode for it.",
                "target",
            )

    def find_edges(self, sample: Sample) -> list[Number]:
        splitter = _MdlSplitter(sample)
        return cuts_before(sample, splitter.grow(self.n_bins, accept=splitter.pays_for_itself))


class _MdlSplitter(EntropySplitter):
    """Fayyad and Irani's test (1993), multiplied through by the number of rows."""

    def least_gain(self, totals: Array) -> float:
        classes = int(np.count_nonzero(totals))
        return math.log2(max(totals.sum() - 1, 1)) + math.log2(3**classes - 2) - _cost(totals)

    def pays_for_itself(self, split: Split) -> bool:
        left, right = self.counts(split.start, split.rank), self.counts(split.rank, split.stop)
        return -split.loss > self.least_gain(left + right) + _cost(left) + _cost(right)


def _cost(counts: Array) -> float:
    return int(np.count_nonzero(counts)) * entropy(counts)
