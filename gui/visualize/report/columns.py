"""The ranked columns with the chosen one's bins, and the columns over time or by segment."""

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QWidget

from binstudio.core.report import charts, tables, wording
from binstudio.core.report.columns import BinsReport, ColumnReport
from binstudio.core.report.measures import Report

from ...widgets.basic import STRETCH, Choice, Scrolling, column, label, row
from ...widgets.chart_view import ChartView
from .figures import FiguresView, abreast


class _Groups(Choice):
    """Which set of a column's bins is shown. It is hidden unless they are within groups."""

    def __init__(self, report: Report) -> None:
        super().__init__("Group", 16)

        self.offer([each.group for each in report.columns[0].groups], 0)
        if not report.columns[0].fitted.within:
            self.hide()

    def of(self, chosen: ColumnReport) -> BinsReport:
        return chosen.groups[self.currentIndex()]


class ColumnsView(QWidget):
    opened = Signal(object)
    """With the BinsReport that was double-clicked."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self.ranking = FiguresView("Columns", tables.ranking(report)).sortable()
        self.groups, self.bins = _Groups(report), FiguresView("Bins")
        self.chart = ChartView("Chart of the chosen column")
        hint = label("Click a heading to sort. Double-click a column to edit its bins.", "quiet")
        tools = row(hint, STRETCH, self.groups, *self.chart.buttons())
        below = abreast(self.chart, self.bins, (1, 1))
        self.setLayout(layout := column(self.ranking, tools, below, margin=12))
        layout.setStretch(0, 4)
        layout.setStretch(2, 5)
        self.ranking.row_chosen.connect(self._show)
        self.ranking.doubleClicked.connect(lambda: self.opened.emit(self._chosen()))
        self.groups.currentIndexChanged.connect(self._show)
        self.ranking.selectRow(0)

    def _chosen(self) -> BinsReport:
        return self.groups.of(self._report.columns[self.ranking.chosen])

    def _show(self) -> None:
        chosen = self._chosen()
        self.chart.show_figure(charts.bins_chart(self._report, chosen))
        table = tables.bins_table(self._report, [chosen])
        self.bins.show_figures(table.without(wording.COLUMN, wording.GROUP, tables.NUMBER))


class SegmentsView(QWidget):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self.shading, self.chart = ChartView("Stability"), ChartView("Rates in each segment")
        self.shading.show_figure(figure := charts.stability_shading(report))
        line = self.fontMetrics().height() + 6
        self.shading.setMinimumHeight((len(figure.row_labels) + 3) * line)
        self.columns, self.groups = Choice("Column", 20), _Groups(report)
        self.columns.offer([each.name for each in report.columns], 0)
        self.rates = FiguresView("Rates")
        below = abreast(self.chart, self.rates, (1, 1))
        tools = row(label("Column"), self.columns, self.groups, STRETCH, *self.chart.buttons())
        self.setLayout(layout := column(Scrolling(column(self.shading)), tools, below, margin=12))
        layout.setStretch(0, 1)
        layout.setStretch(2, 1)
        self.columns.currentIndexChanged.connect(self._show)
        self.groups.currentIndexChanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        chosen = self.groups.of(self._report.columns[self.columns.currentIndex()])
        self.chart.show_figure(charts.segment_chart(self._report, chosen))
        self.rates.show_figures(tables.segment_table(self._report, chosen))
