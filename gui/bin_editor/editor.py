"""The editor's panel: it follows the selected node's parameters, and turns gestures into edits."""

import pandas as pd
from qtpy.QtCore import Signal
from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QSplitter, QStackedWidget, QWidget

from binstudio.core.base.errors import StudioError
from binstudio.core.columns.row_groups import GroupKey, group_title
from binstudio.core.report.wording import MEANINGS
from binstudio.nodes.node import StudioNode

from ..session.background import Latest
from ..session.document import Document
from ..session.runs import Runs
from ..widgets.basic import STRETCH, IconButton, column, label, row, tooltip
from .advice import Advice, Gesture, advice_for, advice_on
from .bins_view import BinsView
from .controls import AdviceBar, Stepper
from .edits import Edits
from .glance import Glance
from .overview import Overview
from .preview import Preview, Previewer


class BinEditor(QWidget):
    learnt = Signal(object, object)
    """With what Run would fail on, if anything, and what was detected about the target."""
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
        self._asked: tuple[object, ...] = ()
        self._trying: Gesture | None = None
        self._build(corner)
        self._connect()

    def _build(self, corner: QWidget) -> None:
        self.columns, self.groups = Stepper("Bins of", "column", 11), Stepper("in", "group", 5)
        self.overview, self.bins = Overview(self, self._runs), BinsView()
        bins = self.bins
        self.histogram, self.table, self.model = bins.histogram, bins.table, bins.model
        self.advice, self.message = AdviceBar(self._reset), AdviceBar(self._reset, centred=True)
        self.note = self.advice.text
        self.worth = label(role="quiet")
        self.worth.setToolTip(tooltip(MEANINGS["Information value"]))
        self.worth.setMinimumWidth(1)  # In a narrow window it gives way.
        self._save = IconButton("image-outline", "Save as a picture", bins.save_picture)
        left = (self.overview.switch, self.columns, self.groups)
        tools = row(*left, STRETCH, self.worth, bins.view_choice, self._save, corner)
        self._pages = QStackedWidget()
        self._pages.addWidget(bins)
        self._pages.addWidget(self.message)
        self._sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._sides.addWidget(self.overview.list)
        self._sides.addWidget(self._pages)
        self._sides.setStretchFactor(1, 1)
        self.setLayout(layout := column(tools, self._sides, self.advice, margin=8, spacing=4))
        layout.setStretch(1, 1)

    def _connect(self) -> None:
        self._runs.updated.connect(self.refresh)
        self.columns.chosen.connect(lambda: self.show_column(self.columns.box.currentText()))
        self.groups.chosen.connect(self._show_group)
        self.overview.list.chosen.connect(self.show_column)
        self.overview.edited.connect(self._edit)
        self.overview.laid_out.connect(self._share_width)
        self.overview.survey.found.connect(self._show_glance)
        self.bins.edited.connect(self._edit)
        self.bins.tried.connect(self._try)
        self.bins.refused.connect(self.refused)
        for bar in (self.advice, self.message):
            bar.taken.connect(self._take_offer)

    def show_node(self, node: StudioNode | None) -> None:
        if node is not self.node:
            self.node, self._wanted, self._group = node, None, ()
            self._let_go("")
            self.refresh()

    def show_column(self, name: str, group: GroupKey | None = None) -> None:
        self._wanted, self._group = name, self._group if group is None else group
        self.refresh()

    def set_enlarged(self, is_enlarged: bool) -> None:
        self.bins.set_enlarged(is_enlarged)
        self.overview.set_room(self.width(), is_enlarged)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.overview.set_room(self.width(), self.bins.is_enlarged)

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
                self.overview.survey.forget()
            self.overview.follow(values)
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
        self.preview = preview
        self.columns.offer(preview.columns, preview.name)
        self.groups.offer(preview.group_titles, group_title(preview.group))
        self.groups.setVisible(bool(preview.groups))
        self.overview.show_columns(preview, self.node.values)
        self._leave_unkept()
        self.bins.show_preview(preview)
        types_edges = Edits(self.node.values, preview).types_edges
        self.histogram.is_editable = preview.error is None or types_edges
        self._show_picture(preview.has_picture)
        self._advise(preview)
        self._tell_pane(preview)

    def _show_glance(self, glance: Glance) -> None:
        if (preview := self.preview) and (glance.error or glance.name == preview.name):
            self._advise(preview)
            if glance.error:
                self._tell_pane(preview)

    def _advise(self, preview: Preview) -> None:
        assert self.node
        edits, glance = (
            Edits(self.node.values, preview),
            self.overview.survey.glances.get(preview.name),
        )
        advice = advice_for(preview, edits, glance, self.overview.refusal(preview), self.bins.hint)
        (self.advice if preview.has_picture else self.message).show_advice(advice, edits.can_reset)
        self._show_worth(preview)

    def _tell_pane(self, preview: Preview) -> None:
        own = preview.error if preview.name in preview.columns else None
        self.learnt.emit(own or self.overview.refusal(preview), preview.detected)

    def _show_worth(self, preview: Preview) -> None:
        worth = preview.figures.information_value if preview.figures else None
        title = "IV" if preview.groups else "Information value"  # The groups take its room.
        text = "" if worth is None else f"{title} {worth:.3f}"
        if text and (unedited := self.overview.unedited(preview)):
            text += f" (the mode's: {unedited.measures.information_value:.3f})"
        self.worth.setText(text)

    def _share_width(self, for_the_list: int) -> None:
        self.columns.show_box(not for_the_list)
        self._sides.setSizes([for_the_list, self._sides.width() - for_the_list - 1])
        self._leave_unkept()

    def _leave_unkept(self) -> None:
        """Only the list has a place for a column that is not binned."""
        preview = self.preview
        if preview and preview.name not in preview.columns and self.overview.list.isHidden():
            self._wanted = None
            self.refresh()

    def _show_failure(self, error: StudioError) -> None:
        self._show_message(advice_on(error.message, error.remedy))
        self.learnt.emit(error, {})

    def _let_go(self, message: str) -> None:
        """Of the last dataset, which may be large."""
        self._job.cancel()
        self._asked, self._previewer, self._trying = (), None, None
        self._show_message(Advice(message))

    def _show_message(self, advice: Advice) -> None:
        self.preview = None
        self.bins.show_preview(None)
        self.overview.clear()
        self.columns.offer([], "")
        self.groups.hide()
        self.worth.clear()
        for bar in (self.advice, self.message):  # An old offer may hold on to the dataset.
            bar.show_advice(advice, can_reset=False)
        self._show_picture(False)

    def _show_picture(self, is_shown: bool) -> None:
        self._pages.setCurrentWidget(self.bins if is_shown else self.message)
        self._save.setVisible(is_shown)
        self.advice.setVisible(is_shown)

    def _edit(self, gesture: Gesture) -> None:
        if node := self.node:
            edits = Edits(node.values, self.preview or Preview([], ""))
            try:
                self._document.edit(node, gesture(edits))
            except StudioError as error:
                if self.preview:  # The gesture may have moved an edge already.
                    self._show(self.preview)
                self.refused.emit(error.message)
                return
            self._asked = ()  # Even if nothing changed, a drag may have shown other figures.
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
            return previewer.alone({**values, **changes}, preview.name, preview.group)

        def show(tried: Preview) -> None:
            latest, self._trying = self._trying, None
            if tried.figures:
                self.bins.show_figures(tried)
                self._show_worth(tried)
            if latest and latest is not gesture:
                self._try(latest)

        self.overview.survey.pause()
        self._job.submit(fit, show)

    def _reset(self) -> None:
        unedited = self.overview.unedited(self.preview) if self.preview else None
        self._take_offer(lambda edits: edits.reset(unedited))

    def _take_offer(self, gesture: Gesture) -> None:
        self.setFocus()  # The button is about to go, and Qt would hand the focus on to New.
        self._edit(gesture)
