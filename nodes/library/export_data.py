from dataclasses import replace
from typing import Annotated, Any

from binstudio.core.settings.parameters import About, Kind
from binstudio.core.summary.saving import save_summary
from binstudio.core.summary.summarize import Summary
from binstudio.core.tables.options import WRITE_SUFFIXES, WriteOptions
from binstudio.core.tables.write import needs_every_value, write_file

from ..node import Payload, Port, Result, StudioNode


class ExportSettings(WriteOptions, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        About(
            Kind.FILE_OUT,
            "File to write",
            "Its name ends in .csv, .xlsx, .tsv or .parquet.",
            required=True,
            suffixes=WRITE_SUFFIXES,
        ),
    ] = None


class ExportData(StudioNode):
    """Writes a dataset to a CSV, TSV, Excel or Parquet file when the flow is run. The ending of
    the file's name sets the format."""

    identifier = "export_data"
    title = "Export Data"
    category = "Data Input and Output"
    icon = "file-export-outline"
    tags = ["save", "write", "download", "csv", "excel", "output"]
    takes = (Port("Dataset"),)
    settings_type = ExportSettings
    is_live = True

    def compute(self, settings: ExportSettings, *inputs: Any) -> Result:
        return Result(view=inputs[0])

    def run(self, settings: ExportSettings, inputs: list[Payload | None]) -> Result:
        """Straight after Summarize by Group, it has the totals and the chart too."""
        result, view = super().run(settings, inputs), inputs[0] and inputs[0].view
        return replace(result, view=view) if isinstance(view, Summary) else result

    def columns_used(self, settings: ExportSettings) -> list[str] | None:
        return None if needs_every_value(None, str(settings.path), settings) else []

    def export(self, settings: ExportSettings, result: Result) -> None:
        save = save_summary if isinstance(result.view, Summary) else write_file
        save(result.view, str(settings.path), settings, result.source)
