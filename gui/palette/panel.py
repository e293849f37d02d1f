"""The searchable tree of things to drag onto the canvas."""

from collections.abc import Sequence
from pathlib import Path

from qtpy.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from qtpy.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from binstudio.core.base.words import quoted
from binstudio.nodes.reference import summary_of

from ..widgets import dialogs
from ..widgets.basic import column, label, named, search_box, tooltip
from ..widgets.theme import icon
from .items import SAVED_DATASETS, SAVED_TRANSFORMS, Entry, search

ENTRY_MIME = "application/x-binstudio-entry"
_ENTRY = Qt.ItemDataRole.UserRole


class _Tree(QTreeWidget):
    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        # Kept, because PySide would otherwise free it while the drag still holds it.
        self._dragged = QMimeData()
        self._dragged.setData(ENTRY_MIME, items[0].data(0, _ENTRY).encode())
        return self._dragged


class Palette(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.search_box = search_box("Search nodes")
        self.tree = named(_Tree(), "Nodes")
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(12)
        self.tree.setDragDropMode(QTreeWidget.DragDropMode.DragOnly)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._nothing = label("Nothing matches. Try bin, split or export.", "quiet", wrap=True)
        self._entries: dict[str, Entry] = {}
        self.setLayout(column(self.search_box, self._nothing, self.tree, margin=8))
        self.setMinimumWidth(180)
        self.search_box.textChanged.connect(self.reload)
        self.search_box.returnPressed.connect(self._choose_best)
        self.tree.itemActivated.connect(self._choose)
        self.tree.customContextMenuRequested.connect(self._offer_removal)
        self.reload()

    def reload(self) -> None:
        typed = self.search_box.text()
        self.tree.clear()
        self._entries = {entry.key: entry for entry in search(typed)}
        self._nothing.setVisible(not self._entries)
        groups: dict[str, QTreeWidgetItem] = {"": self.tree.invisibleRootItem()}

        def group(path: str) -> QTreeWidgetItem:
            if path not in groups:
                parent, _, name = path.rpartition("/")
                item = groups[path] = QTreeWidgetItem(group(parent), [name])
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                font = item.font(0)
                font.setBold(not parent)
                item.setFont(0, font)
            return groups[path]

        for name in () if typed else (SAVED_DATASETS, SAVED_TRANSFORMS):
            group(name).setToolTip(0, tooltip("What you save from an output port appears here."))
        for entry in self._entries.values():
            item = QTreeWidgetItem(group(entry.category), [entry.title])
            item.setData(0, _ENTRY, entry.key)
            item.setIcon(0, icon(entry.node_type.icon, "accent"))
            item.setToolTip(0, tooltip(summary_of(entry.node_type)))
        self.tree.expandAll()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.reload()
        super().changeEvent(event)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if entry := self._entries.get(item.data(0, _ENTRY)):
            self.chosen.emit(entry)

    def _choose_best(self) -> None:
        if self._entries and self.search_box.text():
            self.chosen.emit(next(iter(self._entries.values())))
            self.search_box.clear()

    def _offer_removal(self, point: QPoint) -> None:
        item = self.tree.itemAt(point) or self.tree.currentItem()
        if item and (entry := self._entries.get(item.data(0, _ENTRY))) and entry.values:
            menu = QMenu(self)
            menu.addAction("Delete Saved Item...", lambda: self._remove(entry))
            menu.popup(self.tree.viewport().mapToGlobal(point))

    def _remove(self, entry: Entry) -> None:
        question = f"Delete {quoted(entry.title)}? Flows that use it will no longer find it."
        if dialogs.ask(self, question, "Delete", dialogs.CANCEL) == "Delete":
            Path(entry.values["path"]).unlink(missing_ok=True)
            self.reload()
