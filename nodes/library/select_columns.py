from typing import Annotated, Any

from binstudio.core.columns.names import take_columns
from binstudio.core.columns.selection import Selection, read_selection, select
from binstudio.core.settings.parameters import About, Kind, Settings

from ..node import Port, Result, StudioNode


class SelectSettings(Settings, frozen=True):
    columns: Annotated[
        Selection | None,
        About(
            Kind.COLUMNS,
            "Columns to keep",
            "The others are left out.",
            required=True,
            placeholder="None chosen yet",
            reader=read_selection,
        ),
    ] = None


class SelectColumns(StudioNode):
    """Keeps only the columns that you choose, by name or with rules."""

    identifier = "select_columns"
    title = "Select Columns in Dataset"
    category = "Data Transformation/Manipulation"
    icon = "table-column"
    tags = ["keep", "drop", "remove", "project"]
    takes = (Port("Dataset"),)
    gives = (Port("Results dataset"),)
    settings_type = SelectSettings

    def compute(self, settings: SelectSettings, *inputs: Any) -> Result:
        return Result((take_columns(inputs[0], select(inputs[0], settings.columns or [])),))
