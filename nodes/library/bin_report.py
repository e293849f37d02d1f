from typing import Annotated, Any

from binstudio.core.report.measures import ReportOptions, bin_report
from binstudio.core.report.save import REPORT_SUFFIXES, save_report
from binstudio.core.settings.parameters import About, Kind

from ..node import Carries, Port, Result, StudioNode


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
    """Explains the bins: the rows in each, how well each column predicts a target, and how far
    a second dataset has drifted. It can be saved as a web page or a workbook."""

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
    ]
    takes = (
        Port("Transformation", Carries.TRANSFORM),
        Port("Dataset", wants_fitted_data=True),
        Port("Second dataset", optional=True),
    )
    gives = (Port("Report table"),)
    settings_type = ReportSettings

    def compute(self, settings: ReportSettings, *inputs: Any) -> Result:
        transform, dataset, second = inputs
        report = bin_report(transform, dataset, settings, second)
        return Result((report.table(),), report)

    def export(self, settings: ReportSettings, result: Result) -> None:
        save_report(result.view, str(settings.path))
