from typing import Annotated, Any

from binstudio.core.settings.parameters import About, Kind
from binstudio.core.tables.options import READ_SUFFIXES, ReadOptions
from binstudio.core.tables.read import read_file

from ..needed_columns import needed_columns
from ..node import Port, Result, StudioNode


class ImportSettings(ReadOptions, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        About(
            Kind.FILE_IN,
            "File",
            "The file is only read, never changed.",
            required=True,
            suffixes=READ_SUFFIXES,
        ),
    ] = None


class ImportData(StudioNode):
    """Reads a CSV, text, Excel, OpenDocument, Parquet or ARFF file. How the file is laid out is
    detected, and you can overrule each part of that."""

    identifier = "import_data"
    title = "Import Data"
    category = "Data Input and Output"
    icon = "file-table-outline"
    tags = ["open", "load", "read", "file", "csv", "excel"]
    gives = (Port("Dataset"),)
    settings_type = ImportSettings

    def compute(self, settings: ImportSettings, *inputs: Any) -> Result:
        reading = read_file(str(settings.path), settings, needed_columns.get())
        return Result((reading.table,), reading, reading.source)
