import math
from fractions import Fraction
from typing import Annotated

from ...base import limits
from ...base.decimals import Number, exact, rounded
from ...base.errors import Code, StudioError
from ...settings.parameters import About, Kind, Values
from ..mode import RankMode
from ..sample import RankedSample
from ..typed_edges import Typed, position, read_typed
from .round_numbers import RoundNumbers


def _typed(label: str, help: str) -> About:
    return About(Kind.NUMBER, label, help, reader=read_typed)


class EqualWidthCustom(RankMode, frozen=True):
    """Edges at equal steps from a first edge to a last, with an open-ended bin on either side."""

    key = "equal_width_custom"
    label = "Equal Width with Custom Start and Stop"
    menu_order = 4
    from_data = False

    first_edge: Annotated[Typed, _typed("First edge", "Where the steps start.")] = 0
    bin_width: Annotated[Typed, _typed("Bin width", "The size of each step; for dates, days.")] = (
        0.5
    )
    last_edge: Annotated[
        Typed, _typed("Last edge", "Where they stop. The last step may be shorter.")
    ] = 1

    def __post_init__(self) -> None:
        first, width, last = self._exactly()
        if width <= 0:
            raise StudioError(Code.NOT_ABOVE, "Bin width: it must be above 0.", "bin_width")
        if last <= first:
            message = "Last edge: it must be above the first edge."
            raise StudioError(Code.NOT_ABOVE, message, "last_edge")
        subject = "Bin width: so narrow a width makes"
        limits.check(
            math.ceil((last - first) / width) + 2, limits.BINS, subject, "bins", "bin_width"
        )

    def find_edges(self, sample: RankedSample) -> list[Number]:
        for field in ("first_edge", "last_edge"):
            sample.scale.positions([getattr(self, field)], sample.name, field)
        sample.scale.step(self.bin_width, sample.name, "bin_width")
        first, width, last = self._exactly()
        edges = [rounded(first + step * width) for step in range(math.ceil((last - first) / width))]
        return sorted({*edges, rounded(last)})

    def to_fit(self, sample: RankedSample) -> tuple[str, Values]:
        """The width stays if it gives a readable number of bins."""
        low, high, width = exact(sample.low), exact(sample.high), self._exactly()[1]
        if not 2 < (high - low) / width <= 200:
            first, second, *_ = RoundNumbers().find_edges(sample) + [sample.high] * 2
            width = exact(second) - exact(first) or high - low
        steps = math.floor(low / width) + 1
        ends = steps * width, max(steps + 1, math.ceil(high / width) - 1) * width
        first_edge, last_edge = (sample.scale.typed(rounded(end)) for end in ends)
        bin_width = sample.scale.typed(rounded(width)) if sample.scale.is_clock else rounded(width)
        steps_wanted = {"first_edge": first_edge, "bin_width": bin_width, "last_edge": last_edge}
        return "Use steps that fit the data", steps_wanted

    def _exactly(self) -> list[Fraction]:
        return [exact(position(each)) for each in (self.first_edge, self.bin_width, self.last_edge)]
