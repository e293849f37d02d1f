"""A table whose rows are put in order by a click on a heading. The dataset keeps its own order."""

from qtpy.QtCore import Qt

from binstudio.core.columns.numbers import Array

from ..session.background import Lane, Latest
from .table_model import TableModel
from .table_view import TableView


class SortedRows(TableView):
    def __init__(self, name: str, lane: Lane) -> None:
        super().__init__(name)
        header = self.horizontalHeader()
        self._sorting = Latest(lane, lambda error: self._unsort())
        header.setSortIndicatorClearable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)

    def show_table(self, model: TableModel) -> None:
        self._unsort()
        self._sorting.cancel()
        super().show_table(model)

    def _unsort(self) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _sort(self, place: int, way: Qt.SortOrder) -> None:
        def order() -> Array | None:
            from .statistics import sorted_rows  # The window opens sooner without it.

            is_down = way == Qt.SortOrder.DescendingOrder
            return None if place < 0 else sorted_rows(table.iloc[:, place], is_down, table)

        if isinstance(model := self.model(), TableModel):
            table = model.table
            self._sorting.submit(order, model.reorder)
