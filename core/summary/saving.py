"""Writing a summary to a file."""

from pathlib import Path

from ..base.files import AnyPath, write_bytes
from ..tables.options import WriteOptions
from ..tables.source import Source
from ..tables.write import write_file
from .summarize import Summary


def save_summary(
    summary: Summary, path: AnyPath, options: WriteOptions, source: Source | None = None
) -> None:
    """A workbook is for reading, and gets totals and a chart. Other files get the dataset."""
    if Path(path).suffix.lower() == ".xlsx" and not options.keep_workbook:
        from .workbook import summary_workbook  # The window opens sooner without it.

        write_bytes(path, summary_workbook(summary, source))
    else:
        write_file(summary.table, path, options, source)
