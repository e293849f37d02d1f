"""The page that shows an Import Data node's raw rows, and turns clicks into its settings."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from qtpy.QtCore import QModelIndex, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QWidget

from binstudio.core.base.errors import StudioError
from binstudio.core.settings.parameters import Values
from binstudio.core.tables.options import ROW_FIELDS
from binstudio.core.tables.raw_rows import RawRows, RowPart
from binstudio.nodes.node import Outcome, StudioNode

from ..session.background import Latest
from ..session.document import Document
from ..session.runs import Runs
from ..visualize.table_view import TableView
from ..widgets.basic import button, column, label, row
from .model import REMARK, RowsModel

_HOW = "Click Header, Data or Skip beside a row. The file is not changed."
_CHOICE_WIDTH, _REMARK_WIDTH, _MOST_WIDTH, _ROWS_MEASURED = 58, 170, 240, 20


class _RowsTable(TableView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class FileRowsView(QWidget):
    def __init__(self, document: Document, runs: Runs, close: Callable[[], object]) -> None:
        super().__init__()
        self._document, self._runs = document, runs
        self.node: StudioNode | None = None
        self._rows: RawRows | None = None
        """None while they are behind the node's settings."""
        self._key: bytes | None = None
        self._clicks = deque[tuple[int, RowPart]]()
        self._work = Latest(runs.view_lane, self._fail)
        self.model, self.table = RowsModel(self), _RowsTable("The file's rows")
        self.table.setModel(self.model)
        self.table.setAlternatingRowColors(False)
        self.table.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.clicked.connect(self._on_click)
        self.note, self._reset = (
            label(role="quiet", wrap=True),
            button("Detect Again", self._detect),
        )
        top = row(label("The file's rows", "strong"), self.note, self._reset, button("Done", close))
        top.setStretch(1, 1)
        self.setLayout(column(top, self.table, margin=8, spacing=4))

    def show_node(self, node: StudioNode | None) -> None:
        self.node, self._key, self._rows = node, None, None
        self._clicks.clear()
        self._work.cancel()
        self.model.show_rows([])
        self.note.setText("Reading...")

    def refresh(self) -> None:
        """The old rows stay in view until the new ones are ready."""
        node = self.node
        assert node
        self._reset.setVisible(
            any(node.values.get(name) not in (None, False) for name in ROW_FIELDS)
        )
        outcome = self._runs.outcome(node)
        if (key := outcome.key if outcome else None) != self._key:
            self._key, self._rows = key, None
            self._work.cancel()
            if outcome:
                self._work.submit(partial(_raw_rows, node, node.values, outcome), self._show)

    def _show(self, rows: RawRows | None) -> None:
        self._rows = rows
        self.note.setText(_HOW if rows else "This kind of file says by itself which rows are data.")
        bar, current = self.table.verticalScrollBar(), self.table.currentIndex()
        place, is_first = bar.value(), not self.model.lines
        self.model.show_rows(rows.rows if rows else [])
        self.table.setCurrentIndex(self.model.index(current.row(), current.column()))
        self.table.updateGeometries()
        bar.setValue(place)
        if is_first:
            self._fit_columns()
            doubted = self.model.index(self.model.first_in_doubt(), 0)
            self.table.scrollTo(doubted, TableView.ScrollHint.PositionAtBottom)
        self._take_click()

    def _fit_columns(self) -> None:
        for at in range(self.model.columnCount()):
            if at > REMARK:
                width = min(_MOST_WIDTH, max(_CHOICE_WIDTH, self.table.sizeHintForColumn(at) + 12))
            else:
                width = _REMARK_WIDTH if at == REMARK else _CHOICE_WIDTH
            self.table.setColumnWidth(at, width)

    def _fail(self, error: StudioError) -> None:
        self._clicks.clear()
        self.model.show_rows([])
        self.note.setText(error.message)

    def _on_click(self, index: QModelIndex) -> None:
        if choice := self.model.choice_at(index):
            self._clicks.append((choice[0].number, choice[1]))
            self._take_click()

    def _take_click(self) -> None:
        """One at a time, for each is judged by the settings that the one before it made."""
        while self._clicks and (rows := self._rows):
            number, part = self._clicks.popleft()
            if any(each.number == number for each in rows.rows):
                self._rows = None
                self._work.submit(partial(rows.pointed, number, part), partial(self._edit, rows))

    def _edit(self, rows: RawRows, changes: dict[str, Any]) -> None:
        assert self.node
        before = self.node.values
        self._document.edit(self.node, changes)
        if self.node.values is before:
            self._show(rows)

    def _detect(self) -> None:
        assert self.node
        declared = self.node.settings_type.declared()
        self._document.edit(
            self.node, {p.name: p.default for p in declared if p.name in ROW_FIELDS}
        )


def _raw_rows(node: StudioNode, values: Values, outcome: Outcome) -> RawRows | None:
    settings: Any = node.settings_type.read(values)
    if outcome.result and outcome.result.source:
        return RawRows(outcome.result.source.layout, settings)
    return RawRows.of(settings.path, settings)
