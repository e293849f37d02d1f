"""What a binning mode is: its parameters, and one function from values to edges."""

from typing import Annotated, ClassVar, TypeAlias

from ..base import limits
from ..base.decimals import Number
from ..base.errors import Code
from ..columns.numbers import Array
from ..settings.parameters import About, Kind, Settings
from .sample import NO_SHARES, Sample
from .target import Target


def bin_count(label: str, help: str) -> About:
    return About(Kind.WHOLE, label, help, low=1, high=limits.BINS, bad_value_code=Code.TOO_FEW_BINS)


BinCount: TypeAlias = Annotated[int, bin_count("Number of bins", "How many bins to make.")]
MostBins: TypeAlias = Annotated[
    int, bin_count("Most bins", "An upper limit. There are fewer where the data supports no more.")
]
MinBinShare: TypeAlias = Annotated[
    float,
    About(
        Kind.NUMBER,
        "Smallest bin's share of the rows",
        "The least share of the rows that a bin may hold, such as 0.05 or 5%.",
        low=0,
        high=0.5,
    ),
]


class Mode(Settings, frozen=True, kw_only=True):
    """Subclass this in a file under modes/. The docstring is the help that users read."""

    key: ClassVar[str]
    label: ClassVar[str]
    menu_order: ClassVar[int] = 99
    supervised: ClassVar[bool] = False
    from_data: ClassVar[bool] = True
    needs_all_values: ClassVar[bool] = True
    """False if it asks the sample only about extremes and ranks, which works in parts too."""

    def find_edges(self, sample: Sample) -> list[Number]:
        """The inner edges, ascending. If `from_data`, the values are not all equal."""
        raise NotImplementedError

    def rank_shares(self) -> Array:
        """Where `find_edges` will ask for values by rank, ascending, if that spares it a sort."""
        return NO_SHARES

    def check_target(self, target: Target) -> None:
        """Raise a StudioError if this kind of target does not suit the mode."""

    def sees_amounts(self, target: Target) -> bool:
        """Whether the mode takes this target as an amount, and not as classes."""
        return target.is_continuous

    def bin_number(self, index: int, regular_bins: int) -> Number:
        """What bin `index`, counted from 1, is called where bins are written as numbers."""
        return index
