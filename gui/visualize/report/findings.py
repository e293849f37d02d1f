"""A report's findings, as a list in two columns."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QWidget

from binstudio.core.report.findings import findings
from binstudio.core.report.measures import Report

from ...widgets.basic import label
from .figures import abreast


class FindingsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._halves = label(wrap=True), label(wrap=True)
        for each in self._halves:
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(abreast(*self._halves, (1, 1)))

    def show_report(self, report: Report) -> None:
        lines = [f"• {each}" for each in findings(report)]
        middle = (len(lines) + 1) // 2
        for half, own in zip(self._halves, (lines[:middle], lines[middle:]), strict=True):
            half.setText("\n".join(own))
