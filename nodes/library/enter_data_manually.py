from typing import Annotated, Any

from binstudio.core.settings.parameters import About, Kind
from binstudio.core.tables.options import TextOptions
from binstudio.core.tables.read import read_text

from ..node import Port, Result, StudioNode


class TypedSettings(TextOptions, frozen=True, kw_only=True):
    cells: Annotated[
        str | None,
        About(
            Kind.CELLS,
            "Cells",
            "One row on each line, with the column names first and commas or tabs between cells.",
            required=True,
            placeholder="Type or paste here, such as\nname, age\nA, 34",
        ),
    ] = None


class EnterDataManually(StudioNode):
    """Makes a small dataset from cells that you type, or paste from a spreadsheet. The cells
    are saved in the flow."""

    identifier = "enter_data_manually"
    title = "Enter Data Manually"
    category = "Data Input and Output"
    icon = "table-edit"
    tags = ["type", "paste", "cells", "clipboard"]
    gives = (Port("Dataset"),)
    settings_type = TypedSettings

    def compute(self, settings: TypedSettings, *inputs: Any) -> Result:
        reading = read_text(str(settings.cells), settings)
        return Result((reading.table,), reading, reading.source)
