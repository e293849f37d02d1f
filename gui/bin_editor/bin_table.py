"""Each bin's figures, with its upper edge and its name open to typing."""

from typing import Any

import numpy as np
from qtpy.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from binstudio.core.base.decimals import Number, written
from binstudio.core.charts.axis import brief
from binstudio.core.report.wording import shown

from ..widgets.basic import tooltip
from ..widgets.theme import colour
from .preview import Profile, Tally

Index = QModelIndex | QPersistentModelIndex
RANGE, EDGE, NAME, ROWS, SHARE, RATE = range(6)
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class BinTable(QAbstractTableModel):
    edge_typed = Signal(int, str)
    name_typed = Signal(int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tally = Tally([], np.zeros(0), None)
        self._edges: list[Number] = []
        self._names: list[str] = []
        self._rows, self._rate_name = 1, ""

    def show_bins(
        self, profile: Profile, edges: list[Number], tally: Tally, names: list[str]
    ) -> None:
        reshaped = (len(tally.labels), profile.rate_name) != (self.rowCount(), self._rate_name)
        if reshaped:
            self.beginResetModel()
        self._tally, self._edges, self._names = tally, edges, names
        self._rows, self._rate_name = profile.rows, profile.rate_name
        if reshaped:
            self.endResetModel()
        else:
            self.dataChanged.emit(
                self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
            )

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._tally.labels)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return RATE + bool(self._rate_name)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_blanks = section == self.rowCount() - 1
            return ("" if is_blanks else section + 1) if role == _Role.DisplayRole else None
        if role == _Role.DisplayRole:
            return ("Range", "Edge", "Name", "Rows", "Share", self._rate_name)[section]
        if role == _Role.ForegroundRole and section == RATE:
            return colour("line")
        return _alignment(section) if role == _Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return plain | Qt.ItemFlag.ItemIsEditable if self._is_editable(index) else plain

    def data(self, index: Index, role: int = 0) -> Any:
        if role == _Role.DisplayRole:
            return self._text(index.row(), index.column())
        if role == _Role.TextAlignmentRole:
            return _alignment(index.column())
        if role == _Role.ForegroundRole:
            return colour("accent") if self._is_editable(index) else None
        if role == _Role.EditRole and self._is_editable(index):
            at = index.row()
            return written(self._edges[at]) if index.column() == EDGE else self._name(at)
        if role == _Role.ToolTipRole:
            return tooltip(
                "Click and type to change it." if self._is_editable(index) else self.data(index)
            )
        return None

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        if value != self.data(index, _Role.EditRole):
            (self.edge_typed if index.column() == EDGE else self.name_typed).emit(
                index.row(), value
            )
        return True

    def _is_editable(self, index: Index) -> bool:
        return index.column() in (EDGE, NAME) and index.row() < len(self._edges) + (
            index.column() == NAME
        )

    def _name(self, at: int) -> str:
        return self._names[at] if at < len(self._names) else ""

    def _text(self, at: int, column: int) -> str:
        tally = self._tally
        if column == EDGE:
            return brief(self._edges[at]) if at < len(self._edges) else ""
        if column == NAME:
            return (self._name(at) or "…") if at <= len(self._edges) else ""
        if column == RATE and tally.rates is not None:
            return shown(self._rate_name, float(tally.rates[at]))
        if column == SHARE:
            return shown("Share", tally.counts[at] / self._rows)
        return f"{tally.counts[at]:,}" if column == ROWS else tally.labels[at]


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column in (RANGE, NAME) else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter
