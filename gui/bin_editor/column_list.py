"""Every column that could be binned, with what it is worth and a tick to keep it."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from qtpy.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent, QResizeEvent
from qtpy.QtWidgets import QWidget

from binstudio.core.base.words import counted, folded
from binstudio.core.report.wording import shown

from ..visualize.table_model import Index
from ..visualize.table_view import TableView
from ..widgets.basic import button, column, search_box, tooltip
from ..widgets.theme import colour, icon
from .bin_table import PLAIN, ROOT, Role, aligned
from .glance import Glance

NAME, WORTH, BINS, SHAPE, BLANKS, NOTE = range(6)

_HEADINGS = {
    "Column": "Tick those to keep.",
    "IV": "Information value.",
    "Bins": "How many bins it gets.",
    "Shape": "How the rate goes, from the lowest values to the highest.",
    "Blanks": "The share of rows that are blank.",
    "Note": "",
}
_SAMPLES = ("a tick and its name", "00.000", "Bins  ", "groups ", "100.0% ", "better with one turn")
_SCROLL_BAR, _GAP = 16, 6


class _Columns(QAbstractTableModel):
    ticked = Signal(str, bool)

    def __init__(self, parent: QObject, glances: Mapping[str, Glance]) -> None:
        super().__init__(parent)
        self._glances = glances
        self.names: list[str] = []
        self.kept: set[str] = set()
        self.edited: set[str] = set()

    def arrange(self, names: list[str], by: int, is_falling: bool) -> None:
        """Those with no figure yet come last, whichever way the rest go."""
        if by >= 0:
            keys = {name: folded(name) if by == NAME else self._value(name, by) for name in names}
            known = [name for name in names if keys[name] not in (None, "")]
            ranked = sorted(known, key=keys.__getitem__, reverse=is_falling)
            names = list(dict.fromkeys([*ranked, *names]))
        if names != self.names:
            self.beginResetModel()
            self.names = names
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        heading, tip = list(_HEADINGS.items())[section]
        if role == Role.TextAlignmentRole:
            return aligned(section in (WORTH, BINS, BLANKS))
        if role == Role.InitialSortOrderRole and section != NAME:
            return Qt.SortOrder.DescendingOrder.value
        return heading if role == Role.DisplayRole else tip if role == Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return PLAIN | Qt.ItemFlag.ItemIsUserCheckable if index.column() == NAME else PLAIN

    def data(self, index: Index, role: int = 0) -> Any:
        name, place = self.names[index.row()], index.column()
        if role == Role.DisplayRole:
            return self._text(name, place)
        if role == Role.TextAlignmentRole:
            return aligned(place in (WORTH, BINS, BLANKS))
        if role == Role.ForegroundRole and name not in self.kept:
            return colour("quiet")
        if role == Role.ToolTipRole:
            lines = (f"{h}: {t}" for at, h in enumerate(_HEADINGS) if (t := self._text(name, at)))
            return tooltip("\n".join(lines))
        if role == Role.CheckStateRole and place == NAME:
            return Qt.CheckState.Checked if name in self.kept else Qt.CheckState.Unchecked
        if role == Role.DecorationRole and place == NAME:
            glance = self._glances.get(name)
            if glance and (glance.error or glance.flag):
                return icon("alert", "bad" if glance.error else "warn")
            return icon("pencil") if folded(name) in self.edited else None
        return None

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        name = self.names[index.row()]
        self.ticked.emit(name, name not in self.kept)
        return True

    def _value(self, name: str, place: int) -> Any:
        found = self._glances.get(name) or Glance(name)
        edited = "edited" * (folded(name) in self.edited)
        if found.unedited_value is not None:
            edited += f"; the mode's IV is {found.unedited_value:.3f}"
        turn = "better with one turn" * (found.turn is not None)
        notes = [found.flag, edited, turn, found.error.message if found.error else ""]
        note = "; ".join(filter(None, notes))
        return (name, found.information_value, found.bins, found.shape, found.blanks, note)[place]

    def _text(self, name: str, place: int) -> str:
        value = self._value(name, place)
        if isinstance(value, float):
            return shown("Share" if place == BLANKS else "Information value", value)
        return "" if value is None else str(value)


class _Table(TableView):
    def least_widths(self) -> list[int]:
        return [self.fontMetrics().horizontalAdvance(text) + 14 for text in _SAMPLES]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """As many columns as fit. A row's tooltip has them all."""
        super().resizeEvent(event)
        widths, room = self.least_widths(), self.viewport().width()
        last = max(WORTH, sum(end <= room for end in accumulate(widths)) - 1)
        widths[NOTE if last == NOTE else NAME] += room - sum(widths[: last + 1])
        for place, width in enumerate(widths):
            self.setColumnHidden(place, place > last)
            self.setColumnWidth(place, width)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks the row, whichever of its cells was clicked."""
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.model().setData(self.currentIndex(), None)
        else:
            super().keyPressEvent(event)


class ColumnList(QWidget):
    chosen = Signal(str)
    rest_wanted = Signal()

    def __init__(self, glances: Mapping[str, Glance]) -> None:
        super().__init__()
        self._listed: list[str] = []
        self._current = ""
        self.model, self.table = _Columns(self, glances), _Table("Columns")
        self.search = search_box("Search the columns")
        self._rest = button("", self.rest_wanted.emit)
        self._rest.setToolTip("Bin the text and date columns too, but for likely identifiers")
        self._rest.setMinimumWidth(1)
        self.setLayout(layout := column(self.search, self.table, self._rest, spacing=4))
        layout.setContentsMargins(0, 0, _GAP, 0)
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self.model)
        table.verticalHeader().hide()
        table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        table.setEditTriggers(TableView.EditTrigger.NoEditTriggers)
        header.setMinimumSectionSize(0)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(self.arrange)
        table.selectionModel().currentRowChanged.connect(self._choose)
        self.search.textChanged.connect(self.arrange)
        self.search.returnPressed.connect(self._choose_first)

    def width_up_to(self, last: int) -> int:
        return sum(self.table.least_widths()[: last + 1]) + _SCROLL_BAR + _GAP

    def show_columns(
        self, listed: list[str], kept: list[str], edited: set[str], current: str, left_out: int
    ) -> None:
        self.model.kept, self.model.edited, self._current = set(kept), edited, current
        self._rest.setText(f"Add {counted(left_out, 'more column')}")
        self._rest.setVisible(left_out > 0)
        if listed != self._listed:
            self._listed = listed
            self.arrange()
        self._mark_current()
        self.repaint_rows()

    def repaint_rows(self) -> None:
        self.table.viewport().update()

    def arrange(self) -> None:
        header, sought = self.table.horizontalHeader(), folded(self.search.text())
        self.model.arrange(
            [name for name in self._listed if sought in folded(name)],
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        self._mark_current()

    def _mark_current(self) -> None:
        if self._current in self.model.names:
            at = self.model.names.index(self._current)
            if self.table.currentIndex().row() != at:
                self.table.setCurrentIndex(self.model.index(at, NAME))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and (name := self.model.names[index.row()]) != self._current:
            self._current = name
            self.chosen.emit(name)

    def _choose_first(self) -> None:
        self.table.setCurrentIndex(self.model.index(0, NAME))
        self.table.setFocus()
