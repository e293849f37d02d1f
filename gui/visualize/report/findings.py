"""A report's findings, as a list."""

from html import escape

from qtpy.QtWidgets import QFrame, QTextBrowser

from binstudio.core.report.findings import findings
from binstudio.core.report.measures import Report


class FindingsView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Findings")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setIndentWidth(20)
        self._report: Report | None = None

    def show_report(self, report: Report) -> None:
        if report is not self._report:
            self._report = report
            lines = (
                f'<li style="margin-top: 5px">{escape(each)}</li>' for each in findings(report)
            )
            self.setHtml(f"<ul>{''.join(lines)}</ul>")
