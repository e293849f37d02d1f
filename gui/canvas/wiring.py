"""The gestures that make wires: dragging from a port, and dropping a node onto a wire."""

from qtpy.QtCore import QPointF, QRectF
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.nodes.experiment import Wire, declaration_of
from binstudio.nodes.node import StudioNode

from ..session.document import fitting_wire
from .port_item import PortItem
from .scene import FlowScene
from .wire_item import WireItem


class WireDrag:
    def __init__(self, scene: FlowScene, start: PortItem) -> None:
        self._scene, self.start = scene, start
        self._item: WireItem | None = None

    @property
    def has_moved(self) -> bool:
        return self._item is not None

    def move_to(self, point: QPointF) -> None:
        if self._item is None:
            if self.start.sceneBoundingRect().contains(point):
                return
            self._item = WireItem(None)
            self._scene.addItem(self._item)
            for port, item in self._scene.ports.items():
                fits = self._scene.document.flow.refusal(self._wire_to(port)) is None
                item.show_state(None if item is self.start else fits, item.filled)
        ends = self.start.scenePos(), point
        self._item.run_between(*(ends if isinstance(self.start.port, NodeOutput) else ends[::-1]))

    def wire_at(self, point: QPointF) -> Wire | None:
        """The wire that letting go here asks for, allowed or not. None on empty canvas."""
        if end := self._scene.port_at(point):
            return self._wire_to(end.port)
        if (item := self._scene.node_at(point)) is None:
            return None
        node = item.node
        facing = node.inputs if isinstance(self.start.port, NodeOutput) else node.outputs
        return fitting_wire(self.start.port, node) or self._wire_to(
            (facing or node.inputs or node.outputs or [self.start.port])[0]
        )

    def end(self) -> None:
        if self._item:
            self._scene.removeItem(self._item)
        for item in self._scene.ports.values():
            item.show_state(None, item.filled)

    def _wire_to(self, other: NodeInput | NodeOutput) -> Wire:
        pair = self.start.port, other
        return pair if isinstance(pair[0], NodeOutput) else pair[::-1]  # type: ignore[return-value]


class Insertion:
    """Lights the wire that a node would be inserted into if it were dropped now."""

    def __init__(self, scene: FlowScene) -> None:
        self._scene = scene
        self._lit: WireItem | None = None

    def hover(self, node: type[StudioNode] | StudioNode, box: QRectF) -> None:
        self.take()
        middle = box.adjusted(box.width() / 5, 0, -box.width() / 5, 0)
        passes = {port.carries for port in node.takes} & {port.carries for port in node.gives}
        # Of two wires from one port, the one under the node's very centre is meant.
        centre = QRectF(box.center(), box.center()).adjusted(-4, -4, 4, 4)
        for item in (*self._scene.wires_under(centre), *self._scene.wires_under(middle)):
            if item.wire and declaration_of(item.wire[0]).carries in passes:
                self._lit = item
                item.light(True)
                return

    def take(self) -> Wire | None:
        lit, self._lit = self._lit, None
        if lit:
            lit.light(False)
        return lit.wire if lit else None
