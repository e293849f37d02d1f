"""Painting a described chart, and taking it away as a picture."""

from collections.abc import Iterable
from pathlib import Path as FilePath

import numpy as np
from qtpy.QtCore import QBuffer, QEvent, QPointF, QRectF, Qt, Signal
from qtpy.QtGui import QColor, QHelpEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QApplication, QToolTip, QWidget

from binstudio.core.base.files import write_bytes
from binstudio.core.charts.description import TONES, Chart, Figure, ShadedTable
from binstudio.core.charts.drawing import Drawing, draw
from binstudio.core.charts.marks import Box, Dots, Font, Mark, Path, Words

from . import dialogs
from .basic import IconButton, action, tooltip
from .theme import colour

SHARPNESS, _PICTURE_MARGIN = 2, 12
_LEAST_PICTURE = 720, 400
_LONGEST_WIDE_LINE = 1500
_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class ChartView(QWidget):
    marker_moved = Signal(float)
    """With the position that the user dragged the chart's marker to. Show a new chart for it."""

    def __init__(self, name: str = "Chart") -> None:
        super().__init__()
        self.figure: Figure | None = None
        self._drawing = Drawing([])
        self.setAccessibleName(name)
        self.setMinimumSize(260, 140)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, "Copy as a Picture", self.copy_picture)
        action(self, "Save as a Picture...", self.save_picture)

    def show_figure(self, figure: Figure | None) -> None:
        self.figure = figure
        self.setAccessibleDescription(figure.title if figure else "")
        has_marker = isinstance(figure, Chart) and figure.marker
        self.setCursor(Qt.CursorShape.SplitHCursor if has_marker else Qt.CursorShape.ArrowCursor)
        self.update()

    def show_message(self, text: str) -> None:
        self.show_figure(ShadedTable(text, [], [], np.empty((0, 0)), []))

    def picture(self) -> QImage:
        """In the colours of paper, whatever the theme, and never too small for a document."""
        width, height = map(max, (self.width(), self.height()), _LEAST_PICTURE)
        size = [(side + 2 * _PICTURE_MARGIN) * SHARPNESS for side in (width, height)]
        image = QImage(size[0], size[1], QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(SHARPNESS)
        image.fill(TONES["panel"])
        with QPainter(image) as painter:
            painter.translate(_PICTURE_MARGIN, _PICTURE_MARGIN)
            paint_marks(painter, self._draw(painter, width, height).marks, on_paper=True)
        return image

    def copy_picture(self) -> None:
        QApplication.clipboard().setImage(self.picture())

    def save_picture(self) -> None:
        save_image(self, self.picture())

    def buttons(self) -> list[QWidget]:
        return [
            IconButton("content-copy", "Copy as a picture", self.copy_picture),
            IconButton("image-outline", "Save as a picture", self.save_picture),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._drawing = self._draw(painter, self.width(), self.height())
            paint_marks(painter, self._drawing.marks)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = Box(event.x() - 1, event.y() - 1, 2, 2)
            tips = [m.tip for m in self._drawing.marks if isinstance(m, Box) and m.meets(spot)]
            QToolTip.showText(event.globalPos(), tooltip(next(filter(None, tips[::-1]), "")), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, is_held = self._drawing.frame, event.buttons() & Qt.MouseButton.LeftButton
        if frame and is_held and isinstance(self.figure, Chart) and self.figure.marker:
            self.marker_moved.emit(frame.position_at(event.position().x()))

    def _draw(self, painter: QPainter, width: int, height: int) -> Drawing:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)
        metrics = painter.fontMetrics()
        measures = Font(metrics.horizontalAdvance, metrics.height())
        return draw(self.figure, width, height, measures) if self.figure else Drawing([])


def save_image(parent: QWidget, image: QImage) -> None:
    path = dialogs.choose_new_file(parent, "Save as a picture", (".png",), FilePath("chart"))
    if path and dialogs.may_replace(parent, path):
        buffer = QBuffer()
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        write_bytes(path, buffer.data().data())


def paint_marks(painter: QPainter, marks: Iterable[Mark], on_paper: bool = False) -> None:
    def shade(tone: str, opacity: float = 1) -> QColor:
        found = QColor(TONES.get(tone, tone)) if on_paper or tone not in TONES else colour(tone)
        found.setAlphaF(opacity)
        return found

    metrics = painter.fontMetrics()
    for mark in marks:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(mark, Box))
        match mark:
            case Box(x, y, width, height, tone, opacity):
                painter.fillRect(QRectF(x, y, width, height), shade(tone, opacity))
            case Path(xs, ys, tone, dashed):
                style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
                # A wide pen is far slower, which tells on a long, jagged line.
                is_long = np.abs(np.diff(ys)).sum() > _LONGEST_WIDE_LINE
                painter.setPen(QPen(shade(tone), 0 if is_long else 1.7, style))
                painter.drawPolyline(list(map(QPointF, xs.tolist(), ys.tolist())))
            case Dots(xs, ys, tone, radius, opacity):
                pen = QPen(shade(tone, opacity), 2 * radius)
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(pen)
                painter.drawPointsNp(xs, ys)  # type: ignore[arg-type]
            case Words(x, y, text, tone, anchor):
                painter.setPen(shade(tone))
                left = x - metrics.horizontalAdvance(text) * _LEFT_OF_ANCHOR[anchor]
                painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text)
