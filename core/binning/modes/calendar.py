from typing import Annotated

from ...columns.periods import Period
from ...settings.date_parameters import PERIODS, YearStarts
from ...settings.parameters import About, Kind
from ..fitted.partitions import Periods
from ..mode import PeriodMode


class Calendar(PeriodMode, frozen=True):
    """Each date is written as its year, quarter, month, week or day, such as 2026-Q1. New dates
    get their own periods."""

    key = "calendar"
    label = "Calendar Periods"
    menu_order = 13

    period: Annotated[
        Period,
        About(
            Kind.CHOICE,
            "Period",
            "Weeks are ISO weeks, which start on Monday.",
            choices=PERIODS,
        ),
    ] = "month"
    year_starts: YearStarts = 1

    def calendar(self) -> Periods:
        return Periods(period=self.period, year_starts=self.year_starts)
