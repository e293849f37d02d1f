"""The parameters about dates that several nodes have."""

from typing import Annotated, TypeAlias

from .parameters import About, Kind

PERIODS = {"year": "Year", "quarter": "Quarter", "month": "Month", "week": "Week", "day": "Day"}
DAY_FIRST = About(
    Kind.SWITCH,
    "Day first",
    "Whether 01/02/2026 is 1 February, where the dates themselves do not settle it.",
    choices={"True": "Yes: 01/02 is 1 February", "False": "No: 01/02 is January 2"},
    advanced=True,
    placeholder="Detect",
)

YearStarts: TypeAlias = Annotated[
    int,
    About(
        Kind.WHOLE,
        "The year starts in month",
        "For a financial year. With 4, April 2026 is in 2026/27 and in 2026/27-Q1.",
        low=1,
        high=12,
        advanced=True,
    ),
]
