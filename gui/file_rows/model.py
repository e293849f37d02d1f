"""Raw rows as a Qt model: a choice of three parts, the reason for it, and then the row's cells."""

from collections.abc import Sequence
from typing import Any

from qtpy.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from qtpy.QtGui import QFont

from binstudio.core.base.words import counted
from binstudio.core.tables.raw_rows import RawRow, RowPart
from binstudio.core.tables.workbook.area import column_letters

from ..visualize.table_model import Index
from ..widgets import theme
from ..widgets.basic import tooltip

CHOICES = {"Header": RowPart.HEADER, "Data": RowPart.DATA, "Skip": RowPart.SKIPPED}
REMARK = len(CHOICES)

_ROOT, _Role = QModelIndex(), Qt.ItemDataRole
_HEADINGS, _PARTS = [*CHOICES, "Why"], list(CHOICES.values())
_LONGEST_CELL = 300
_TINTS = {RowPart.HEADER: "tint", RowPart.SKIPPED: "canvas", RowPart.DATA: "warn_tint"}
_CHOSEN, _NOT_CHOSEN = ("radiobox-marked", "accent"), ("radiobox-blank", "wire")


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lines: list[RawRow | int] = []
        """A number stands for so many rows that are not shown."""
        self._width = 0

    def show_rows(self, rows: Sequence[RawRow]) -> None:
        self.beginResetModel()
        self.lines = []
        for at, row in enumerate(rows):
            left_out = row.number - rows[at - 1].number - 1 if at else 0
            self.lines += [left_out, row] if left_out else [row]
        self._width = max((len(row.cells) for row in rows), default=0)
        self.endResetModel()

    def choice_at(self, index: Index) -> tuple[RawRow, RowPart] | None:
        if index.isValid() and index.column() < REMARK:
            line = self.lines[index.row()]
            return (line, _PARTS[index.column()]) if isinstance(line, RawRow) else None
        return None

    def first_in_doubt(self) -> int:
        """Or else the top."""
        for at, line in enumerate(self.lines):
            if isinstance(line, RawRow) and line.part is RowPart.DATA and line.remark:
                return at
        return 0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS) + self._width

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            place = section - len(_HEADINGS)
            return _HEADINGS[section] if place < 0 else column_letters(place)
        line = self.lines[section] if 0 <= section < len(self.lines) else 0
        return f"{line.number:,}" if isinstance(line, RawRow) else "⋮"

    def data(self, index: Index, role: int = 0) -> Any:
        line, column = self.lines[index.row()], index.column()
        if isinstance(line, int):
            is_said = role == _Role.DisplayRole and column == REMARK
            return counted(line, "more row") if is_said else None
        is_cell, is_skipped = column > REMARK, line.part is RowPart.SKIPPED
        is_chosen = column < REMARK and _PARTS[column] is line.part
        match role:
            case _Role.DisplayRole if column >= REMARK:
                return _text(line, column)
            case _Role.ToolTipRole if column >= REMARK:
                return tooltip(_text(line, column))
            case _Role.DecorationRole if is_chosen or (column < REMARK and any(line.cells)):
                return theme.icon(*_CHOSEN if is_chosen else _NOT_CHOSEN)
            case _Role.AccessibleTextRole if column < REMARK:
                return f"{_HEADINGS[column]}, {'chosen' if is_chosen else 'not chosen'}"
            case _Role.FontRole if is_cell:
                font = QFont()
                font.setBold(line.part is RowPart.HEADER)
                font.setStrikeOut(is_skipped)
                return font
            case _Role.ForegroundRole if is_skipped:
                return theme.colour("quiet")
            case _Role.BackgroundRole if line.part is not RowPart.DATA or line.remark:
                return theme.colour(_TINTS[line.part])
        return None


def _text(row: RawRow, column: int) -> str:
    if column == REMARK:
        return row.remark[:1].upper() + row.remark[1:]
    place = column - len(_HEADINGS)
    return row.cells[place][:_LONGEST_CELL] if place < len(row.cells) else ""
