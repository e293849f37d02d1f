"""A scorecard's points, and how it performs."""

from dataclasses import replace

from qtpy.QtWidgets import QSpinBox, QWidget

from binstudio.core.report import charts, score_tables
from binstudio.core.report.measures import Report
from binstudio.core.report.scores import ScoreReport
from binstudio.core.scorecard.card import Scorecard

from ...widgets.basic import STRETCH, Choice, column, label, named, row
from ...widgets.chart_view import ChartView
from .figures import FiguresView

_FURTHEST_CUT_OFF = 10**9


class PointsView(QWidget):
    def __init__(self, card: Scorecard) -> None:
        super().__init__()
        self._points = score_tables.points_table(card).without(score_tables.COEFFICIENT)
        self.points = FiguresView("Points", self._points)
        self.terms = FiguresView("Columns", score_tables.terms_table(card)).sortable()
        self.left_out = FiguresView("Left out", score_tables.left_out_table(card)).with_sentences()
        self._names = [each.name for each in card.fitted]
        columns = column(label("Columns in the scorecard", "strong"), self.terms)
        columns.setStretch(1, 3)
        if card.left_out:
            columns.addWidget(label("Columns left out", "strong"))
            columns.addWidget(self.left_out, 2)
        halves = row(column(label("Points", "strong"), self.points), columns, spacing=12)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(column(label(card.describe(), wrap=True), halves, margin=12, spacing=10))
        self.terms.selectionModel().currentRowChanged.connect(lambda now: self._find(now.row()))

    def _find(self, row: int) -> None:
        first = self._points.frame.iloc[:, 0].tolist().index(self._names[self.terms.place_of(row)])
        self.points.selectRow(first)
        self.points.scrollTo(self.points.currentIndex(), FiguresView.ScrollHint.PositionAtTop)


class PerformanceView(QWidget):
    def __init__(self, report: Report, scores: ScoreReport) -> None:
        super().__init__()
        self._report, self._scores = report, scores
        summary = FiguresView("Performance", score_tables.performance_table(report, scores))
        self.accepted = FiguresView("At the cut-off", score_tables.cut_off_table(report, scores))
        roc, self.spread = ChartView("ROC curve"), ChartView("Scores")
        if scores.performances[0].has_both_classes:
            roc.show_figure(charts.roc_chart(report, scores))
        else:
            roc.show_message("A ROC curve needs a target of two classes.")
        self.cut_off = named(QSpinBox(), "Cut-off")
        self.cut_off.setRange(-_FURTHEST_CUT_OFF, _FURTHEST_CUT_OFF)
        self.cut_off.setValue(scores.cut_off)
        self.cut_off.setKeyboardTracking(False)
        self.dataset = Choice("Dataset drawn", 12)
        self.dataset.offer([each.title for each in report.datasets], len(report.datasets) - 1)
        self.dataset.setEnabled(len(report.datasets) > 1)
        hint = label("Drag the cut-off, or type it:", "quiet")
        controls = row(self.dataset, STRETCH, hint, self.cut_off, *self.spread.buttons())
        left = column(row(STRETCH, *roc.buttons()), roc, summary.just_tall_enough())
        right = column(controls, self.spread, self.accepted.just_tall_enough())
        self.setLayout(halves := row(left, right, margin=12, spacing=16))
        for at, half in enumerate((left, right)):
            half.setStretch(1, 1)
            halves.setStretch(at, 1)
        self.spread.marker_moved.connect(lambda score: self.cut_off.setValue(round(score)))
        self.cut_off.valueChanged.connect(self._show)
        self.dataset.currentIndexChanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        report, scores = self._report, replace(self._scores, cut_off=self.cut_off.value())
        self.spread.show_figure(charts.score_chart(report, scores, self.dataset.currentIndex()))
        self.accepted.show_figures(score_tables.cut_off_table(report, scores))
