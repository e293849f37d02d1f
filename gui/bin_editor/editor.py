"""The editor's panel: it follows the selected node's parameters, and turns gestures into edits."""

import pandas as pd
from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QSplitter, QStackedLayout, QWidget

from binstudio.core.base.decimals import Number
from binstudio.core.base.errors import StudioError
from binstudio.core.charts.axis import Axis
from binstudio.core.report.wording import MEANINGS
from binstudio.core.settings.parameters import Values
from binstudio.core.settings.typed_numbers import read_number
from binstudio.nodes.node import StudioNode

from ..session.background import Latest
from ..session.document import Document
from ..session.runs import Runs
from ..visualize.picture import save_picture
from ..visualize.table_view import TableView
from ..widgets.basic import (
    STRETCH,
    Choice,
    IconButton,
    button,
    column,
    holding,
    label,
    row,
    tooltip,
)
from . import edits
from .bin_table import EDGE, RANGE, BinTable
from .histogram import HINT, Histogram
from .preview import Preview, Previewer, Profile, Tally, names_of

_SCALES = ["Whole range", "Trim the tails", "Log scale"]
_TAIL = 0.01
_ROWS_MEASURED = 14
_EDITED = "Edited by hand: the settings no longer set this column's edges until you press Reset."


class BinEditor(QWidget):
    learnt = Signal(object, object)
    """With what Run would fail on, if anything, and what was detected about the target."""
    refused = Signal(str)

    def __init__(self, document: Document, runs: Runs, corner: QWidget) -> None:
        super().__init__()
        self._document, self._runs = document, runs
        self.node: StudioNode | None = None
        self.preview: Preview | None = None
        self._previewer, self._job = Previewer(), Latest(runs.view_lane, self._show_failure)
        self._wanted: str | None = None
        self._asked: tuple[object, ...] = ()
        self._build(corner)
        runs.updated.connect(self.refresh)

    def _build(self, corner: QWidget) -> None:
        self.columns, self.scale = Choice("Column shown", 16), Choice("Axis", 11)
        self.scale.offer(_SCALES, 0)
        self.histogram, self.model, self.table = Histogram(), BinTable(self), TableView("Bins")
        self.table.setModel(self.model)
        self.table.setEditTriggers(
            TableView.EditTrigger.DoubleClicked
            | TableView.EditTrigger.SelectedClicked
            | TableView.EditTrigger.AnyKeyPressed
            | TableView.EditTrigger.EditKeyPressed
        )
        self.note, self.message = label(HINT, "quiet", wrap=True), label(role="quiet", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.reset = button("Reset", self._reset)
        self.next = IconButton("chevron-right", "Next column", lambda: self._step(1))
        self._place, self.worth = label(role="quiet"), label(role="quiet")
        self.worth.setToolTip(tooltip(MEANINGS["Information value"]))
        self.worth.setMinimumWidth(1)  # In a narrow window it gives way.
        tools = row(
            label("Bins of", "strong"),
            self.columns,
            IconButton("chevron-left", "Previous column", lambda: self._step(-1)),
            self.next,
            self._place,
            STRETCH,
            self.worth,
            self.scale,
            IconButton("image-outline", "Save as a picture", lambda: save_picture(self.histogram)),
            corner,
        )
        self.halves = QSplitter()
        self.halves.addWidget(self.histogram)
        self.halves.addWidget(self.table)
        self.halves.setChildrenCollapsible(False)
        self.halves.setHandleWidth(1)
        self.halves.setStretchFactor(0, 1)
        self._pages = QStackedLayout()
        foot = row(self.note, self.reset)
        foot.setStretch(0, 1)
        body = column(self.halves, foot, spacing=4)
        body.setStretch(0, 1)
        self._pages.addWidget(holding(body))
        self._pages.addWidget(self.message)
        self.setLayout(column(tools, self._pages, margin=8, spacing=4))
        self.columns.activated.connect(lambda: self._step(0))
        self.scale.activated.connect(self._rescale)
        self.model.edge_typed.connect(self._type_edge)
        self.model.name_typed.connect(self._type_name)
        self.histogram.dragged.connect(self._show_edges)
        self.histogram.edited.connect(self._set_edges)
        self.histogram.typing_wanted.connect(self._start_typing)

    def show_node(self, node: StudioNode | None) -> None:
        if node is not self.node:
            self._job.cancel()
            self.node, self._asked, self._wanted = node, (), None
            self._previewer = Previewer()  # The old one holds on to the last node's data.
            self._show_message("")
            self.refresh()

    def stack_halves(self, stacked: bool) -> None:
        self.halves.setOrientation(
            Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal
        )
        self.halves.setStretchFactor(1, stacked)
        self.halves.setSizes([1300, 1000])
        self._size_columns()

    def refresh(self) -> None:
        if (node := self.node) is None:
            return
        dataset, values, wanted = self._runs.payload(node.inputs[0]), node.values, self._wanted
        if not isinstance(dataset, pd.DataFrame):
            self._job.cancel()
            self._asked, self._previewer = (), Previewer()
            waiting = (
                "Reading the data..."
                if self._runs.is_busy
                else "A node before this one has not finished."
            )
            self._show_message(
                "Wire a dataset to this node to see its bins." if node.setup_faults() else waiting
            )
            self.learnt.emit(None, {})
        elif [*map(id, self._asked)] != [id(dataset), id(values), id(wanted)]:
            self._asked, previewer = (dataset, values, wanted), self._previewer
            self._job.submit(lambda: previewer.preview(dataset, values, wanted), self._show)

    def _show(self, preview: Preview) -> None:
        if self.histogram.is_dragging:
            return
        old, self.preview, plot = self.preview, preview, self.histogram
        at = preview.columns.index(preview.profile.name)
        self.columns.offer(preview.columns, at)
        self._place.setText(
            f"{at + 1} of {len(preview.columns):,}" if len(preview.columns) > 1 else ""
        )
        plot.profile = preview.profile
        if old is None or old.profile is not preview.profile:
            plot.chosen = plot.hovered = None
            self.scale.setCurrentIndex(_readable_scale(preview.profile))
            self._rescale()
        elif plot.chosen is not None and plot.chosen >= len(preview.edges):
            plot.chosen = None
        self._show_edges(preview.edges, preview.tally)
        text, role = _note_for(preview)
        self.note.setText(text)
        self.note.setProperty("role", role)
        self.note.style().polish(self.note)
        self.reset.setVisible(preview.is_edited)
        self._pages.setCurrentIndex(0)
        self._size_columns()
        self.learnt.emit(preview.error, preview.detected)

    def _show_failure(self, error: StudioError) -> None:
        self._show_message(error.message[:600])
        self.learnt.emit(error, {})

    def _show_message(self, text: str) -> None:
        self.preview = self.histogram.profile = None
        self.columns.offer([], -1)
        self._place.clear()
        self.worth.clear()
        self.message.setText(text)
        self._pages.setCurrentIndex(1)

    def _show_edges(self, edges: list[Number], tally: Tally | None = None) -> None:
        if preview := self.preview:
            plot = self.histogram
            plot.edges, plot.tally = edges, tally or preview.profile.tally(edges)
            worth = plot.tally.information_value
            self.worth.setText("" if worth is None else f"Information value {worth:.3f}")
            plot.update()
            self.model.show_bins(preview.profile, edges, plot.tally, preview.names or [])

    def _set_edges(self, old: list[Number], edges: list[Number]) -> None:
        if self.node and self.preview and edges != old:
            self._show_edges(edges)
            self._edit(edits.with_edges(self.node.values, self.preview, old, edges))

    def _type_edge(self, at: int, text: str) -> None:
        old = self.histogram.edges
        try:
            typed = [read_number(text)] if text.strip() else []
        except StudioError as error:
            self.refused.emit(error.message)
            return
        self._set_edges(old, sorted({*old[:at], *typed, *old[at + 1 :]}))

    def _type_name(self, at: int, text: str) -> None:
        if self.node and (preview := self.preview):
            # From the node: the preview may not yet have the name that was typed just before.
            given = names_of(self.node.values, preview.profile.name) or []
            ranges = preview.tally.labels[: len(preview.edges) + 1]
            names = [*given, *ranges[len(given) :]][: len(ranges)]
            names[at] = text.strip() or ranges[at]
            if len(set(names)) < len(names):
                self.refused.emit("Another bin has that name already.")
            else:
                self._edit(edits.with_names(self.node.values, preview, names))

    def _reset(self) -> None:
        if self.node and self.preview:
            self._edit(edits.without_edits(self.node.values, self.preview))

    def _edit(self, changes: Values) -> None:
        assert self.node
        self._document.edit(self.node, changes)

    def _start_typing(self, at: int) -> None:
        self.table.setCurrentIndex(self.model.index(at, EDGE))
        self.table.edit(self.table.currentIndex())

    def _step(self, by: int) -> None:
        if self.columns.count():
            self._wanted = self.columns.itemText(
                (self.columns.currentIndex() + by) % self.columns.count()
            )
            self.refresh()

    def _rescale(self) -> None:
        if preview := self.preview:
            self.histogram.axis = _axis(preview.profile, preview.edges, self.scale.currentIndex())
            self.histogram.update()

    def _size_columns(self) -> None:
        """The table takes the width that it needs, and the histogram gets the rest."""
        model, measure = self.model, self.fontMetrics().horizontalAdvance
        stacked = self.halves.orientation() == Qt.Orientation.Vertical
        rows, needed = range(min(_ROWS_MEASURED, model.rowCount())), 0
        for at in range(model.columnCount()):
            texts = [
                model.headerData(at, Qt.Orientation.Horizontal),
                *(model.index(r, at).data() for r in rows),
            ]
            width = min(max(map(measure, texts)), 240) + (48 if stacked else 15)
            self.table.setColumnWidth(at, width)
            needed += width
        needed += measure(str(model.rowCount())) + 32
        if not stacked:
            # Short of room, the range gives way: the Edge column has its number too.
            excess = max(0, needed - int(self.width() * 0.58))
            self.table.setColumnWidth(RANGE, max(70, self.table.columnWidth(RANGE) - excess))
            needed -= excess
            self.halves.setSizes([self.width() - 17 - needed, needed])


def _note_for(preview: Preview) -> tuple[str, str]:
    """What to say under the histogram, and in which of the theme's roles."""
    if preview.error:
        return preview.error.message, "bad"
    if preview.is_edited:
        return _EDITED, "strong"
    return next(iter(preview.notices), HINT), "quiet"


def _readable_scale(profile: Profile) -> int:
    """The whole range, unless that would squeeze most of the rows into a sliver."""
    whole, trimmed, middle = (
        profile.quantile(1 - t) / 2 - profile.quantile(t) / 2 for t in (0, _TAIL, 0.25)
    )
    return 2 if middle < trimmed / 16 or (whole and not trimmed) else int(trimmed < whole * 0.7)


def _axis(profile: Profile, edges: list[Number], scale: int) -> Axis:
    tail = _TAIL if scale == 1 else 0
    ends = [profile.quantile(tail), profile.quantile(1 - tail), *([] if tail else edges)]
    sizes = sorted(size for step in range(201) if (size := abs(profile.quantile(step / 200))))
    knee = float(sizes[len(sizes) // 20]) if sizes else 1.0
    return Axis.around(min(ends), max(ends), knee if scale == 2 else None)
