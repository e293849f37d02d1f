from dataclasses import replace
from typing import Annotated, Any

from binstudio.core.report.measures import bin_report
from binstudio.core.report.save import REPORT_SUFFIXES, save_report
from binstudio.core.report.settings import ReportOptions
from binstudio.core.report.tables import flat_table
from binstudio.core.settings.parameters import About, Kind

from ..node import Carries, Payload, Port, Result, StudioNode


class ReportSettings(ReportOptions, frozen=True, kw_only=True):
    path: Annotated[
        str | None,
        About(
            Kind.FILE_OUT,
            "Save on each run as",
            "A web page (.html) or a workbook (.xlsx).",
            placeholder="No file",
            suffixes=REPORT_SUFFIXES,
        ),
    ] = None


class BinReport(StudioNode):
    """Explains bins or a scorecard: the rows in each bin, how well each column and the score
    predict a target, and whether that holds in a second dataset or over time.
    It can be saved as a web page or a workbook."""

    identifier = "bin_report"
    title = "Bin Report"
    category = "Reports"
    icon = "file-chart-outline"
    tags = [
        "information value",
        "weight of evidence",
        "woe",
        "drift",
        "psi",
        "stability",
        "scorecard",
        "gini",
        "hold-out",
    ]
    takes = (
        Port("Transformation", Carries.TRANSFORM),
        Port("Dataset", wants_fitted_data=True),
        Port("Second dataset", optional=True, held_out=True),
    )
    gives = (Port("Report table"),)
    settings_type = ReportSettings
    is_live = True

    def compute(self, settings: ReportSettings, *inputs: Any) -> Result:
        transform, dataset, second = inputs
        report = bin_report(transform, dataset, settings, second)
        return Result((flat_table(report),), report)

    def run(self, settings: ReportSettings, inputs: list[Payload | None]) -> Result:
        result = super().run(settings, inputs)
        files = [each.source.path.name if each and each.source else None for each in inputs[1:]]
        return replace(result, view=result.view.from_files(files))

    def export(self, settings: ReportSettings, result: Result) -> None:
        save_report(result.view, str(settings.path))
