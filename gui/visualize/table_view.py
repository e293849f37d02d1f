"""The table view that every screen uses, with copying to a spreadsheet."""

import pandas as pd
from qtpy.QtCore import QLocale, Qt, QTimer
from qtpy.QtGui import QFontMetrics, QKeyEvent, QKeySequence
from qtpy.QtWidgets import (
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from binstudio.core.base import limits
from binstudio.core.tables.options import WriteOptions
from binstudio.core.tables.text.csv_writer import as_tabbed_text

from ..widgets.basic import action
from .table_model import Index, TableModel

_MOST_CELLS_COPIED = 2_000_000
_NAMES_MEASURED, _COLUMNS_MEASURED, _ROWS_MEASURED = 1000, 16, 12
_USUAL_WIDTH = 130
_FONT = Qt.ItemDataRole.FontRole


class _Cells(QStyledItemDelegate):
    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Figures that follow from the last edit must not wipe out the next one, half typed."""
        if not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)


class TableView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_Cells(self))
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # Asking whether a whole column is selected would walk through millions of rows.
            header.setHighlightSections(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, "Copy", self.copy)
        action(self, "Copy with Column Names", lambda: self.copy(with_names=True))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self._move_down()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QStyledItemDelegate.EndEditHint.SubmitModelCache:  # That is, by Enter.
            self._move_down()

    def show_table(self, model: TableModel) -> None:
        old, metrics = self.model(), self.fontMetrics()
        self.setModel(model)
        if old:
            old.deleteLater()
        self.verticalHeader().setFixedWidth(metrics.horizontalAdvance(f"{model.rowCount():,}") + 18)
        self.horizontalHeader().setDefaultSectionSize(_USUAL_WIDTH)
        for at in range(min(_NAMES_MEASURED, model.columnCount())):
            rows = range(min(_ROWS_MEASURED, model.rowCount()) if at < _COLUMNS_MEASURED else 0)
            heading = model.names[at]  # A whole heading may take a look at the column.
            if at < _COLUMNS_MEASURED:
                heading = model.headerData(
                    at, Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole
                )
            texts = [*heading.split("\n"), *(model.data(model.index(row, at)) for row in rows)]
            needed = max(map(metrics.horizontalAdvance, texts)) + 24
            # A total is in bold, and the widest of all.
            if rows and (font := (last := model.index(model.rowCount() - 1, at)).data(_FONT)):
                needed = max(needed, QFontMetrics(font).horizontalAdvance(last.data()) + 24)
            if rows or needed > _USUAL_WIDTH:
                self.setColumnWidth(at, min(260, max(84, needed)))

    def scroll_to_column(self, place: int) -> None:
        def scroll() -> None:
            self.horizontalScrollBar().setValue(self.horizontalHeader().sectionPosition(place))

        QTimer.singleShot(0, self, scroll)  # Once the scroll bar knows its range.

    def copy(self, with_names: bool = False) -> None:
        """Through the CSV writer, so that text pasted into a spreadsheet stays text."""
        model, ranges = self.model(), list(self.selectionModel().selection())  # type: ignore[call-overload]
        if not ranges:
            return
        rows = range(min(r.top() for r in ranges), max(r.bottom() for r in ranges) + 1)
        places = range(min(r.left() for r in ranges), max(r.right() for r in ranges) + 1)
        limits.check(len(rows) * len(places), _MOST_CELLS_COPIED, "That would copy", "cells")
        if isinstance(model, TableModel):
            cells = model.table.iloc[model.rows(rows.start, rows.stop), places.start : places.stop]
        else:
            names = [model.headerData(at, Qt.Orientation.Horizontal) for at in places]
            cells = pd.DataFrame(
                [[model.index(r, at).data() for at in places] for r in rows], columns=names
            )
        options = WriteOptions(decimal="," if QLocale.system().decimalPoint() == "," else ".")
        QApplication.clipboard().setText(as_tabbed_text(cells, options, with_names))

    def _move_down(self) -> None:
        below = self.moveCursor(self.CursorAction.MoveDown, Qt.KeyboardModifier.NoModifier)
        self.setCurrentIndex(below)
