"""Turning mouse, keys and drops on the canvas into edits."""

from pathlib import Path

from qtpy.QtCore import QEvent, QMimeData, QPoint, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
)
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base.errors import StudioError
from binstudio.nodes.flow_file import FLOW_SUFFIX
from binstudio.nodes.node import StudioNode

from ..palette.items import Entry, all_entries, file_entry, likely_output, waiting_input
from ..palette.panel import ENTRY_MIME
from .navigation import NavigableView
from .node_item import HEIGHT, WIDTH
from .quick_add import QuickAdd
from .scene import FlowScene
from .tidy import ROW_GAP, fan_of, room_for, tidy_positions
from .wiring import Insertion, WireDrag

_ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_NUDGE = 20


class Canvas(NavigableView):
    menu_wanted = Signal(object, QPoint)
    """With the output port that was clicked, or None for the selection."""
    comment_wanted = Signal(object)
    flow_dropped = Signal(object)

    def __init__(self, scene: FlowScene) -> None:
        super().__init__(scene)
        self.document = scene.document
        self._drag: WireDrag | None = None
        self._insertion = Insertion(scene)
        self._dragged_entry: Entry | None = None
        self.setAcceptDrops(True)
        # A key can delete what the mouse is holding.
        scene.removing.connect(self._drop_gesture)

    def add(
        self, entry: Entry, point: QPointF | None = None, port: NodeInput | NodeOutput | None = None
    ) -> StudioNode:
        """At a point; or else under the selected node, and wired to it if it fits. A reader
        goes above a node that is waiting for data."""
        scene = self.flow_scene
        if point is None and len(selected := scene.selected_nodes()) == 1:
            port = likely_output(selected[0], entry)
            box = scene.nodes[selected[0]].sceneBoundingRect()
            point = box.center()
            if port:
                # A chain of datasets runs straight down, and anything else branches off.
                kinds = [each.carries for each in selected[0].gives]
                is_chain = port is selected[0].outputs[0] and kinds.count(kinds[0]) == 1
                point = QPointF(
                    point.x() + (0 if is_chain else fan_of(port)),
                    box.bottom() + ROW_GAP + HEIGHT / 2,
                )
            elif port := waiting_input(selected[0], entry):
                point = QPointF(box.center().x() + WIDTH / 2, box.top() - ROW_GAP - HEIGHT / 2)
        point = self.mapToScene(self.width() // 2, 60) if point is None else point
        node = self.document.add(entry, scene.free_spot(point), [port] if port else [])
        top = self.mapFromScene(QPointF(*node.position)).y()
        if len(scene.nodes) == 1 and top > 2 * HEIGHT:  # A flow grows downwards, so it needs room.
            self.pan(QPoint(0, 40 - top))
        self.go_to(node)
        return node

    def go_to(self, node: StudioNode) -> None:
        self.flow_scene.select([node])
        self.reveal(self.flow_scene.nodes[node])
        self.setFocus()

    def quick_add(
        self,
        typed: str = "",
        point: QPointF | None = None,
        port: NodeInput | NodeOutput | None = None,
    ) -> None:
        at = QPoint(self.width() // 2 - 135, 40) if point is None else self.mapFromScene(point)
        if port and point is not None:
            point = point + QPointF(0, HEIGHT / 2 if isinstance(port, NodeOutput) else -HEIGHT / 2)
        popup = QuickAdd(self, port, lambda entry: self.add(entry, point, port))
        popup.open_at(self.viewport().mapToGlobal(at), typed)

    def tidy(self) -> None:
        heights = {node: item.box().height() for node, item in self.flow_scene.nodes.items()}
        self.document.move(tidy_positions(self.document.flow, heights), "Tidy Layout")
        self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.starts_pan(event) or event.button() != Qt.MouseButton.LeftButton:
            return
        if port := self.flow_scene.port_at(self._point(event)):
            self._drag = WireDrag(self.flow_scene, port)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.pan_from is not None:
            self.pan(event.position().toPoint() - self.pan_from)
            self.pan_from = event.position().toPoint()
        elif self._drag:
            self._drag.move_to(self._point(event))
            self.ensureVisible(QRectF(self._point(event), self._point(event)), 8, 8)
        else:
            super().mouseMoveEvent(event)
            moved = self._moved() if event.buttons() else {}
            if len(moved) == 1 and not self.document.flow.wires_at(moved):
                (node,) = moved
                self._insertion.hover(node, self.flow_scene.nodes[node].sceneBoundingRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self.pan_from = self._drag, None, None
        if drag:
            drag.end()
            self._finish_wire(drag, event)
            return
        super().mouseReleaseEvent(event)
        moved, wire = self._moved(), self._insertion.take()
        if moved and wire:
            self.document.history.beginMacro("Insert Node")
            self.document.move(moved)
            self.document.insert(node := next(iter(moved)), wire)
            self.document.move(room_for(self.document.flow, node))
            self.document.history.endMacro()
        else:
            self.document.move(moved)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self._point(event)
        if self.flow_scene.port_at(point) or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        elif item := self.flow_scene.node_at(point):
            self.comment_wanted.emit(item.node)
        else:
            self.quick_add(point=point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        scene, point, port = self.flow_scene, self.mapToScene(event.pos()), None
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            port = scene.port_at(point)
            item = scene.node_at(point) or next(
                iter(scene.wires_under(QRectF(point, point + QPointF(1, 1)))), None
            )
            if not port and not (item and item.isSelected()):
                scene.clearSelection()
                if item:
                    item.setSelected(True)
        output = port.port if port and isinstance(port.port, NodeOutput) else None
        self.menu_wanted.emit(output, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = Qt.Key(event.key()), event.modifiers()
        if key == Qt.Key.Key_Escape:
            self._drop_gesture()
            self.flow_scene.clearSelection()
        elif key in _ARROWS and held & Qt.KeyboardModifier.ShiftModifier:
            step, nodes = _ARROWS[key] * _NUDGE, self.flow_scene.selected_nodes()
            self.document.move(
                {n: (n.position[0] + step.x(), n.position[1] + step.y()) for n in nodes}
            )
        elif key in _ARROWS:
            self._select_towards(_ARROWS[key])
        elif (
            event.text().isalpha() or key == Qt.Key.Key_Space
        ) and not held & ~Qt.KeyboardModifier.ShiftModifier:
            self.quick_add(event.text().strip())
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        """A drop on something lying over the canvas, such as the welcome, counts as on it."""
        return self.viewportEvent(event) if isinstance(event, QDropEvent) else super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        key = bytes(event.mimeData().data(ENTRY_MIME).data()).decode()
        self._dragged_entry = next((entry for entry in all_entries() if entry.key == key), None)
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self._dragged_entry:
            box = QRectF(0, 0, WIDTH, HEIGHT)
            box.moveCenter(self._point(event))
            self._insertion.hover(self._dragged_entry.node_type, box)
        # Never a move: the file manager would then delete the user's file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(self._dragged_entry or _files(event.mimeData())))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._insertion.take()

    def dropEvent(self, event: QDropEvent) -> None:
        point, wire = self._point(event), self._insertion.take()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if self._dragged_entry and wire:
            corner = round(point.x() - WIDTH / 2), round(point.y() - HEIGHT / 2)
            self.document.flow.check_room_for(1)  # Before the undo step is begun.
            self.document.history.beginMacro("Insert Node")
            node = self.document.add(self._dragged_entry, corner, wire)
            self.document.move(room_for(self.document.flow, node))
            self.document.history.endMacro()
            self.go_to(node)
        elif self._dragged_entry:
            self.add(self._dragged_entry, point)
        paths, under = _files(event.mimeData()), self.flow_scene.node_at(point)
        for path in paths:
            if path.name.lower().endswith(FLOW_SUFFIX):
                self.flow_dropped.emit(path)
            elif len(paths) == 1 and under and type(under.node) is file_entry(path).node_type:
                self.document.edit(under.node, {"path": str(path)})
                self.go_to(under.node)
            else:
                self.add(file_entry(path), point)

    def _drop_gesture(self) -> None:
        if self._drag:
            self._drag.end()
        self._drag = None
        self._insertion.take()

    def _finish_wire(self, drag: WireDrag, event: QMouseEvent) -> None:
        port, point = drag.start.port, self._point(event)
        if not drag.has_moved:
            if isinstance(port, NodeOutput):
                self.menu_wanted.emit(port, event.globalPosition().toPoint())
        elif (wire := drag.wire_at(point)) is None:
            self.quick_add(point=point, port=port)
        elif wire[0] is not wire[1]:  # type: ignore[comparison-overlap]
            try:
                self.document.join(wire)
            except StudioError as refusal:
                self.say(refusal.message)

    def _select_towards(self, direction: QPointF) -> None:
        nodes, selected = self.document.flow.nodes, self.flow_scene.selected_nodes()
        if selected:
            offsets = {
                node: QPointF(*node.position) - QPointF(*selected[0].position) for node in nodes
            }
            ahead = [node for node in nodes if QPointF.dotProduct(offsets[node], direction) > 0]
            nodes = sorted(
                ahead,
                key=lambda n: (
                    2 * offsets[n].manhattanLength() - QPointF.dotProduct(offsets[n], direction)
                ),
            )
        if nodes:
            self.go_to(nodes[0])

    def _moved(self) -> dict[StudioNode, tuple[float, float]]:
        items = [self.flow_scene.nodes[node] for node in self.flow_scene.selected_nodes()]
        return {
            i.node: (round(i.x()), round(i.y())) for i in items if (i.x(), i.y()) != i.node.position
        }

    def _point(self, event: QMouseEvent | QDropEvent) -> QPointF:
        return self.mapToScene(event.position().toPoint())


def _files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
