"""A port: round for a dataset, a diamond for a transformation."""

from typing import Any

from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPen
from qtpy.QtWidgets import QGraphicsItem, QGraphicsRectItem
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.nodes.experiment import declaration_of
from binstudio.nodes.node import Carries

from ..widgets.basic import tooltip
from ..widgets.theme import colour

_REACH = 13


class PortItem(QGraphicsRectItem):
    """Qt asks every item for its bounds at each frame. A rectangle answers without Python."""

    def __init__(self, port: NodeInput | NodeOutput, parent: QGraphicsItem) -> None:
        super().__init__(-_REACH, -_REACH, 2 * _REACH, 2 * _REACH, parent)
        self.setPen(Qt.PenStyle.NoPen)
        self.port = port
        self._declared = declaration_of(port)
        self.fits: bool | None = None
        """While a wire is dragged, whether it could end here."""
        self.filled = self._is_wanting = False
        hint = "Drag to make a wire." + (" Click for more." if isinstance(port, NodeOutput) else "")
        self.setToolTip(tooltip(f"{self._declared.label}\n{hint}"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_state(self, fits: bool | None, filled: bool) -> None:
        if (fits, filled) != (self.fits, self.filled):
            self.fits, self.filled = fits, filled
            self.update()

    def show_wired(self, is_wired: bool) -> None:
        if (is_wanting := not (is_wired or self._declared.optional)) != self._is_wanting:
            self._is_wanting = is_wanting
            self.update()

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        if self.fits:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("good", 70))
            painter.drawEllipse(QPointF(), _REACH - 1, _REACH - 1)
        resting = "accent" if self.filled else "bad" if self._is_wanting else "wire"
        tone = "good" if self.fits else resting
        painter.setOpacity(0.35 if self.fits is False else 1)
        painter.setPen(QPen(colour(tone), 2.4 if self._is_wanting else 1.6))
        painter.setBrush(colour(tone if self.fits or self.filled else "card"))
        if self._declared.carries is Carries.TRANSFORM:
            painter.rotate(45)
            painter.drawRoundedRect(QRectF(-4.6, -4.6, 9.2, 9.2), 1.5, 1.5)
        else:
            painter.drawEllipse(QPointF(), 5.2, 5.2)
