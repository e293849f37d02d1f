"""The bin report on screen: findings, the ranked columns, and the chosen one's chart and bins."""

from collections.abc import Callable

from qtpy.QtCore import Qt
from qtpy.QtSvgWidgets import QSvgWidget
from qtpy.QtWidgets import QWidget

from binstudio.core.report.chart import chart
from binstudio.core.report.measures import Report
from binstudio.core.report.wording import MEANINGS, findings, shown

from ..widgets.basic import button, column, label, named, row
from ..widgets.theme import colour
from .table_model import TableModel
from .table_view import TableView


class ReportView(QWidget):
    def __init__(self, report: Report, save: Callable[[], object]) -> None:
        super().__init__()
        self._report = report
        self.ranking, self.bins = TableView("Columns"), TableView("Bins")
        self.ranking.show_table(
            TableModel(
                self, report.summary().drop(columns="Rank"), as_text=shown, meanings=MEANINGS
            )
        )
        self.ranking.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self._chart = named(QSvgWidget(), "Chart of the chosen column")
        self._chart.setMinimumSize(300, 160)
        self.save = button("Save Report...", save)
        top = row(label(" ".join(findings(report)), wrap=True), self.save, spacing=16)
        top.setStretch(0, 1)
        layout = column(top, self.ranking, self._chart, self.bins, margin=12, spacing=8)
        for place, stretch in enumerate((0, 3, 5, 4)):
            layout.setStretch(place, stretch)
        self.setLayout(layout)
        self.ranking.selectionModel().currentRowChanged.connect(lambda now: self._show(now.row()))
        self.ranking.selectRow(0)

    def _show(self, place: int) -> None:
        chosen = self._report.columns[place]
        self._chart.load(chart(chosen, colour("text").name(), colour("line").name()).encode())
        self._chart.renderer().setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        self.bins.show_table(
            TableModel(
                self, chosen.bins.drop(columns=["Column", "Bin"]), as_text=shown, meanings=MEANINGS
            )
        )
