"""Drawing a column's histogram with the edges on it."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QWidget

from binstudio.core.base.decimals import Number, is_whole, rounded
from binstudio.core.charts.axis import Axis, brief, round_step
from binstudio.core.kernels.thresholds import count_below

from ..widgets.theme import colour
from .preview import Profile, Tally

_BAR_PIXELS = 7
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.profile: Profile | None = None
        self.edges: list[Number] = []
        self.tally: Tally | None = None
        self.axis = Axis(0, 1)
        self.chosen: int | None = None
        self.hovered: int | None = None
        self.setMinimumSize(240, 130)

    def area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(10, line + 12, -10, -line - 8)

    def x_of(self, value: Number) -> float:
        area = self.area()
        return area.left() + area.width() * min(max(self.axis.share_of(value), -1), 2)

    def share_at(self, x: float) -> float:
        return (x - self.area().left()) / self.area().width()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.profile is None or self.tally is None:
            return
        area = self.area()
        xs = [self.x_of(edge) for edge in self.edges]
        bounds = [area.left(), *(min(max(x, area.left()), area.right()) for x in xs), area.right()]
        spans = [(at, a, b) for at, (a, b) in enumerate(pairwise(bounds)) if b > a]
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.9)
            painter.setFont(font)
            self._paint_bars(painter, self.profile, spans)
            self._paint_axis(painter, self.profile)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_edges(painter, xs)
            self._paint_figures(painter, self.profile, self.tally, spans)

    def _bar_bounds(self, profile: Profile) -> list[Number]:
        axis, count = self.axis, max(4, int(self.area().width() / _BAR_PIXELS))
        if axis.knee:
            values = [axis.value_at(at / count) for at in range(count + 1)]
            return sorted(
                {math.floor(v) + 0.5 for v in values} if profile.is_whole else set(values)
            )
        # Round bars, centred on whole numbers, do not turn tidy data into a comb.
        count = min(count, max(12, 3 * math.isqrt(len(profile.ascending))))
        step = max(round_step((axis.high - axis.low) / count), Fraction(profile.is_whole))
        shift = Fraction(profile.is_whole, 2)
        first, last = math.floor(Fraction(axis.low) / step), math.ceil(Fraction(axis.high) / step)
        return [rounded(step * multiple - shift) for multiple in range(first, last + 2)]

    def _paint_bars(
        self, painter: QPainter, profile: Profile, spans: list[tuple[int, float, float]]
    ) -> None:
        area, bounds = self.area(), self._bar_bounds(profile)
        counts = np.diff(count_below(profile.ascending, bounds, "left"))
        if not counts.any():
            return
        heights = counts / counts.max()
        # One towering value would flatten the rest, so the log axis evens out heights as well.
        heights = (np.sqrt(heights) if self.axis.knee else heights) * (area.height() - 22)
        bars = [
            QRectF(left, area.bottom() - max(height, 2), max(right - left - 1, 1), max(height, 2))
            for (left, right), height in zip(pairwise(map(self.x_of, bounds)), heights, strict=True)
            if height
        ]
        painter.setPen(Qt.PenStyle.NoPen)
        for at, left, right in spans if len(spans) < 100 else [(0, area.left(), area.right())]:
            painter.setClipRect(QRectF(left, area.top(), right - left, area.height()))
            painter.setBrush(colour("other_bar" if at % 2 else "bar"))
            painter.drawRects([bar for bar in bars if bar.right() > left and bar.left() < right])
        painter.setClipping(False)

    def _paint_axis(self, painter: QPainter, profile: Profile) -> None:
        area, line = self.area(), painter.fontMetrics().height()
        painter.setPen(colour("border"))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        painter.setPen(colour("quiet"))
        free_from = 0.0
        for tick in self.axis.ticks(max(2, int(area.width() / 70))):
            x = self.x_of(tick)
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3))
            box = self._box(painter, brief(tick, 12), x, area.bottom() + 4)
            if box.left() >= free_from:
                free_from = box.right()
                painter.drawText(box, _CENTRED, brief(tick, 12))
        below, within = count_below(profile.ascending, [self.axis.low, self.axis.high], "right")
        beyond = len(profile.ascending) - within
        for count, text, x in ((below, "‹ {:,} more", 0), (beyond, "{:,} more ›", self.width())):
            if count:
                box = self._box(painter, text.format(count), x, area.bottom() - 2 * line - 6)
                painter.fillRect(box, colour("panel", 215))
                painter.drawText(box, _CENTRED, text.format(count))

    def _paint_edges(self, painter: QPainter, xs: list[float]) -> None:
        area = self.area()
        on_pixel = {round(x): at for at, x in enumerate(xs) if area.left() <= x <= area.right()}
        picked = [at for at in (self.chosen, self.hovered) if at is not None and at < len(xs)]
        taken: list[QRectF] = []
        for at in dict.fromkeys([*picked, *on_pixel.values()]):
            x, tone = round(xs[at]) + 0.5, "accent" if at in picked else "quiet"
            painter.setPen(QPen(colour(tone), 2 if at in picked else 1))
            painter.drawLine(QPointF(x, area.top() - 6), QPointF(x, area.bottom()))
            text = brief(self.edges[at], 12 if at == self.chosen else 4)
            if "." not in text and not is_whole(self.edges[at]):
                text = f"≈{text}"
            tag = self._box(painter, text, x, 3)
            if not any(tag.intersects(other) for other in taken):
                taken.append(tag.adjusted(-1, 0, 1, 0))
                painter.setPen(colour(tone))
                painter.setBrush(colour("button" if at == self.chosen else "panel"))
                painter.drawRoundedRect(tag, 4, 4)
                painter.setPen(Qt.GlobalColor.white if at == self.chosen else colour("text"))
                painter.drawText(tag, _CENTRED, text)

    def _paint_figures(
        self,
        painter: QPainter,
        profile: Profile,
        tally: Tally,
        spans: list[tuple[int, float, float]],
    ) -> None:
        area, metrics = self.area(), painter.fontMetrics()
        painter.setPen(colour("text"))
        for at, left, right in spans:
            if metrics.horizontalAdvance(text := f"{tally.counts[at]:,}") + 4 < right - left:
                painter.drawText(
                    QRectF(left, area.top(), right - left, metrics.height()), _CENTRED, text
                )
        if tally.rates is None:
            return
        rated = [
            (tally.rates[at], (a + b) / 2) for at, a, b in spans if np.isfinite(tally.rates[at])
        ]
        if not 0 < len(rated) < 200:
            return
        # From zero, or rates that hardly differ would look far apart.
        least, most = min(0, min(rated)[0]), max(rated)[0]
        points = [
            QPointF(
                x, area.bottom() - 14 - (rate - least) / (most - least or 1) * (area.height() - 44)
            )
            for rate, x in rated
        ]
        painter.setPen(QPen(colour("line"), 1.6))
        painter.drawPolyline(points)
        painter.setPen(QPen(colour("panel"), 1.2))
        painter.setBrush(colour("line"))
        for point in points:
            painter.drawEllipse(point, 4, 4)

    def _box(self, painter: QPainter, text: str, middle: float, top: float) -> QRectF:
        width = painter.fontMetrics().horizontalAdvance(text) + 8
        left = min(max(middle - width / 2, 1), self.width() - width - 1)
        return QRectF(left, top, width, painter.fontMetrics().height() + 2)
