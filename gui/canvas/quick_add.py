"""Type a few letters, get a node."""

from collections.abc import Callable

from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget
from ryvencore.NodePort import NodeInput, NodeOutput

from ..palette.items import Entry, search
from ..widgets.basic import column, named, with_role
from ..widgets.theme import icon


class QuickAdd(QFrame):
    def __init__(
        self,
        parent: QWidget,
        port: NodeInput | NodeOutput | None,
        chosen: Callable[[Entry], object],
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        with_role(self, "card")
        self._port, self._chosen = port, chosen
        self.entries: list[Entry] = []
        self.box, self._list = named(QLineEdit(), "Node to add"), named(QListWidget(), "Matches")
        self.box.setPlaceholderText("Type to find a node")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.box, self._list, margin=6))
        self.resize(270, 300)
        self.box.textChanged.connect(self._search)
        self.box.returnPressed.connect(self._choose)
        self._list.itemClicked.connect(self._choose)
        self._search("")

    def open_at(self, point: QPoint, typed: str = "") -> None:
        room = self.screen().availableGeometry()
        self.move(
            min(point.x(), room.right() - self.width()),
            min(point.y(), room.bottom() - self.height()),
        )
        self.box.setText(typed)
        self.show()
        self.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.entries:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self._list.setCurrentRow((self._list.currentRow() + step) % len(self.entries))
        else:
            super().keyPressEvent(event)

    def _search(self, typed: str) -> None:
        self.entries = search(typed, self._port)
        self._list.clear()
        for entry in self.entries:
            self._list.addItem(QListWidgetItem(icon(entry.node_type.icon, "accent"), entry.title))
        self._list.setCurrentRow(0)

    def _choose(self) -> None:
        if self.entries:
            self.close()
            self._chosen(self.entries[self._list.currentRow()])
