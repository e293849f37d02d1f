"""The parameters of Build Scorecard."""

from typing import Annotated

from ..base.errors import Code, StudioError
from ..base.words import folded, listed
from ..columns.selection import read_selection
from ..settings.parameters import About, Kind, Settings

FURTHEST_CUT_OFF = 10**9
_LARGEST = 1_000_000


class ScorecardOptions(Settings, frozen=True, kw_only=True):
    base_points: Annotated[
        float,
        About(
            Kind.NUMBER,
            "Score at the base odds",
            "This and the next two set only the scale. A higher score means the event is less "
            "likely.",
            low=-_LARGEST,
            high=_LARGEST,
        ),
    ] = 600
    base_odds: Annotated[
        float,
        About(
            Kind.NUMBER,
            "Base odds (non-events to one event)",
            "50 means that 1 row in 51 with the base score has the event.",
            low=0.001,
            high=_LARGEST,
        ),
    ] = 50
    pdo: Annotated[
        float,
        About(
            Kind.NUMBER,
            "Points that double the odds",
            "Points are whole numbers, so a larger figure loses less in rounding.",
            low=1,
            high=_LARGEST,
        ),
    ] = 20
    min_iv: Annotated[
        float,
        About(
            Kind.NUMBER,
            "Leave out columns with information value under",
            "By the usual rule, a column under 0.02 is not predictive.",
            low=0,
        ),
    ] = 0.02
    keep: Annotated[
        list[str] | None,
        About(
            Kind.COLUMNS,
            "Always keep",
            "Binned columns that get points even if they are weak, repeat others or look wrong.",
            placeholder="None",
            reader=read_selection,
        ),
    ] = None
    leave_out: Annotated[
        list[str] | None,
        About(
            Kind.COLUMNS,
            "Always leave out",
            "Binned columns that must not count, however well they predict.",
            placeholder="None",
            reader=read_selection,
        ),
    ] = None
    cut_off: Annotated[
        int | None,
        About(
            Kind.WHOLE,
            "Cut-off",
            "The least score that is accepted. It adds a column of decisions. Bin Report helps to "
            "choose it.",
            low=-FURTHEST_CUT_OFF,
            high=FURTHEST_CUT_OFF,
            placeholder="None",
        ),
    ] = None
    add_points: Annotated[
        bool,
        About(Kind.SWITCH, "Add each column's points", "They add up to the score exactly."),
    ] = False
    add_reasons: Annotated[
        bool,
        About(
            Kind.SWITCH,
            "Add the top three reasons",
            "The columns where a row falls furthest below that column's average points.",
        ),
    ] = False

    def __post_init__(self) -> None:
        kept = set(map(folded, self.keep or ()))
        if both := [name for name in self.leave_out or () if folded(name) in kept]:
            message = f"{listed(both)} cannot be both kept and left out. Choose one or the other."
            raise StudioError(Code.UNREADABLE, message, "leave_out")
