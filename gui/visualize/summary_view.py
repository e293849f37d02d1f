"""A summary's table beside its chart, in the preview and in Visualize."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from qtpy.QtCore import Qt
from qtpy.QtGui import QFont, QResizeEvent
from qtpy.QtWidgets import QSplitter, QWidget

from binstudio.core.base.words import counted
from binstudio.core.summary.presentation import decimal_places, presented, shown, summary_chart
from binstudio.core.summary.summarize import Summary

from ..widgets.basic import STRETCH, button, column, holding, label, row
from ..widgets.chart_view import ChartView
from .table_model import Index, TableModel
from .table_view import TableView

_MOST_FOR_THE_TABLE = 0.58


class _Totalled(TableModel):
    def __init__(self, parent: QWidget, summary: Summary) -> None:
        super().__init__(
            parent, presented(summary), as_text=partial(shown, decimal_places(summary))
        )
        self._total_row, self._bold = len(summary.table), QFont(parent.font())
        self._bold.setBold(True)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.FontRole and index.row() == self._total_row:
            return self._bold
        return super().data(index, role)


class SummaryView(QWidget):
    def __init__(self, action: str, act: Callable[[], object]) -> None:
        super().__init__()
        self.summary: Summary | None = None
        self.table, self.chart, self._title = (
            TableView("Summary"),
            ChartView(),
            label(role="strong"),
        )
        self.button = button(action, act)
        halves = self._halves = QSplitter()
        halves.addWidget(self.table)
        halves.addWidget(holding(row(self.chart, margin=6)))
        halves.setHandleWidth(1)
        top = row(self._title, STRETCH, *self.chart.buttons(), self.button)
        self.setLayout(layout := column(top, halves, margin=8, spacing=4))
        layout.setStretch(1, 1)

    def show_summary(self, summary: Summary | None) -> None:
        if summary is self.summary:
            return
        self.summary = summary
        if summary is None:
            self.table.show_table(TableModel(self, pd.DataFrame()))
            return
        self._title.setText(counted(len(summary.table), "group"))
        self.table.show_table(_Totalled(self, summary))
        self._share_the_room()
        if chart := summary_chart(summary):
            self.chart.show_figure(chart)
        else:
            self.chart.show_message("There are no amounts to chart.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_room()

    def _share_the_room(self) -> None:
        """The table gets what it needs. One that is too wide goes over the chart, if it fits."""
        table, room = self.table, self._halves.size()
        across, down = table.horizontalHeader(), table.verticalHeader()
        wide = across.length() + down.width() + 20
        tall = down.length() + across.sizeHint().height() + 6
        most = room * _MOST_FOR_THE_TABLE
        is_over = wide > most.width() and tall <= most.height() and room.height() > 450
        self._halves.setOrientation(
            Qt.Orientation.Vertical if is_over else Qt.Orientation.Horizontal
        )
        given, whole = (tall, room.height()) if is_over else (min(wide, most.width()), room.width())
        self._halves.setSizes([given, whole - given])
