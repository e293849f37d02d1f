from typing import Annotated, Literal, Self

import msgspec

from ...base.decimals import Number
from ...settings.parameters import About, Kind
from ..mode import EdgeMode, MinBinShare, MostBins
from ..sample import Sample, cuts_before
from ..search.trends import FALLS, RISES, Shape, best_cuts
from ..target import Target

_SHAPES: dict[str, list[Shape]] = {
    "auto": [(RISES,), (FALLS,)],
    "ascending": [(RISES,)],
    "descending": [(FALLS,)],
    "peak": [(RISES, FALLS)],
    "valley": [(FALLS, RISES)],
    "one_turn": [(RISES, FALLS), (FALLS, RISES)],
}


class Monotonic(EdgeMode, frozen=True):
    """The bins with the highest information value whose event rate only rises or only falls, as
    a credit scorecard needs. The target must have two classes."""

    key = "monotonic"
    label = "Monotonic (scorecard)"
    menu_order = 8
    supervised = True

    n_bins: MostBins = 10
    min_bin_share: MinBinShare = 0.05
    trend: Annotated[
        Literal["auto", "ascending", "descending", "peak", "valley", "one_turn"],
        About(
            Kind.CHOICE,
            "Event rate",
            "Which way the event rate must go from the first bin to the last.",
            choices={
                "auto": "Whichever is better",
                "ascending": "Rises",
                "descending": "Falls",
                "peak": "Rises, then falls",
                "valley": "Falls, then rises",
                "one_turn": "May turn once",
            },
        ),
    ] = "auto"

    def check_target(self, target: Target) -> None:
        target.require_two_classes("Monotonic binning", "The Decision Tree mode suits any target.")

    def for_rising_rates(self) -> Self:
        return msgspec.structs.replace(self, trend="ascending")

    def find_edges(self, sample: Sample) -> list[Number]:
        least = sample.weight_in_share(self.min_bin_share)
        return cuts_before(sample, best_cuts(sample, _SHAPES[self.trend], least, self.n_bins))
