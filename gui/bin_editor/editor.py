"""The editor's panel: it follows the selected node's parameters, and turns gestures into edits."""

import pandas as pd
from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QStackedLayout, QWidget

from binstudio.core.base.errors import Remedy, StudioError
from binstudio.core.columns.row_groups import GroupKey, group_title
from binstudio.core.report.wording import MEANINGS
from binstudio.nodes.node import StudioNode

from ..session.background import Latest
from ..session.document import Document
from ..session.runs import Runs
from ..widgets.basic import STRETCH, IconButton, column, holding, label, row, tooltip
from .advice import Advice, advice_for
from .bins_view import BinsView, Gesture
from .controls import AdviceBar, Stepper
from .edits import Edits
from .preview import Preview, Previewer


class BinEditor(QWidget):
    learnt = Signal(object, object)
    """With what Run would fail on, if anything, and what was detected about the columns."""
    column_shown = Signal(str)
    refused = Signal(str)

    def __init__(self, document: Document, runs: Runs, corner: QWidget) -> None:
        super().__init__()
        self._document, self._runs = document, runs
        self.node: StudioNode | None = None
        self.preview: Preview | None = None
        self._previewer: Previewer | None = None
        self._job = Latest(runs.view_lane, self._show_failure)
        self._wanted: str | None = None
        self._group: GroupKey = ()
        self._group_titles: list[str] = []
        self._asked: tuple[object, ...] = ()
        self._trying: Gesture | None = None
        self._build(corner)
        runs.updated.connect(self.refresh)

    def _build(self, corner: QWidget) -> None:
        self.columns, self.groups = Stepper("Bins of", "column"), Stepper("in", "group")
        self.bins = bins = BinsView()
        self.histogram, self.table, self.model = bins.histogram, bins.table, bins.model
        self.advice, self.message = AdviceBar(self._reset), AdviceBar(self._reset, centred=True)
        self.note = self.advice.text
        self.worth = label(role="quiet")
        self.worth.setToolTip(tooltip(MEANINGS["Information value"]))
        self.worth.setMinimumWidth(1)  # In a narrow window it gives way.
        self._save = IconButton("image-outline", "Save as a picture", bins.save_picture)
        tools = row(
            self.columns, self.groups, STRETCH, self.worth, bins.view_choice, self._save, corner
        )
        body = column(bins, self.advice, spacing=4)
        body.setStretch(0, 1)
        self._pages = QStackedLayout()
        self._pages.addWidget(holding(body))
        self._pages.addWidget(self.message)
        self.setLayout(column(tools, self._pages, margin=8, spacing=4))
        self.columns.chosen.connect(lambda: self.show_column(self.columns.box.currentText()))
        self.groups.chosen.connect(self._show_group)
        bins.edited.connect(self._edit)
        bins.tried.connect(self._try)
        bins.refused.connect(self.refused)
        for bar in (self.advice, self.message):
            bar.taken.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def show_node(self, node: StudioNode | None) -> None:
        if node is not self.node:
            self.node, self._wanted, self._group = node, None, ()
            self._let_go("")
            self.refresh()

    def show_column(self, name: str) -> None:
        self._wanted = name
        self.refresh()

    def stack_halves(self, stacked: bool) -> None:
        self.bins.stack(stacked)

    def refresh(self) -> None:
        if (node := self.node) is None:
            return
        dataset = self._runs.payload(node.inputs[0])
        values, wanted, group = node.values, self._wanted, self._group
        if not isinstance(dataset, pd.DataFrame):
            if node.setup_faults():
                self._let_go("Wire a dataset to this node to see its bins.")
            elif self._runs.is_busy:
                self._let_go("Reading the data...")
            else:
                self._let_go("A node before this one has not finished.")
            self.learnt.emit(None, {})
        elif [*map(id, self._asked)] != [*map(id, (dataset, values, wanted, group))]:
            self._asked, self._trying = (dataset, values, wanted, group), None
            if self._previewer is None or self._previewer.dataset is not dataset:
                self._previewer = Previewer(dataset)
            previewer = self._previewer
            self._job.submit(lambda: previewer.preview(values, wanted, group), self._show)

    def _show_group(self, at: int) -> None:
        if self.preview:
            self._group = self.preview.groups[at]
            self.refresh()

    def _show(self, preview: Preview) -> None:
        if self.histogram.is_dragging:
            return
        assert self.node
        old, self.preview = self.preview, preview
        self.columns.offer(preview.columns, preview.name)
        if not old or old.groups != preview.groups:
            self._group_titles = list(map(group_title, preview.groups))
        self.groups.offer(self._group_titles, group_title(preview.group))
        self.groups.setVisible(bool(preview.groups))
        self.bins.show_preview(preview)
        edits = Edits(self.node.values, preview)
        self.histogram.is_editable = preview.error is None or edits.types_edges
        self._show_worth(preview)
        has_picture = bool(preview.figures or preview.spread)
        bar = self.advice if has_picture else self.message
        bar.show_advice(advice_for(preview, edits, self.bins.hint), edits.can_reset)
        self._pages.setCurrentIndex(not has_picture)
        self._save.setVisible(has_picture)
        if not old or old.name != preview.name:
            self.column_shown.emit(preview.name)
        self.learnt.emit(preview.error, preview.detected)

    def _show_worth(self, preview: Preview) -> None:
        worth = preview.figures.information_value if preview.figures else None
        self.worth.setText("" if worth is None else f"Information value {worth:.3f}")

    def _show_failure(self, error: StudioError) -> None:
        self._show_message(Advice(error.message, remedy=error.remedy))
        self.learnt.emit(error, {})

    def _let_go(self, message: str) -> None:
        """Of the last dataset, which may be large."""
        self._job.cancel()
        self._asked, self._previewer, self._trying = (), None, None
        self._show_message(Advice(message))

    def _show_message(self, advice: Advice) -> None:
        had_column, self.preview = self.preview is not None, None
        self.bins.show_preview(None)
        self.columns.offer([], "")
        self.groups.hide()
        self._save.hide()
        self.worth.clear()
        self.message.show_advice(advice, can_reset=False)
        self._pages.setCurrentIndex(1)
        if had_column:
            self.column_shown.emit("")

    def _edit(self, gesture: Gesture) -> None:
        if (node := self.node) and (preview := self.preview):
            try:
                self._document.edit(node, gesture(Edits(node.values, preview)))
            except StudioError as error:
                self.refused.emit(error.message)
            self._asked = ()  # Even if nothing changed, the gesture may have moved an edge.
            self.refresh()

    def _try(self, gesture: Gesture) -> None:
        """One fit at a time, so that the figures keep up with a drag as well as they can."""
        is_waiting, self._trying = self._trying is not None, gesture
        node, preview, previewer = self.node, self.preview, self._previewer
        if is_waiting or not (node and preview and previewer):
            return
        values = node.values

        def fit() -> Preview:
            changes = gesture(Edits(values, preview))
            return previewer.preview({**values, **changes}, preview.name, preview.group)

        def show(tried: Preview) -> None:
            latest, self._trying = self._trying, None
            if tried.figures:
                self.bins.show_figures(tried)
                self._show_worth(tried)
            if latest and latest is not gesture:
                self._try(latest)

        self._job.submit(fit, show)

    def _reset(self) -> None:
        self._edit(lambda edits: edits.reset(None))

    def _take(self, remedy: Remedy) -> None:
        self._edit(lambda _: remedy.changes)
