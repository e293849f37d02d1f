"""A summary's table beside its chart, in the preview and in Visualize."""

from collections.abc import Callable
from functools import partial

import pandas as pd
from qtpy.QtWidgets import QSplitter, QWidget

from binstudio.core.base.words import counted
from binstudio.core.summary.presentation import decimal_places, shown, summary_chart
from binstudio.core.summary.summarize import Summary

from ..widgets.basic import STRETCH, button, column, holding, label, row
from ..widgets.chart_view import ChartView
from .table_model import TableModel
from .table_view import TableView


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
        halves = QSplitter()
        halves.addWidget(self.table)
        halves.addWidget(holding(row(self.chart, margin=6)))
        halves.setSizes([1000, 1100])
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
        as_text = partial(shown, decimal_places(summary))
        self.table.show_table(TableModel(self, summary.reading, as_text=as_text))
        if chart := summary_chart(summary):
            self.chart.show_figure(chart)
        else:
            self.chart.show_message("There are no amounts to chart.")
