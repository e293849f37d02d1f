import math
from typing import Annotated

from ...base import limits
from ...base.decimals import Number, exact, rounded
from ...base.errors import Code, StudioError
from ...settings.parameters import About, Kind
from ..mode import Mode
from ..sample import Sample


class EqualWidthCustom(Mode, frozen=True):
    """Edges at equal steps from a first edge to a last, with an open-ended bin on either side."""

    key = "equal_width_custom"
    label = "Equal Width with Custom Start and Stop"
    menu_order = 4
    needs_all_values = False
    from_data = False

    first_edge: Annotated[Number, About(Kind.NUMBER, "First edge", "Where the steps start.")] = 0
    bin_width: Annotated[Number, About(Kind.NUMBER, "Bin width", "The size of each step.")] = 0.5
    last_edge: Annotated[
        Number, About(Kind.NUMBER, "Last edge", "Where they stop. The last step may be shorter.")
    ] = 1

    def __post_init__(self) -> None:
        if self.bin_width <= 0:
            raise StudioError(Code.NOT_ABOVE, "Bin width: it must be above 0.", "bin_width")
        if self.last_edge <= self.first_edge:
            message = "Last edge: it must be above the first edge."
            raise StudioError(Code.NOT_ABOVE, message, "last_edge")
        subject = "Bin width: so narrow a width makes"
        limits.check(self._steps() + 2, limits.BINS, subject, "bins", "bin_width")

    def find_edges(self, sample: Sample) -> list[Number]:
        first, width = exact(self.first_edge), exact(self.bin_width)
        edges = [rounded(first + step * width) for step in range(self._steps())]
        return sorted({*edges, rounded(exact(self.last_edge))})

    def _steps(self) -> int:
        return math.ceil((exact(self.last_edge) - exact(self.first_edge)) / exact(self.bin_width))
