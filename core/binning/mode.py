"""What a binning mode is: its parameters, and one function from values to cuts."""

from typing import Annotated, ClassVar, Self, TypeAlias

from ..base import limits
from ..base.decimals import Number
from ..base.errors import Code
from ..columns.numbers import Array
from ..settings.parameters import About, Kind, Settings, Values
from .fitted.partitions import Periods
from .sample import NO_SHARES, RankedSample, Sample
from .target import Target

Grouping: TypeAlias = list[list[str | None]]
"""The categories of each bin. None stands for all that are not listed."""

CATEGORY_TYPES = ("text", "categorical", "boolean")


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
    """Subclass one of the kinds below, in a file under modes/. The docstring is the users' help."""

    key: ClassVar[str]
    label: ClassVar[str]
    menu_order: ClassVar[int] = 99
    supervised: ClassVar[bool] = False
    from_data: ClassVar[bool] = True
    aims_at_even_bins: ClassVar[bool] = False
    default_types: ClassVar[tuple[str, ...]] = ("numeric",)
    """The types of column that it bins when none are chosen."""

    def check_target(self, target: Target) -> None:
        """Raise a StudioError if this kind of target does not suit the mode."""

    def sees_amounts(self, target: Target) -> bool:
        """Whether the mode takes this target as an amount, and not as classes."""
        return target.is_continuous

    def bin_number(self, index: int, regular_bins: int) -> Number:
        """What bin `index`, counted from 1, is called where bins are written as numbers."""
        return index

    def given_names(self) -> list[str]:
        """The names of the first bins, where the mode's own parameters give them."""
        return []


class EdgeMode(Mode, frozen=True, kw_only=True):
    """Cuts numbers or dates at edges. With a target it cuts categories too, in order of rate."""

    def find_edges(self, sample: Sample) -> list[Number]:
        """The inner edges, ascending. If `from_data`, the values are not all equal."""
        raise NotImplementedError

    def rank_shares(self) -> Array:
        """Where `find_edges` will ask for values by rank, ascending, if that spares it a sort."""
        return NO_SHARES

    def for_rising_rates(self) -> Self:
        """The mode as it should cut categories that are in order of rate."""
        return self

    def to_fit(self, sample: RankedSample) -> tuple[str, Values]:
        """A button's label and settings, for typed edges that have missed the data altogether."""
        return "Use edges that fit the data", {"mode": "round_numbers"}


class RankMode(EdgeMode, frozen=True, kw_only=True):
    """Asks only about extremes and ranks, so it also fits a column that stays in parts."""

    def find_edges(self, sample: RankedSample) -> list[Number]:
        raise NotImplementedError


class GroupingMode(Mode, frozen=True, kw_only=True):
    default_types = CATEGORY_TYPES

    def find_groups(self, weights: dict[str, float]) -> Grouping:
        """Given each category's rows, or their weight."""
        raise NotImplementedError


class PeriodMode(Mode, frozen=True, kw_only=True):
    default_types = ("date",)

    def calendar(self) -> Periods:
        raise NotImplementedError
