"""The window that Visualize opens."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QDialog, QWidget

from binstudio.core import ITransform

from ..widgets import column, holding, label
from .grid import Grid
from .table_model import TableModel


def transform_view(transform: ITransform) -> QWidget:
    table = Grid("What was learnt")
    table.show_table(TableModel(table, transform.details()))
    return holding(column(label(transform.describe(), wrap=True), table, margin=12, spacing=10))


class Viewer(QDialog):
    def __init__(self, parent: QWidget, title: str, view: QWidget) -> None:
        super().__init__(parent)
        self.view = view
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setWindowTitle(title)
        self.setLayout(column(view))
        room = parent.screen().availableSize()
        self.resize(min(1140, room.width() - 80), min(700, room.height() - 90))
        self.show()
