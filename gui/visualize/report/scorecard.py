"""A scorecard's points, and how it performs."""

from dataclasses import replace

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QSpinBox, QWidget

from binstudio.core.report import charts, score_tables
from binstudio.core.report.measures import Report
from binstudio.core.report.scores import ScoreReport
from binstudio.core.scorecard.card import Scorecard
from binstudio.core.scorecard.settings import FURTHEST_CUT_OFF

from ...widgets.basic import STRETCH, Choice, button, column, holding, label, named, row
from ...widgets.chart_view import ChartView
from .figures import FiguresView, abreast


class PointsView(QWidget):
    """The columns, kept or left out, beside the points."""

    def __init__(self, card: Scorecard | None = None, margin: int = 12) -> None:
        super().__init__()
        self._card: Scorecard | None = None
        self.terms, self.points = FiguresView("Columns", sentences=True), FiguresView("Points")
        self._said = label(wrap=True)
        halves = abreast(self.terms, self.points, (11, 10))
        self.setLayout(layout := column(self._said, halves, margin=margin))
        layout.setStretch(1, 1)
        self.terms.row_chosen.connect(self._find)
        if card:
            self.show_card(card)

    def show_card(self, card: Scorecard) -> None:
        if card is not self._card:
            self._card = card
            self._said.setText(card.describe_scores())
            self.points.show_figures(score_tables.points_table(card))
            self.terms.show_figures(score_tables.terms_table(card))

    def _find(self, place: int) -> None:
        names, name = (
            self.points.figures.table.iloc[:, 0].tolist(),
            self.terms.figures.table.iat[place, 0],
        )
        if name in names:
            self.points.selectRow(names.index(name))
            self.points.scrollTo(self.points.currentIndex(), FiguresView.ScrollHint.PositionAtTop)


class PerformanceView(QWidget):
    chosen = Signal(int)
    """With a cut-off to keep."""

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
        self.cut_off.setRange(-FURTHEST_CUT_OFF, FURTHEST_CUT_OFF)
        self.cut_off.setValue(scores.cut_off)
        self.cut_off.setKeyboardTracking(False)
        self.dataset = Choice("Dataset drawn", 12)
        self.dataset.offer([each.title for each in report.datasets], len(report.datasets) - 1)
        self.dataset.setEnabled(len(report.datasets) > 1)
        self.cut_off.setToolTip("Drag the line in the chart, or type a score.")
        self.keep = button("Use This Cut-off", lambda: self.chosen.emit(self.cut_off.value()))
        self.keep.setToolTip("Keep it in the flow, so that each scored row gets a decision.")
        controls = row(self.dataset, STRETCH, self.cut_off, self.keep, *self.spread.buttons())
        left = column(row(STRETCH, *roc.buttons()), roc, summary.just_tall_enough())
        right = column(controls, self.spread, self.accepted.just_tall_enough())
        self.setLayout(abreast(left, right, (1, 1), margin=12))
        for half in (left, right):
            half.setStretch(1, 1)
        self.spread.marker_moved.connect(lambda score: self.cut_off.setValue(round(score)))
        self.cut_off.valueChanged.connect(self._show)
        self.dataset.currentIndexChanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        report, scores = self._report, replace(self._scores, cut_off=self.cut_off.value())
        self.spread.show_figure(charts.score_chart(report, scores, self.dataset.currentIndex()))
        self.accepted.show_figures(score_tables.cut_off_table(report, scores))


def gains_view(report: Report, scores: ScoreReport) -> QWidget:
    chart = ChartView("Predicted and actual rates")
    chart.show_figure(charts.gains_chart(report, scores))
    table = FiguresView("Gains", score_tables.gains_table(report, scores))
    return holding(abreast(table, chart, (7, 5), margin=12))
