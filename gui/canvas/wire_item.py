"""A wire: a curve from the foot of one node to the top of another, with what it carries."""

from typing import Any

from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen
from qtpy.QtWidgets import QApplication, QGraphicsItem, QGraphicsRectItem

from binstudio.nodes.experiment import Wire

from ..widgets.theme import colour


class WireItem(QGraphicsRectItem):
    def __init__(self, wire: Wire | None) -> None:
        """With no wire, it is the one being dragged."""
        super().__init__()
        self.wire, self.caption, self.lit = wire, "", wire is None
        self._curve, self._end, self._tag = QPainterPath(), QPointF(), QRectF()
        self._font = QApplication.font()
        self._font.setPixelSize(10)
        self.setZValue(-1 if wire else 2)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsSelectable, wire is not None)

    def run_between(self, start: QPointF, end: QPointF) -> None:
        self._end = end - QPointF(0, 7 if self.wire else 0)
        stop = self._end - QPointF(0, 6)
        bend = QPointF(
            0, min(110, max(26, abs(stop.y() - start.y()) / 2, (start.y() - stop.y()) * 2))
        )
        self._curve = QPainterPath(start)
        self._curve.cubicTo(start + bend, stop - bend, stop)
        self._tag.moveCenter(self._curve.pointAtPercent(0.5))
        self._set_bounds()

    def show_caption(self, caption: str) -> None:
        if caption != self.caption:
            self.caption, centre = caption, self._tag.center()
            self._tag = QRectF(0, 0, QFontMetricsF(self._font).horizontalAdvance(caption) + 12, 16)
            self._tag.moveCenter(centre)
            self._set_bounds()
            self.setZValue(-0.5 if caption else -1)  # So that its fellows do not cross it out.

    def light(self, lit: bool) -> None:
        self.lit = lit
        self.update()

    def shape(self) -> QPainterPath:
        stroker = QPainterPathStroker()
        stroker.setWidth(14)
        return stroker.createStroke(self._curve)

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        strong = self.lit or self.isSelected()
        shade = colour("accent" if strong else "wire")
        painter.strokePath(self._curve, QPen(shade, 2.6 if strong else 1.6))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        painter.drawPolygon(
            [self._end, self._end + QPointF(-4.5, -8), self._end + QPointF(4.5, -8)]
        )
        if self.caption:
            painter.setBrush(colour("canvas"))
            painter.drawRoundedRect(self._tag, 8, 8)
            painter.setPen(colour("quiet"))
            painter.setFont(self._font)
            painter.drawText(self._tag, Qt.AlignmentFlag.AlignCenter, self.caption)

    def _set_bounds(self) -> None:
        self.setRect(self._curve.boundingRect().united(self._tag).adjusted(-8, -8, 8, 8))
        self.update()
