"""Each bin's figures, with its upper edge and its name open to typing."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from qtpy.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QObject, Qt, Signal

from binstudio.core.base.decimals import Number
from binstudio.core.binning.fitted.bins import Bin
from binstudio.core.binning.fitted.partitions import CategoryGroups, Periods
from binstudio.core.charts.axis import brief
from binstudio.core.report.wording import MEANINGS, shown

from ..visualize.table_model import Index
from ..widgets.basic import tooltip
from ..widgets.theme import colour
from .figures import SHORT_HEADINGS, BinFigures, written_text
from .preview import Preview

RANGE, EDGE, NAME, WRITTEN, ROWS = range(5)
CATEGORIES_DRAGGED = "application/x-binstudio-categories"
ROOT = QModelIndex()
Role = Qt.ItemDataRole
PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

_DROPPABLE = PLAIN | Qt.ItemFlag.ItemIsDropEnabled
_ROWS_MEASURED, _WIDEST, _NARROWEST_WORDS = 14, 240, 84
_DISPENSABLE = ("Share", "Events")
_MERGE = "Merge…"
_FIRST_HEADINGS = {CategoryGroups: ["Categories", ""], Periods: ["Period", ""]}
_TIPS = {"Written": "What the new column holds for the rows of this bin.", **MEANINGS}


@cache
def aligned(is_figure: bool) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if is_figure else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class TakesCategories(QAbstractTableModel):
    """Rows that each stand for a bin, so that categories can be dropped on them."""

    dropped_on = Signal(object)

    def bin_at(self, row: int) -> Bin:
        raise NotImplementedError

    def mimeTypes(self) -> list[str]:
        return [CATEGORIES_DRAGGED]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """It is the selection that moves, so there is nothing to carry."""
        made = QMimeData()
        made.setData(CATEGORIES_DRAGGED, b"selected")
        return made

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return PLAIN if self.bin_at(index.row()).part is None else _DROPPABLE

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if parent.isValid():
            self.dropped_on.emit(self.bin_at(parent.row()))
        return parent.isValid()


class BinTable(TakesCategories):
    edge_typed = Signal(int, str)
    name_typed = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._preview: Preview | None = None
        self._shape: tuple[object, ...] = ()
        self._edges: list[Number] = []
        self.bins: list[Bin] = []
        self.headings: list[str] = []

    def show_bins(self, preview: Preview | None) -> None:
        figures = preview.figures if preview else None
        bins, headings = (figures.bins, _headings(figures)) if figures else ([], [])
        shape = (preview.name, preview.group, len(bins), headings) if preview else ()
        if reshaped := shape != self._shape:
            self.beginResetModel()
        self._preview, self._shape, self.bins, self.headings = preview, shape, bins, headings
        self._edges = preview.edges if preview else []
        if reshaped:
            self.endResetModel()
        elif bins:
            self.dataChanged.emit(self.index(0, 0), self.index(len(bins) - 1, len(headings) - 1))

    def bin_at(self, row: int) -> Bin:
        return self.bins[row]

    def offers_merge(self, index: Index) -> bool:
        return index.column() == EDGE and self.bins[index.row()].part is None

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.bins)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            is_asked = role == Role.DisplayRole and section < len(self.bins)
            return (self.bins[section].number or "") if is_asked else None
        if section >= len(self.headings):
            return None
        heading = self.headings[section]
        if role == Role.DisplayRole:
            return SHORT_HEADINGS.get(heading, heading)
        if role == Role.ToolTipRole and heading in _TIPS:
            return tooltip(f"{heading}. {_TIPS[heading]}")
        if role == Role.ForegroundRole and heading == self._figures.rate_name:
            return colour("line")
        return self._alignment(section) if role == Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = super().flags(index)
        return plain | Qt.ItemFlag.ItemIsEditable if self._is_editable(index) else plain

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.DisplayRole:
            return self._text(index)
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        each = self.bins[index.row()]
        if role == Role.ForegroundRole:
            if self._is_editable(index) or self.offers_merge(index):
                return colour("accent")
            return colour("quiet") if index.column() == WRITTEN and each.value is None else None
        if role == Role.EditRole and self._is_editable(index):
            return (each.name or "") if index.column() == NAME else self._edge(each, in_full=True)
        if role == Role.ToolTipRole:
            return tooltip(
                "Click and type to change it." if self._is_editable(index) else self._text(index)
            )
        return None

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        if self._is_editable(index) and value != self.data(index, Role.EditRole):
            if index.column() == EDGE:
                self.edge_typed.emit(self.bins[index.row()].part, value)
            else:
                self.name_typed.emit(self.bins[index.row()], value)
        return True

    @property
    def _figures(self) -> BinFigures:
        assert self._preview and self._preview.figures
        return self._preview.figures

    def _is_editable(self, index: Index) -> bool:
        if index.column() not in (EDGE, NAME):
            return False
        each = self.bins[index.row()]
        if index.column() == EDGE:
            return each.part is not None and each.part < len(self._edges)
        is_period = isinstance(self._figures.binning.partition, Periods)
        return each.part is None or not (is_period or each.number is None)

    def _edge(self, each: Bin, in_full: bool = False) -> str:
        spread = self._preview.spread if self._preview else None
        if not spread or each.part is None or each.part >= len(self._edges):
            return ""
        edge = self._edges[each.part]
        return spread.scale.shown(edge) if in_full or spread.style != "number" else brief(edge)

    def _text(self, index: Index) -> str:
        each, column = self.bins[index.row()], index.column()
        if column == RANGE:
            return each.label
        if column == EDGE:
            return _MERGE if self.offers_merge(index) else self._edge(each)
        if column == NAME:
            return each.name or "…" * self._is_editable(index)
        if column == WRITTEN:
            return written_text(each)
        heading = self.headings[column]
        return shown(heading, self._figures.columns[heading][index.row()])

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return aligned(column not in (RANGE, NAME, WRITTEN))


def column_widths(
    model: BinTable, measure: Callable[[str], int], room: int, shows_all: bool
) -> list[int]:
    """Short of room, the lesser figures give way (0), and then words, which a tooltip has."""
    rows = {*range(min(_ROWS_MEASURED, model.rowCount())), model.rowCount() - 1}
    widths = []
    for at in range(model.columnCount()):
        texts = [model.data(model.index(row, at)) for row in rows]
        widest = max(map(measure, [model.headerData(at, Qt.Orientation.Horizontal), *texts]))
        widths.append(widest and min(widest, _WIDEST) + 14)
    if not shows_all:
        if all(each.value in (each.number, None) for each in model.bins):
            widths[WRITTEN] = 0  # The rows' own numbers say the same.
        for at in (model.headings.index(h) for h in _DISPENSABLE if h in model.headings):
            widths[at] *= sum(widths) <= room
    for at in (WRITTEN, RANGE):
        widths[at] -= max(0, min(widths[at] - _NARROWEST_WORDS, sum(widths) - room))
    padding = min(32, max(0, room - sum(widths)) // len(widths)) * shows_all
    return [width and width + padding for width in widths]


def _headings(figures: BinFigures) -> list[str]:
    first = _FIRST_HEADINGS.get(type(figures.binning.partition), ["Range", "Edge"])
    return [*first, "Name", "Written", *figures.columns]
