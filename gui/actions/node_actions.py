"""What can be done with the selection. The Node menu and the right-click menu are the same."""

from collections.abc import Callable
from functools import partial
from html import escape

from qtpy.QtCore import QMimeData, Qt, QTimer
from qtpy.QtGui import QAction, QKeyEvent, QKeySequence
from qtpy.QtWidgets import QApplication, QMenu
from ryvencore.NodePort import NodeInput

from binstudio.nodes.experiment import declaration_of, node_of
from binstudio.nodes.library import NODE_TYPES
from binstudio.nodes.node import StudioNode

from ..canvas.view import Canvas
from ..palette.items import Entry
from ..session.runs import Runs
from ..shell.node_help import show_help, show_page
from ..widgets import dialogs
from ..widgets.basic import action, menu_text
from .flow_actions import FlowActions
from .new_dates import ask_for_new_dates
from .port_actions import PortActions

_NODES_MIME = "application/x-binstudio-nodes"
_PASTE_OFFSET = 28
_Key = QKeySequence.StandardKey


class NodeActions:
    def __init__(self, canvas: Canvas, runs: Runs, flows: FlowActions, ports: PortActions) -> None:
        self._canvas, self._scene, self._document = canvas, canvas.flow_scene, canvas.document
        self._runs, self._ports = runs, ports
        # Not the standard key, which on X11 takes Ctrl+D too.
        self.delete = self._action("&Delete", self._delete, "Del", "Backspace")
        self.cut = self._action("Cu&t", self._cut, _Key.Cut)
        self.copy = self._action("&Copy", self._copy, _Key.Copy)
        self.paste = self._action("&Paste", self._paste, _Key.Paste)
        self.duplicate = self._action("D&uplicate", self._duplicate, "Ctrl+D")
        self.select_all = self._action(
            "Select &All", lambda: self._scene.select(self._scene.nodes), _Key.SelectAll
        )
        self.add = self._action("Add &Node...", canvas.quick_add, "Ctrl+K")
        self.comment = self._action(
            "&Edit Comment...", lambda: self.edit_comment(self._first()), "F2"
        )
        self.log = self._action("View &Log", lambda: self._show_log(self._first()))
        self.help = self._action(
            "&Help", lambda: show_help(canvas, self._first()), _Key.HelpContents
        )
        self.visualize = self._action(
            "&Visualize", lambda: ports.visualize(self._first().outputs[0]), "Ctrl+E"
        )
        self.run = self._action(
            "&Run Selected", lambda: flows.run(self._scene.selected_nodes()), "Shift+F5"
        )
        for each in (self.add, self.help, self.visualize, self.run):
            each.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._scene.selectionChanged.connect(self._enable)
        self._document.file_swapped.connect(self._ask_for_dates)
        self._enable()

    def fill(self, menu: QMenu) -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        nodes = self._scene.selected_nodes()
        if len(nodes) == 1:
            menu.addAction(self.visualize)
            for out in nodes[0].outputs:
                self._ports.fill(menu.addMenu(declaration_of(out).label), out)
            for inp in nodes[0].inputs:
                self._fill_sources(menu.addMenu(f"Wire {declaration_of(inp).label} From"), inp)
        for group in (
            (self.run, self.add) if nodes else (self.add,),
            (self.delete, self.cut, self.copy, self.paste, self.duplicate),
            (self.comment, self.log, self.help) if nodes else (),
        ):
            menu.addSeparator()
            menu.addActions(group)

    def is_canvas_key(self, event: QKeyEvent) -> bool:
        """Whether it is a shortcut that counts only while the canvas has the focus."""
        return any(
            QKeySequence(event.keyCombination()) in each.shortcuts()
            for each in self._canvas.actions()
            if each.shortcutContext() == Qt.ShortcutContext.WidgetShortcut
        )

    def edit_comment(self, node: StudioNode) -> None:
        text = dialogs.ask_text(
            self._canvas, "Comment", "Shown under the node's name:", node.comment, lines=True
        )
        if text is not None:
            self._document.set(node, "comment", text)

    def _action(
        self, text: str, act: Callable[[], object], *keys: QKeySequence.StandardKey | str
    ) -> QAction:
        made = action(self._canvas, text, act, *keys)
        # So that Delete in the bin editor removes an edge, and never the node.
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        return made

    def _ask_for_dates(self, reader: StudioNode) -> None:
        """Not at once: the click that ended the typing of the file's name may still be held."""
        ask = partial(ask_for_new_dates, self._canvas, self._document, reader)
        QTimer.singleShot(0, self._canvas, ask)

    def _enable(self) -> None:
        nodes = self._scene.selected_nodes()
        self.delete.setEnabled(bool(nodes or self._scene.selected_wires()))
        for each in (self.cut, self.copy, self.duplicate, self.run):
            each.setEnabled(bool(nodes))
        for each in (self.comment, self.log, self.help):
            each.setEnabled(len(nodes) == 1)
        self.visualize.setEnabled(len(nodes) == 1 and bool(nodes[0].outputs))

    def _first(self) -> StudioNode:
        return self._scene.selected_nodes()[0]

    def _fill_sources(self, menu: QMenu, inp: NodeInput) -> None:
        """Wiring without a mouse."""
        flow = self._document.flow

        def list_them() -> None:
            menu.clear()
            current = flow.connected_output(inp)
            if current:
                menu.addAction("Nothing", lambda: self._document.delete([], [(current, inp)]))
            for out in (out for node in flow.nodes for out in node.outputs):
                if flow.refusal((out, inp)) is None:
                    text = menu_text(f"{node_of(out).name}: {declaration_of(out).label}")
                    source = action(menu, text, partial(self._document.join, (out, inp)))
                    source.setCheckable(True)
                    source.setChecked(out is current)

        menu.aboutToShow.connect(list_them)

    def _delete(self) -> None:
        self._document.delete(self._scene.selected_nodes(), self._scene.selected_wires())

    def _copy(self) -> None:
        mime = QMimeData()
        mime.setData(_NODES_MIME, self._document.copied(self._scene.selected_nodes()))
        QApplication.clipboard().setMimeData(mime)

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        mime = QApplication.clipboard().mimeData()
        if mime and mime.hasFormat(_NODES_MIME):
            self._place(bytes(mime.data(_NODES_MIME).data()))
        elif mime and "\n" in mime.text().strip():
            kind = NODE_TYPES["enter_data_manually"]
            self._canvas.add(Entry(kind.title, "", kind, {"cells": mime.text()}))

    def _duplicate(self) -> None:
        self._place(self._document.copied(self._scene.selected_nodes()))

    def _place(self, content: bytes) -> None:
        if nodes := self._document.paste(content, _PASTE_OFFSET):
            self._canvas.go_to(nodes[0])
            self._scene.select(nodes)

    def _show_log(self, node: StudioNode) -> None:
        outcome = self._runs.outcome(node)
        took = f" in {outcome.seconds:.2f} s" if outcome and outcome.result else ""
        lines = [f"{self._runs.state(node).words}{took}.", *map(str, self._runs.errors(node))]
        lines += [f"Notice: {notice}" for notice in (outcome.notices if outcome else ())]
        show_page(
            self._canvas, f"Log: {node.name}", "".join(f"<p>{escape(line)}</p>" for line in lines)
        )
