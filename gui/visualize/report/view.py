"""The report's window: a tab for each part."""

from collections.abc import Callable

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QTabWidget, QWidget

from binstudio.core.report.about import about_table, settings_table
from binstudio.core.report.findings import opening
from binstudio.core.report.measures import Report

from ...widgets.basic import button, column, holding, label, menu_text, named, row
from .columns import ColumnsView, SegmentsView
from .figures import FiguresView
from .findings import FindingsView
from .scorecard import PerformanceView, PointsView, gains_view


class ReportView(QWidget):
    opened = Signal(object)
    """With a BinsReport whose bins the user wants to edit."""
    cut_off_chosen = Signal(int)

    def __init__(self, report: Report, save: Callable[[Report], object]) -> None:
        super().__init__()
        self._report = report
        self.tabs = named(QTabWidget(), "Parts of the report")
        self._unmade: dict[int, Callable[[], QWidget]] = {}
        if scores := report.scores:
            self._add("Performance", lambda: self._performance(PerformanceView(report, scores)))
            self._add("Gains", lambda: gains_view(report, scores))
            self._add("Points", lambda: PointsView(scores.card))
        self._add("Columns", self._columns)
        if report.segments:
            self._add(f"By {report.segments.name[:30]}", lambda: SegmentsView(report))
        self.findings = FindingsView()
        self.findings.show_report(report)
        self.tabs.addTab(self.findings, "Findings")
        self._add("About", self._about)
        self.save = button("Save Report...", lambda: save(self._report))
        top = row(label(" ".join(opening(report)), wrap=True), self.save, spacing=16)
        top.setStretch(0, 1)
        self.setLayout(layout := column(top, self.tabs, margin=12, spacing=8))
        layout.setStretch(1, 1)
        self.tabs.currentChanged.connect(self._make)
        self._make(0)

    def _add(self, title: str, make: Callable[[], QWidget]) -> None:
        """A tab is filled when it is first shown, so that the window opens at once."""
        self._unmade[self.tabs.addTab(holding(column()), menu_text(title))] = make

    def _make(self, tab: int) -> None:
        page = self.tabs.widget(tab)
        if (make := self._unmade.pop(tab, None)) and page and (layout := page.layout()):
            layout.addWidget(make())

    def _performance(self, view: PerformanceView) -> QWidget:
        def follow(cut_off: int) -> None:
            self._report = self._report.with_cut_off(cut_off)
            self.findings.show_report(self._report)

        view.cut_off.valueChanged.connect(follow)
        view.chosen.connect(self.cut_off_chosen)
        return view

    def _columns(self) -> QWidget:
        view = ColumnsView(self._report)
        view.opened.connect(self.opened)
        return view

    def _about(self) -> QWidget:
        tables = about_table(self._report), settings_table(self._report)
        views = (FiguresView(each.title, each, sentences=True) for each in tables)
        return holding(column(*views, margin=12, spacing=10))
