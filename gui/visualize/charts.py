"""Drawing a histogram, a cross-tab, box plots or a scatter."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QWidget

from binstudio.core.charts.axis import Axis, brief

from ..widgets.theme import colour
from .statistics import Bars, Boxes, CrossTab, Scatter

Figure = Bars | CrossTab | Boxes | Scatter
_Align = Qt.AlignmentFlag
_LEFT, _RIGHT = _Align.AlignLeft | _Align.AlignVCenter, _Align.AlignRight | _Align.AlignVCenter


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self._title = ""
        self.setAccessibleName("Chart")
        self.setMinimumSize(300, 220)

    def show_figure(self, figure: Figure | None, title: str) -> None:
        self.figure, self._title = figure, title
        self.setAccessibleDescription(title)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.9)
            painter.setFont(font)
            line = painter.fontMetrics().height()
            _write(painter, QRectF(0, 0, self.width(), line + 4), self._title, _LEFT, "text")
            area = QRectF(self.rect()).adjusted(2, line + 12, -14, -line - 6)
            match self.figure:
                case Bars(counts, labels) if len(labels) > len(counts):
                    _histogram(painter, area, self.figure)
                case Bars(counts) if len(counts):
                    _group_bars(painter, area, self.figure)
                case CrossTab(counts=counts) if counts.size:
                    _cross_tab(painter, area, self.figure)
                case Boxes(labels) if labels:
                    _boxes(painter, area, self.figure)
                case Scatter():
                    _scatter(painter, area, self.figure)


def draw_bars(painter: QPainter, area: QRectF, counts: np.ndarray, top: float) -> None:
    width, shade = area.width() / max(len(counts), 1), colour("bar")
    for at, count in enumerate(counts.tolist()):
        height = count and max(1, count / top * area.height())
        painter.fillRect(
            QRectF(area.left() + at * width, area.bottom() - height, max(width - 1, 1), height),
            shade,
        )


def _histogram(painter: QPainter, area: QRectF, bars: Bars) -> None:
    up = Axis(0, max(float(bars.counts.max()) * 1.05, 5))
    area = _up_axis(painter, area, up)
    draw_bars(painter, area, bars.counts, up.high)
    width = area.width() / len(bars.counts)
    widest = max(map(painter.fontMetrics().horizontalAdvance, bars.labels)) + 14
    for at in range(0, len(bars.labels), int(widest // width) + 1):
        _under(painter, area, area.left() + at * width, bars.labels[at])


def _group_bars(painter: QPainter, area: QRectF, bars: Bars) -> None:
    area, rows = _labelled_rows(painter, area, bars.labels, 26)
    room = area.width() - painter.fontMetrics().horizontalAdvance(f"{bars.counts.max():,}") - 4
    for row, count in zip(rows, bars.counts.tolist(), strict=True):
        width = count / max(bars.counts.max(), 1) * room
        painter.fillRect(QRectF(row.left(), row.top() + 1, width, row.height() - 2), colour("bar"))
        _write(painter, row.adjusted(width + 4, 0, 14, 0), f"{count:,}", _LEFT)


def _cross_tab(painter: QPainter, area: QRectF, table: CrossTab) -> None:
    line = painter.fontMetrics().height()
    area, rows = _labelled_rows(painter, area.adjusted(0, line, 12, line), table.row_labels, 36)
    width = area.width() / len(table.column_labels)
    for across, heading in enumerate(table.column_labels):
        left = area.left() + across * width
        _write(
            painter, QRectF(left, area.top() - line - 3, width, line), heading, _Align.AlignCenter
        )
        for row, counts in zip(rows, table.counts, strict=True):
            cell, share = (
                QRectF(left, row.top(), width - 2, row.height() - 2),
                counts[across] / max(counts.sum(), 1),
            )
            painter.fillRect(cell, colour("bar", int(14 + 160 * share)))
            texts = f"{counts[across]:,} ({share:.0%})", f"{counts[across]:,}", ""
            fitting = next(
                t
                for t in texts
                if painter.fontMetrics().horizontalAdvance(t) <= max(cell.width(), 0)
            )
            _write(painter, cell, fitting, _Align.AlignCenter, "text")


def _boxes(painter: QPainter, area: QRectF, boxes: Boxes) -> None:
    area, rows = _labelled_rows(painter, area, boxes.labels, 44)
    area.setBottom(rows[-1].bottom())
    _across_axis(painter, area, boxes.axis)
    painter.setBrush(colour("other_bar"))
    for row, five in zip(rows, boxes.five_numbers, strict=True):
        least, low, median, high, most = (
            area.left() + boxes.axis.share_of(v) * area.width() for v in five
        )
        y, half = row.center().y(), row.height() * 0.3
        painter.setPen(colour("accent"))
        painter.drawLine(QPointF(least, y), QPointF(most, y))
        painter.drawRect(QRectF(low, y - half, high - low, 2 * half))
        painter.setPen(QPen(colour("text"), 2))
        painter.drawLine(QPointF(median, y - half), QPointF(median, y + half))


def _scatter(painter: QPainter, area: QRectF, scatter: Scatter) -> None:
    area = _up_axis(painter, area, scatter.up)
    _across_axis(painter, area, scatter.across)
    cells = len(scatter.counts)
    depth = np.ceil(np.log1p(scatter.counts) / np.log1p(max(scatter.counts.max(), 1)) * 5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for level in range(1, 6):
        painter.setPen(QPen(colour("accent", 30 + 45 * level), 3.6))
        xs, ys = ((each + 0.5) / cells for each in np.nonzero(depth == level))
        painter.drawPointsNp(area.left() + xs * area.width(), area.bottom() - ys * area.height())  # type: ignore[arg-type]


def _labelled_rows(
    painter: QPainter, area: QRectF, labels: list[str], tallest: int
) -> tuple[QRectF, list[QRectF]]:
    side = min(area.width() * 0.42, max(map(painter.fontMetrics().horizontalAdvance, labels)) + 4)
    height, rest = min(tallest, area.height() / len(labels)), area.adjusted(side + 6, 0, 0, 0)
    rows = [
        QRectF(rest.left(), area.top() + at * height, rest.width(), height)
        for at in range(len(labels))
    ]
    for row, text in zip(rows, labels, strict=True):
        _write(painter, QRectF(area.left(), row.top(), side, height), text, _RIGHT)
    return rest, rows


def _up_axis(painter: QPainter, area: QRectF, axis: Axis) -> QRectF:
    ticks = {tick: brief(tick) for tick in axis.ticks(5)}
    side = max(map(painter.fontMetrics().horizontalAdvance, ticks.values()), default=0) + 2
    rest = area.adjusted(side + 6, 0, 0, 0)
    for tick, text in ticks.items():
        y = area.bottom() - axis.share_of(tick) * area.height()
        painter.fillRect(QRectF(rest.left(), y, rest.width(), 1), colour("border", 110))
        _write(painter, QRectF(area.left(), y - 10, side, 20), text, _RIGHT)
    return rest


def _across_axis(painter: QPainter, area: QRectF, axis: Axis) -> None:
    for tick in axis.ticks(max(2, int(area.width() / 70))):
        x = area.left() + axis.share_of(tick) * area.width()
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), colour("border", 110))
        _under(painter, area, x, brief(tick))


def _under(painter: QPainter, area: QRectF, x: float, text: str) -> None:
    width = painter.fontMetrics().horizontalAdvance(text) + 4
    _write(
        painter,
        QRectF(min(x - width / 2, area.right() + 14 - width), area.bottom() + 2, width, 16),
        text,
        _Align.AlignCenter,
    )


def _write(
    painter: QPainter, box: QRectF, text: str, side: Qt.AlignmentFlag, tone: str = "quiet"
) -> None:
    painter.setPen(colour(tone))
    short = painter.fontMetrics().elidedText(
        text[:200], Qt.TextElideMode.ElideRight, int(box.width()) + 1
    )
    painter.drawText(box, side | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, short)
