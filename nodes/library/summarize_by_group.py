from typing import Any

from binstudio.core.base.words import joined
from binstudio.core.summary.settings import SummaryOptions
from binstudio.core.summary.summarize import make_summary

from ..node import Port, Result, StudioNode


class SummarizeByGroup(StudioNode):
    """Gives one row for each bin or group, with its count, sum, mean or other figures, as a table
    and a chart. One grouping can go across the top, as in a pivot table."""

    identifier = "summarize_by_group"
    title = "Summarize by Group"
    category = "Data Transformation/Manipulation"
    icon = "sigma"
    tags = [
        "sum",
        "total",
        "pivot",
        "group by",
        "summarise",
        "aggregate",
        "average",
        "count",
        "chart",
    ]
    takes = (Port("Dataset"),)
    gives = (Port("Summary"),)
    settings_type = SummaryOptions
    is_live = True
    follows = ("group_data_into_bins", "apply_transformation")

    def compute(self, settings: SummaryOptions, *inputs: Any) -> Result:
        summary = make_summary(inputs[0], settings)
        _ = summary.reading  # Now, off the window's thread.
        return Result((summary.table,), summary)

    def caption(self) -> str:
        settings = SummaryOptions.read(self.values)
        groups = [each.column for each in (*(settings.by or ()), *(settings.across or ()))]
        return settings.title or (f"By {joined(groups)}" if settings.by else "")
