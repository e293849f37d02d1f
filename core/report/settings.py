"""The parameters of Bin Report."""

from typing import Annotated

from ..binning.shared_settings import EventParameter
from ..columns.periods import Period
from ..scorecard.settings import FURTHEST_CUT_OFF
from ..settings.date_parameters import PERIODS
from ..settings.parameters import About, Kind
from ..transforms.new_data import NewDataOptions


class ReportOptions(NewDataOptions, frozen=True, kw_only=True):
    target: Annotated[
        str | None,
        About(
            Kind.COLUMN,
            "Target column",
            "The outcome to measure each bin against.",
            placeholder="As when the bins were fitted",
        ),
    ] = None
    event: EventParameter = None
    over: Annotated[
        str | None,
        About(
            Kind.COLUMN,
            "Over time or by segment",
            "A column of dates or groups. The report then shows stability and rates in each.",
            placeholder="None",
        ),
    ] = None
    period: Annotated[
        Period | None,
        About(
            Kind.CHOICE,
            "Take dates by",
            "For a column of dates.",
            choices=PERIODS,
            when=("over", None),
            placeholder="What suits their span",
        ),
    ] = None
    cut_off: Annotated[
        int | None,
        About(
            Kind.WHOLE,
            "Cut-off",
            "For a scorecard: the least score that is accepted. If the scorecard has none, it is "
            "where the classes are furthest apart.",
            low=-FURTHEST_CUT_OFF,
            high=FURTHEST_CUT_OFF,
            advanced=True,
            placeholder="The scorecard's own",
        ),
    ] = None
