"""Looking around the canvas: pan, zoom, the minimap, and brief messages."""

from qtpy.QtCore import QEvent, QPoint, QRectF, Qt, QTimer
from qtpy.QtGui import QMouseEvent, QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent
from qtpy.QtWidgets import QFrame, QGraphicsItem, QGraphicsView

from ..widgets.basic import IconButton, label, row, with_role
from ..widgets.theme import colour
from .minimap import Minimap
from .scene import FlowScene

ZOOM_STEP = 1.2
_ZOOM_RANGE = 0.08, 3.0
_ROOM = 1e7


class NavigableView(QGraphicsView):
    def __init__(self, scene: FlowScene) -> None:
        super().__init__(scene)
        self.flow_scene = scene
        self._map_timer = QTimer(self, singleShot=True, interval=120)
        self.setAccessibleName("Canvas")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setSceneRect(QRectF(-_ROOM, -_ROOM, 2 * _ROOM, 2 * _ROOM))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragMode(QGraphicsView.DragMode.RubberBandDrag)
        self.pan_from: QPoint | None = None
        self.minimap = Minimap(self, scene)
        self._percent = label("100%", "quiet")
        self._controls = with_role(QFrame(self), "card")
        self._controls.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._controls.setLayout(
            row(
                IconButton("minus", "Zoom out", lambda: self.zoom(1 / ZOOM_STEP)),
                self._percent,
                IconButton("plus", "Zoom in", lambda: self.zoom(ZOOM_STEP)),
                IconButton("fit-to-screen-outline", "Fit to window", self.fit),
                margin=2,
                spacing=2,
            )
        )
        self.toast = label(role="toast", wrap=True)
        self.toast.setParent(self)
        self.toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.toast.hide()
        self._toast_timer = QTimer(self, singleShot=True, interval=6000)
        self._toast_timer.timeout.connect(self.toast.hide)
        self._map_timer.timeout.connect(self._update_overlays)
        scene.rearranged.connect(self._update_soon)

    def say(self, text: str) -> None:
        self.toast.setText(text)
        width = min(
            max(240, self.width() - 300), 560, self.toast.fontMetrics().horizontalAdvance(text) + 40
        )
        height = self.toast.heightForWidth(width)
        self.toast.setGeometry(
            (self.width() - width) // 2, self.height() - height - 10, width, height
        )
        self.toast.show()
        self._toast_timer.start()

    def zoom(self, factor: float, around: QPoint | None = None) -> None:
        around = around or self.viewport().rect().center()
        fixed, now = self.mapToScene(around), self.transform().m11()
        wanted = min(max(now * factor, _ZOOM_RANGE[0]), _ZOOM_RANGE[1])
        self.scale(wanted / now, wanted / now)
        self.pan(around - self.mapFromScene(fixed))
        self._percent.setText(f"{wanted:.0%}")

    def fit(self) -> None:
        extent = self.flow_scene.extent().adjusted(-24, -20, 24, 20)
        room = min(self.width() / extent.width(), self.height() / extent.height(), 1)
        self.zoom((room if self.flow_scene.nodes else 1) / self.transform().m11())
        self.centerOn(extent.center())

    def reveal(self, item: QGraphicsItem) -> None:
        """Into view, and out from under the minimap."""
        self.ensureVisible(item, 20, 20)
        box = self.mapFromScene(item.sceneBoundingRect()).boundingRect()
        if box.intersects(self.minimap.geometry()):
            self.pan(QPoint(self.minimap.x() - box.right() - 10, 0))

    def pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())
        self._update_soon()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        painter.fillRect(rect, colour("canvas"))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._update_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._update_overlays()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (turn.y() / 120), event.position().toPoint())
        else:
            sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not turn.x()
            self.pan((turn.transposed() if sideways else turn) / 2)

    def viewportEvent(self, event: QEvent) -> bool:
        is_pinch = isinstance(event, QNativeGestureEvent) and (
            event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        )
        if is_pinch and isinstance(event, QNativeGestureEvent):
            self.zoom(1 + event.value(), event.position().toPoint())
        return is_pinch or super().viewportEvent(event)

    def starts_pan(self, event: QMouseEvent) -> bool:
        with_alt = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.button() == Qt.MouseButton.MiddleButton or with_alt:
            self.pan_from = event.position().toPoint()
        return self.pan_from is not None

    def _update_soon(self) -> None:
        if not self._map_timer.isActive():
            self._map_timer.start()

    def _update_overlays(self) -> None:
        self._controls.adjustSize()
        self._controls.move(10, self.height() - self._controls.height() - 10)
        self.minimap.move(
            self.width() - self.minimap.width() - 10, self.height() - self.minimap.height() - 10
        )
        scene = self.flow_scene
        self._controls.setVisible(bool(scene.nodes))
        # With the whole flow in view, the minimap gives way to any node under it.
        in_view = self.viewport().rect().contains(self.mapFromScene(scene.extent()).boundingRect())
        self.minimap.setVisible(
            bool(scene.nodes) and not (in_view and self.items(self.minimap.geometry()))
        )
        self.minimap.update()
