from typing import Annotated, Literal

from ...base.decimals import Number
from ...base.errors import Code, StudioError
from ...base.words import quoted
from ...settings.parameters import About, Kind
from ..mode import EdgeMode, MinBinShare
from ..sample import Sample, cuts_before
from ..search.class_splits import GiniSplitter
from ..search.splits import SquaredErrorSplitter
from ..target import Target


class DecisionTree(EdgeMode, frozen=True):
    """The range is halved again and again, each time where that best predicts the target. The
    target may be classes or an amount."""

    key = "decision_tree"
    label = "Decision Tree"
    menu_order = 7
    supervised = True

    max_depth: Annotated[
        int,
        About(
            Kind.WHOLE,
            "Tree depth",
            "How many times the range is halved. Depth 3 gives up to 8 bins.",
            low=1,
            high=16,
        ),
    ] = 3
    min_bin_share: MinBinShare = 0.05
    target_kind: Annotated[
        Literal["auto", "classes", "numeric"],
        About(
            Kind.CHOICE,
            "Treat the target as",
            "Detect takes numbers with more than 20 different values as an amount, and anything "
            "else as classes.",
            choices={"auto": "Detect", "classes": "Classes", "numeric": "An amount"},
        ),
    ] = "auto"

    def check_target(self, target: Target) -> None:
        if self.target_kind == "numeric" and target.numbers is None:
            message = f"{quoted(target.name)} does not hold numbers. Treat the target as classes."
            raise StudioError(Code.WRONG_TYPE, message, "target_kind")

    def sees_amounts(self, target: Target) -> bool:
        return target.is_continuous if self.target_kind == "auto" else self.target_kind == "numeric"

    def find_edges(self, sample: Sample) -> list[Number]:
        assert sample.target
        splitter = SquaredErrorSplitter if self.sees_amounts(sample.target) else GiniSplitter
        least = sample.weight_in_share(self.min_bin_share)
        ranks = splitter(sample).grow(2**self.max_depth, self.max_depth, least)
        return cuts_before(sample, ranks)
