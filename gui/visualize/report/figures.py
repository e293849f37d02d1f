"""One of the report's tables on screen."""

from qtpy.QtCore import Qt, Signal

from binstudio.core.report.wording import Table

from ..statistics import sorted_rows
from ..table_model import TableModel
from ..table_view import TableView


class FiguresView(TableView):
    row_chosen = Signal(int)
    """With its place in the table as that was given, however it is sorted."""

    def __init__(self, name: str, table: Table | None = None) -> None:
        super().__init__(name)
        self.verticalHeader().hide()
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        if table:
            self.show_figures(table)

    def show_figures(self, table: Table) -> None:
        self.figures = TableModel(self, table.frame, as_text=table.shown, meanings=table.meanings)
        self.show_table(self.figures)
        self.selectionModel().currentRowChanged.connect(lambda: self.row_chosen.emit(self.chosen))

    def with_sentences(self) -> "FiguresView":
        """Its last column takes the spare width, and wraps."""
        self.setWordWrap(True)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(
            self.verticalHeader().ResizeMode.ResizeToContents
        )
        return self

    def just_tall_enough(self) -> "FiguresView":
        rows = self.figures.rowCount() * self.verticalHeader().defaultSectionSize()
        bars = self.horizontalHeader(), self.horizontalScrollBar()
        self.setFixedHeight(rows + sum(each.sizeHint().height() for each in bars) + 4)
        return self

    def sortable(self) -> "FiguresView":
        """By a click on a heading. The chosen row stays chosen."""
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        return self

    @property
    def chosen(self) -> int:
        row = self.currentIndex().row()
        return row if self.figures.order is None else int(self.figures.order[row])

    def _sort(self, column: int, direction: Qt.SortOrder) -> None:
        table, chosen = self.figures.table, self.chosen
        order = sorted_rows(table.iloc[:, column], direction == Qt.SortOrder.DescendingOrder, table)
        self.figures.reorder(order)
        self.selectRow(order.tolist().index(chosen))
