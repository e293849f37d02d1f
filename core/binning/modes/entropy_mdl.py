import math

import numpy as np

from ...decimals import Number
from ...errors import Code, StudioError
from ...words import quoted
from ..evidence import entropy
from ..mode import Mode, MostBins
from ..sample import Sample
from ..splits import EntropySplitter, Split
from ..target import MOST_NUMERIC_CLASSES, Target


class EntropyMdl(Mode, frozen=True):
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
        splitter = EntropySplitter(sample)

        def weight(start: int, stop: int) -> tuple[int, float]:
            counts = splitter.counts(start, stop)
            classes = int(np.count_nonzero(counts))
            return classes, classes * entropy(counts)

        def pays_for_itself(split: Split) -> bool:
            """Fayyad and Irani's test (1993), multiplied through by the number of rows."""
            classes, whole = weight(split.start, split.stop)
            sides = weight(split.start, split.rank)[1] + weight(split.rank, split.stop)[1]
            penalty = math.log2(3**classes - 2) - (whole - sides)
            return -split.loss > math.log2(split.stop - split.start - 1) + penalty

        return sample.cuts_before(splitter.grow(self.n_bins, accept=pays_for_itself))
