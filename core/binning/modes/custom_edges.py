from typing import Annotated

from ...base.decimals import Number
from ...settings.parameters import About, Kind
from ..mode import Mode
from ..sample import Sample
from ..typed_edges import read_edges


class CustomEdges(Mode, frozen=True):
    """You type the edges. One more bin than edges is made, and the end bins are open-ended."""

    key = "custom_edges"
    label = "Custom Edges"
    menu_order = 3
    needs_all_values = False
    from_data = False

    edges: Annotated[
        list[Number] | None,
        About(
            Kind.NUMBERS,
            "Bin edges",
            "Rising numbers with commas between them: 18, 35, 65. With semicolons between them, "
            "a comma is the decimal mark: 1,5; 2,5.",
            required=True,
            placeholder="such as 18, 35, 65",
            reader=read_edges,
        ),
    ] = None

    def find_edges(self, sample: Sample) -> list[Number]:
        return list(self.edges or ())
