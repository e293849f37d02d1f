"""A column's categories, bin by bin, to be searched, selected and dragged."""

from typing import Any

import numpy as np
import pandas as pd
from qtpy.QtCore import QObject, QPoint, Qt, Signal
from qtpy.QtGui import QDrag
from qtpy.QtWidgets import QHeaderView, QMenu, QWidget

from binstudio.core.binning.fitted.bins import Bin
from binstudio.core.columns.numbers import Array
from binstudio.core.report.wording import shown

from ..visualize.table_model import Index
from ..visualize.table_view import TableView
from ..widgets.basic import button, column, row, search_box, tooltip
from ..widgets.theme import colour
from .bin_menus import add_bins
from .bin_table import ROOT, Role, TakesCategories, aligned
from .figures import SHORT_HEADINGS
from .preview import Preview

HINT = "Drag categories onto a bin, or onto another category. Select several and press Group."

_BIN, _CATEGORY = range(2)


class _Categories(TakesCategories):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.bins: list[Bin] = []
        self.names: list[str] = []
        self._columns: dict[str, Array] = {}
        self._places = self._order = np.zeros(0, np.intp)
        self._search, self._sorted_by, self._is_falling = "", _BIN, False

    def show_categories(self, preview: Preview) -> None:
        assert preview.categories and preview.figures and preview.category_places is not None
        self.beginResetModel()
        self.names = preview.categories.names
        self.bins, self._places = preview.figures.binning.bins, preview.category_places
        self._columns = preview.categories.columns
        self._arrange()

    def search(self, text: str) -> None:
        self.beginResetModel()
        self._search = text.strip()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorted_by, self._is_falling = column, order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def name_at(self, row: int) -> str:
        return self.names[int(self._order[row])]

    def bin_at(self, row: int) -> Bin:
        return self.bins[int(self._places[self._order[row]])]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2 + len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            heading = ("Bin", "Category", *self._columns)[section]
            return SHORT_HEADINGS.get(heading, heading)
        return aligned(section > _CATEGORY) if role == Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = super().flags(index)
        is_in_group = plain & Qt.ItemFlag.ItemIsDropEnabled
        return plain | Qt.ItemFlag.ItemIsDragEnabled if is_in_group else plain

    def data(self, index: Index, role: int = 0) -> Any:
        at, place = index.row(), index.column()
        if role == Role.DisplayRole and place > _CATEGORY:
            heading, figures = list(self._columns.items())[place - 2]
            return shown(heading, figures[self._order[at]])
        if role == Role.DisplayRole:
            return self.name_at(at)[:200] if place else str(self.bin_at(at).number or "")
        if role == Role.ToolTipRole:
            return tooltip(self.name_at(at) if place else self.bin_at(at).title)
        if role == Role.BackgroundRole and (self.bin_at(at).number or 0) % 2:
            return colour("bar", 70) if place == _BIN else colour("stripe")
        return aligned(place > _CATEGORY) if role == Role.TextAlignmentRole else None

    def _arrange(self) -> None:
        order = np.arange(len(self.names))
        if self._search:
            texts = pd.Series(self.names, dtype="str")
            order = order[texts.str.contains(self._search, case=False, regex=False)]
        keys = [self._places, np.arange(len(self.names)), *self._columns.values()]
        if self._columns:
            key = keys[self._sorted_by if self._sorted_by < len(keys) else _BIN][order]
            commonest_first = -self._columns["Rows"][order]
            order = order[np.lexsort([commonest_first, -key if self._is_falling else key])]
        self._order = order
        self.endResetModel()


class _Table(TableView):
    def startDrag(self, actions: Qt.DropAction) -> None:
        """With no picture of the rows, which would hide the bin that they are dropped on."""
        drag = QDrag(self)
        drag.setMimeData(self.model().mimeData([]))
        drag.exec(actions)


class CategoryList(QWidget):
    moved = Signal(object, object)
    """With some categories, and the bin for them or None for a new one."""

    def __init__(self) -> None:
        super().__init__()
        self.model, self.table = _Categories(self), _Table("Categories")
        self.search = search_box("Search the categories", "Search")
        self.group = button("Group", lambda: self.move_selected(None))
        self.group.setToolTip("Give the selected categories a bin of their own")
        self.setLayout(layout := column(row(self.search, self.group), self.table, spacing=4))
        layout.setContentsMargins(0, 0, 6, 0)
        self.setFocusProxy(table := self.table)
        table.setModel(self.model)
        table.setAlternatingRowColors(False)
        table.verticalHeader().hide()
        table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        table.setDragDropMode(TableView.DragDropMode.DragDrop)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.horizontalHeader().setSortIndicator(_BIN, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        table.customContextMenuRequested.connect(self._show_menu)
        table.selectionModel().selectionChanged.connect(self._offer_group)
        self.model.modelReset.connect(self._offer_group)
        self.model.dropped_on.connect(self.move_selected, Qt.ConnectionType.QueuedConnection)
        self.search.textChanged.connect(self.model.search)
        self._offer_group()

    def show_categories(self, preview: Preview) -> None:
        assert preview.categories
        if preview.categories.names is not self.model.names:
            self.search.clear()
        scrolled = self.table.verticalScrollBar().value()
        self.model.show_categories(preview)
        self.table.verticalScrollBar().setValue(scrolled)
        header = self.table.horizontalHeader()
        for at in range(self.model.columnCount()):
            header.resizeSection(at, max(header.sectionSizeHint(at), 56 * bool(at)))
        header.setSectionResizeMode(_CATEGORY, QHeaderView.ResizeMode.Stretch)

    def move_selected(self, into: Bin | None) -> None:
        ranges = list(self.table.selectionModel().selection())  # type: ignore[call-overload]
        rows = sorted({at for each in ranges for at in range(each.top(), each.bottom() + 1)})
        moving = [
            at for at in rows if (b := self.model.bin_at(at)).part is not None and b is not into
        ]
        if moving:
            self.moved.emit(list(map(self.model.name_at, moving)), into)

    def _offer_group(self) -> None:
        self.group.setEnabled(self.table.selectionModel().hasSelection())

    def _show_menu(self, point: QPoint) -> None:
        if self.group.isEnabled():
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Group in a New Bin", lambda: self.move_selected(None))
            groups = [b for b in self.model.bins if b.part is not None and b.number is not None]
            add_bins(menu.addMenu("Move To"), groups, self.move_selected)
            menu.addActions(self.table.actions())
            menu.popup(self.table.viewport().mapToGlobal(point))
