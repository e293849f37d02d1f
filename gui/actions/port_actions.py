"""An output's menu, and the windows that Visualize opens from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QMenu, QWidget
from ryvencore.NodePort import NodeOutput

from binstudio.core import ITransform
from binstudio.core.formulas.dialects import DIALECTS
from binstudio.core.report.measures import Report
from binstudio.core.summary.summarize import Summary
from binstudio.nodes.experiment import declaration_of, node_of
from binstudio.nodes.node import Carries

from ..session.runs import Runs
from ..visualize.dataset_view import DatasetView
from ..visualize.report_view import ReportView
from ..visualize.summary_view import SummaryView
from ..visualize.viewer import Viewer, transform_view
from ..widgets.basic import action
from .copying import Copying
from .flow_actions import FlowActions
from .saving import Saving


class PortActions(QObject):
    said = Signal(str)

    def __init__(self, window: QWidget, runs: Runs, flows: FlowActions) -> None:
        super().__init__(window)
        self._window, self._runs, self._flows = window, runs, flows
        self.saving = Saving(window, runs, flows)
        self._copying = Copying(window, runs, self.saving)
        self._viewed: dict[Viewer, bytes] = {}
        self.saving.saved.connect(self._tell_of_saving)
        self._copying.copied.connect(self.said)
        runs.updated.connect(self._mark_outdated)

    def fill(self, menu: QMenu, port: NodeOutput) -> None:
        def offer(on: QMenu, text: str, use: Callable[[Any], None], applies: bool = True) -> None:
            action(on, text, partial(self._with_result, port, use)).setEnabled(applies)

        declared, saving = declaration_of(port), self.saving
        is_known = declared.carries is not Carries.UNKNOWN
        is_transform = declared.carries is Carries.TRANSFORM
        to_palette = partial(saving.save_to_palette, node_of(port).name)
        offer(menu, "&Visualize", partial(self._show, port), is_known)
        offer(menu, "Save as &Dataset...", to_palette, declared.carries is Carries.DATASET)
        offer(menu, "Save as &Transform...", to_palette, is_transform)
        offer(menu, "Down&load...", partial(self._download, port), is_known)
        if is_transform:
            menu.addSeparator()
            dialects = menu.addMenu("Copy as &SQL")
            for dialect, name in DIALECTS.items():
                offer(dialects, name, partial(self._copying.copy_sql, dialect))
            offer(menu, "Copy as &Excel Formula", partial(self._copy_formulas, port))
            offer(menu, "Save as Excel &Workbook...", saving.save_lookup_workbook)

    def visualize(self, port: NodeOutput) -> None:
        self._with_result(port, partial(self._show, port))

    def _download(self, port: NodeOutput, carried: Any) -> None:
        name = declaration_of(port).label
        item = port.val.view if isinstance(port.val.view, Summary) else carried
        self.saving.save_as(self._window, name, item, self._runs.source(port))

    def _copy_formulas(self, port: NodeOutput, transform: ITransform) -> None:
        self._copying.copy_formulas(transform, self._runs.source(port))

    def _show(self, port: NodeOutput, carried: Any) -> None:
        node, save = node_of(port), self.saving.save_as
        outcome = self._runs.outcome(node)
        assert outcome and outcome.result
        view: QWidget
        if isinstance(report := outcome.result.view, Report):
            view = ReportView(report, lambda: save(view, node.name, report))
        elif isinstance(summary := outcome.result.view, Summary):
            source = outcome.result.source
            view = SummaryView("Save...", lambda: save(view, node.name, summary, source))
            view.show_summary(summary)
        elif isinstance(carried, pd.DataFrame):
            view = DatasetView(carried, self._runs.view_lane, lambda t: save(view, "Counts", t))
        else:
            view = transform_view(carried)
        title = f"{node.name} › {declaration_of(port).label}"
        viewer = Viewer(self._window, title, view, partial(self.visualize, port))
        self._viewed[viewer] = outcome.key
        viewer.finished.connect(lambda: self._viewed.pop(viewer, None))

    def _mark_outdated(self) -> None:
        for viewer, key in self._viewed.items():
            viewer.outdated.setVisible(not self._runs.is_current(key))

    def _tell_of_saving(self, message: str, window: Viewer) -> None:
        (window.say if window in self._viewed else self.said.emit)(message)

    def _with_result(self, port: NodeOutput, use: Callable[[Any], None]) -> None:
        """An output that is not there yet is computed first. No file is exported for that."""

        def ready() -> None:
            if (carried := self._runs.payload(port)) is not None:
                use(carried)

        self._runs.refresh()
        if not self._runs.has(node_of(port)):
            self.said.emit("That node is no longer in the flow.")
        elif self._runs.payload(port) is None:
            self._flows.run([node_of(port)], exports=False, then=ready)
        else:
            ready()
