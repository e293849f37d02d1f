"""Drawing a column's histogram with the edges on it."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QWidget

from binstudio.core.base.decimals import Number, is_whole
from binstudio.core.charts.axis import Axis, brief
from binstudio.core.charts.drawing import rate_line
from binstudio.core.charts.marks import Box, Mark, Words
from binstudio.core.charts.ticks import labelled_ticks, round_axis, written_value
from binstudio.core.columns.numbers import Array
from binstudio.core.kernels.thresholds import count_below
from binstudio.core.report.wording import shown

from ..widgets.chart_view import paint_marks
from ..widgets.theme import colour
from .figures import EVENT_RATE, BinFigures, rate_style
from .spread import Spread

_Span = tuple[int, float, float]
"""A bin's number, and the pixels that it lies between."""

_BAR_PIXELS, _MOST_RATES, _FAINT = 7, 200, 0.5
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.spread: Spread | None = None
        self.edges: list[Number] = []
        self.figures: BinFigures | None = None
        self.axis = Axis(0, 1)
        self.chosen: int | None = None
        self.hovered: int | None = None
        self.setMinimumSize(240, 130)

    def area(self) -> QRectF:
        line = self.fontMetrics().height()
        rate = self.spread.rate_name if self.spread else ""
        right = self.fontMetrics().horizontalAdvance("100%" if rate == EVENT_RATE else "000,000")
        return QRectF(self.rect()).adjusted(10, line + 12, -10 - right * bool(rate), -line - 8)

    def x_of(self, value: Number) -> float:
        return self._xs_of([value])[0]

    def _xs_of(self, values: Iterable[Number]) -> list[float]:
        left, width = self.area().left(), self.area().width()
        return [left + width * min(max(self.axis.share_of(value), -1), 2) for value in values]

    def share_at(self, x: float) -> float:
        return (x - self.area().left()) / self.area().width()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (spread := self.spread) is None:
            return
        xs = self._xs_of(self.edges)
        spans = self._spans(xs)
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.9)
            painter.setFont(font)
            self._paint_bars(painter, spread)
            self._paint_axis(painter, spread)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_edges(painter, spread, xs)
            if figures := self.figures:
                places = figures.place_of_part
                spans = [(places[part], a, b) for part, a, b in spans if part in places]
                self._paint_sizes(painter, figures, spans)
                if figures.rate_name:
                    self._paint_rates(painter, spread, figures, spans)

    def _spans(self, xs: list[float]) -> list[_Span]:
        area = self.area()
        bounds = [area.left(), *(min(max(x, area.left()), area.right()) for x in xs), area.right()]
        return [(at, a, b) for at, (a, b) in enumerate(pairwise(bounds)) if b > a]

    def _paint_bars(self, painter: QPainter, spread: Spread) -> None:
        area, spans = self.area(), self._spans(self._xs_of(map(spread.bar_side, self.edges)))
        bounds, counts = spread.bars(self.axis, max(4, int(area.width() / _BAR_PIXELS)))
        if not counts.any():
            return
        heights = counts / counts.max()
        # One towering value would flatten the rest, so the log axis evens out heights as well.
        heights = (np.sqrt(heights) if self.axis.knee else heights) * (area.height() - 22)
        bars = [
            QRectF(left, area.bottom() - max(height, 2), max(right - left - 1, 1), max(height, 2))
            for (left, right), height in zip(pairwise(self._xs_of(bounds)), heights, strict=True)
            if height
        ]
        painter.setPen(Qt.PenStyle.NoPen)
        strength = 130 if spread.rate_name else 255  # The rate must show through.
        for at, left, right in spans if len(spans) < 100 else [(0, area.left(), area.right())]:
            painter.setClipRect(QRectF(left, area.top(), right - left, area.height()))
            painter.setBrush(colour("other_bar" if at % 2 else "bar", strength))
            painter.drawRects([bar for bar in bars if bar.right() > left and bar.left() < right])
        painter.setClipping(False)

    def _paint_axis(self, painter: QPainter, spread: Spread) -> None:
        area, line = self.area(), painter.fontMetrics().height()
        painter.setPen(colour("border"))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        painter.setPen(colour("quiet"))
        free_from = 0.0
        count = max(2, int(area.width() / 70))
        for tick, text in labelled_ticks(self.axis, spread.style, count).items():
            if spread.is_whole and tick % 1:
                continue
            x = self.x_of(tick)
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3))
            box = self._box(painter, text, x, area.bottom() + 4)
            if box.left() >= free_from:
                free_from = box.right()
                painter.drawText(box, _CENTRED, text)
        below, within = count_below(spread.ascending, [self.axis.low, self.axis.high], "right")
        beyond = len(spread.ascending) - within
        for count, text, x in (
            (below, "‹ {:,} more", 0),
            (beyond, "{:,} more ›", area.right() - 24),
        ):
            if count:
                box = self._box(painter, text.format(count), x, area.bottom() - 2 * line - 6)
                painter.fillRect(box, colour("panel", 215))
                painter.drawText(box, _CENTRED, text.format(count))

    def _paint_edges(self, painter: QPainter, spread: Spread, xs: list[float]) -> None:
        area = self.area()
        on_pixel = {round(x): at for at, x in enumerate(xs) if area.left() <= x <= area.right()}
        picked = [at for at in (self.chosen, self.hovered) if at is not None and at < len(xs)]
        taken: list[QRectF] = []
        for at in dict.fromkeys([*picked, *on_pixel.values()]):
            x, tone = round(xs[at]) + 0.5, "accent" if at in picked else "quiet"
            painter.setPen(QPen(colour(tone), 2 if at in picked else 1))
            painter.drawLine(QPointF(x, area.top() - 6), QPointF(x, area.bottom()))
            text = brief(self.edges[at], 12 if at == self.chosen else 4)
            if spread.style != "number":
                text = written_value(self.edges[at], spread.style)
            elif "." not in text and not is_whole(self.edges[at]):
                text = f"≈{text}"
            tag = self._box(painter, text, x, 3)
            if not any(tag.intersects(other) for other in taken):
                taken.append(tag.adjusted(-1, 0, 1, 0))
                painter.setPen(colour(tone))
                painter.setBrush(colour("button" if at == self.chosen else "panel"))
                painter.drawRoundedRect(tag, 4, 4)
                painter.setPen(Qt.GlobalColor.white if at == self.chosen else colour("text"))
                painter.drawText(tag, _CENTRED, text)

    def _paint_sizes(self, painter: QPainter, figures: BinFigures, spans: list[_Span]) -> None:
        area, metrics, heading = self.area(), painter.fontMetrics(), figures.size_name
        painter.setPen(colour("text"))
        for at, left, right in (span for span in spans if span[2] - span[1] > 4):
            text = shown(heading, figures.columns[heading][at])
            if metrics.horizontalAdvance(text) + 4 < right - left:
                box = QRectF(left, area.top(), right - left, metrics.height())
                painter.drawText(box, _CENTRED, text)

    def _paint_rates(
        self, painter: QPainter, spread: Spread, figures: BinFigures, spans: list[_Span]
    ) -> None:
        area = self.area()
        spans = spans if len(spans) < _MOST_RATES else []
        rates = figures.columns[spread.rate_name][[at for at, _, _ in spans]]
        known = [rate for rate in (*rates, *spread.fine_rates) if np.isfinite(rate)]
        # From zero, or rates that hardly differ would look far apart.
        count = max(4, int(area.height() / 45))
        axis = round_axis(min([0, *known]), max([0, *known]), count)

        def ys_of(values: Iterable[float]) -> Array:
            shares = np.array([axis.share_of(value) for value in values])
            return np.asarray(area.bottom() - shares * (area.height() - 24))

        ticks = labelled_ticks(axis, rate_style(spread.rate_name), count + 1)
        marks: list[Mark] = []
        for y, text in zip(ys_of(ticks), ticks.values(), strict=True):
            marks += [
                Box(area.right(), y, 4, 1, "line"),
                Words(area.right() + 7, y, text, "line", "start"),
            ]
        xs = np.array([(left + right) / 2 for _, left, right in spans])
        paint_marks(painter, [*marks, *rate_line(xs, ys_of(rates), "line")])
        painter.setClipRect(area)
        painter.setOpacity(_FAINT)
        xs = np.array(self._xs_of(spread.fine_values))
        paint_marks(painter, rate_line(xs, ys_of(spread.fine_rates), "line", dots=False))

    def _box(self, painter: QPainter, text: str, middle: float, top: float) -> QRectF:
        width = painter.fontMetrics().horizontalAdvance(text) + 8
        left = min(max(middle - width / 2, 1), self.width() - width - 1)
        return QRectF(left, top, width, painter.fontMetrics().height() + 2)
