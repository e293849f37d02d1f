"""The report as one HTML page that needs no other file and runs no script."""

from dataclasses import replace

from ..base.pages import render
from ..charts.svg import chart_svg
from .chart import MOST_BINS_DRAWN, bins_chart
from .measures import Report
from .wording import findings, meanings, shown


def report_page(report: Report) -> str:
    return render(
        "report/templates/report.html",
        report=report,
        findings=findings(report),
        meanings=meanings(report),
        shown=shown,
        chart=lambda column: chart_svg(replace(bins_chart(column), title="")),
        most_bins_drawn=MOST_BINS_DRAWN,
    )
