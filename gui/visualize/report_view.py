"""The bin report on screen: findings, the ranked columns, and the chosen one's chart and bins."""

from collections.abc import Callable

from qtpy.QtWidgets import QWidget

from binstudio.core.report.chart import bins_chart
from binstudio.core.report.measures import Report
from binstudio.core.report.wording import MEANINGS, findings, shown

from ..widgets.basic import button, column, label, row
from ..widgets.chart_view import ChartView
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
        self._chart = ChartView("Chart of the chosen column")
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
        self._chart.show_figure(bins_chart(chosen))
        self.bins.show_table(
            TableModel(
                self, chosen.bins.drop(columns=["Column", "Bin"]), as_text=shown, meanings=MEANINGS
            )
        )
