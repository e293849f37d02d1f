from typing import Annotated

from ...base.decimals import Number, written
from ...settings.parameters import About, Kind, Values
from ..mode import RankMode
from ..sample import RankedSample
from ..typed_edges import Typed, read_edges

_LARGEST_SHARE = 2


class CustomEdges(RankMode, frozen=True):
    """You type the edges. One more bin than edges is made, and the end bins are open-ended."""

    key = "custom_edges"
    label = "Custom Edges"
    menu_order = 3
    from_data = False

    edges: Annotated[
        list[Typed] | None,
        About(
            Kind.NUMBERS,
            "Bin edges",
            "Rising numbers with commas between them: 18, 35, 65. With semicolons between them, "
            "a comma is the decimal mark: 1,5; 2,5. Type dates as 2026-01-31, and times as 1:30.",
            required=True,
            placeholder="such as 18, 35, 65",
            reader=read_edges,
        ),
    ] = None

    def find_edges(self, sample: RankedSample) -> list[Number]:
        return sample.scale.positions(self.edges or (), sample.name, "edges")

    def to_fit(self, sample: RankedSample) -> tuple[str, Values]:
        """A cell that shows 40% holds 0.4, so 40 may have been meant as that."""
        edges = self.find_edges(sample)
        if (
            sample.scale.holds == "number"
            and edges[0] / 100 < sample.high <= _LARGEST_SHARE < edges[0]
        ):
            typed = ", ".join(f"{written(edge)}%" for edge in edges)
            return "Take the edges as percentages", {"edges": typed}
        return super().to_fit(sample)
