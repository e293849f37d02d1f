"""The whole flow in small, with the part in view outlined. Click or drag to go there."""

from qtpy.QtCore import QRectF, Qt
from qtpy.QtGui import QMouseEvent, QPainter, QPaintEvent, QTransform
from qtpy.QtWidgets import QGraphicsView, QWidget

from ..widgets.theme import colour
from .scene import FlowScene


class Minimap(QWidget):
    def __init__(self, view: QGraphicsView, scene: FlowScene) -> None:
        super().__init__(view)
        self._view, self._scene = view, scene
        self._to_map, self._held = QTransform(), False
        self.setAccessibleName("Minimap")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedSize(128, 84)

    def paintEvent(self, event: QPaintEvent) -> None:
        in_view = self._view.mapToScene(self._view.viewport().rect()).boundingRect()
        if not self._held:
            whole = self._scene.extent().united(in_view)
            scale = min((self.width() - 10) / whole.width(), (self.height() - 10) / whole.height())
            self._to_map = QTransform().translate(self.width() / 2, self.height() / 2)
            self._to_map.scale(scale, scale).translate(-whole.center().x(), -whole.center().y())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("border"))
            painter.setBrush(colour("panel"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            shade = colour("wire")
            for item in self._scene.nodes.values():
                painter.fillRect(self._to_map.mapRect(item.sceneBoundingRect()), shade)
            painter.setPen(colour("accent"))
            painter.setBrush(colour("accent", 20))
            painter.drawRect(self._to_map.mapRect(in_view))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = True
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._view.centerOn(self._to_map.inverted()[0].map(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = False
        self.update()
