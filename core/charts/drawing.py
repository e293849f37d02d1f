"""Laying a chart out as marks, which the window paints and a page writes as SVG."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from .description import Chart, Figure, Series, ShadedTable, ink_on
from .frame import GAP, Frame, frame_chart, row_labels, side_width, stack_bases, title_marks
from .marks import Box, Dots, Font, Mark, Path, Words
from .ticks import written_value

_WIDEST_BAR, _BAR_SHARE, _TALLEST_CELL = 130, 0.76, 36
_MOST_LABELS, _MOST_DOTS, _MOST_TIPS = 60, 80, 1000


@dataclass(frozen=True)
class Drawing:
    marks: list[Mark]
    """In the order of painting."""
    frame: Frame | None = None


def draw(figure: Figure, width: float, height: float, font: Font = Font()) -> Drawing:  # noqa: B008
    if isinstance(figure, ShadedTable):
        return Drawing(_shaded_table(figure, width, height, font))
    frame, marks = frame_chart(figure, width, height, font)
    return Drawing(marks + _SeriesDrawer(figure, frame, font).marks(), frame)


def rate_line(xs: np.ndarray, ys: np.ndarray, tone: str, dots: bool = True) -> list[Mark]:
    """A line through these pixels, with a ringed dot on each. NaN is passed over."""
    known = ~np.isnan(xs + ys)
    xs, ys = xs[known], ys[known]
    rings = [Dots(xs, ys, "panel", 4.6), Dots(xs, ys, tone, 3.4)] if dots else []
    return [Path(xs, ys, tone), *rings]


class _SeriesDrawer:
    def __init__(self, chart: Chart, frame: Frame, font: Font) -> None:
        self._chart, self._frame, self._font = chart, frame, font
        self._bars = [each for each in chart.series if each.shape == "bars"]
        self._has_tips = sum(len(each.numbers) for each in chart.series) <= _MOST_TIPS
        length = frame.area.height if chart.sideways else frame.area.width
        self._slot = length / max(len(chart.categories or ()), 1)
        self._labels: list[tuple[Box, str]] = []
        self._is_crowded = False
        """Whether a bar's label would lie over the bar beside it."""

    def marks(self) -> list[Mark]:
        chart, marks = self._chart, []
        for series, tone, base in zip(chart.series, chart.tones(), stack_bases(chart), strict=True):
            if series.shape == "bars":
                marks += self._bar_marks(series, tone, base)
            elif series.shape == "boxes":
                marks += self._box_marks(series)
            else:
                marks += self._point_marks(series, tone)
        return marks + self._label_marks() + self._marker_marks()

    def _bar_marks(self, series: Series, tone: str, bases: np.ndarray) -> list[Mark]:
        chart, marks, marks_on_top = self._chart, list[Mark](), list[Mark]()
        if chart.categories is None:
            starts, stops = series.places[:-1], series.places[1:]
        else:
            abreast = 1 if chart.stacked else len(self._bars)
            place = 0 if chart.stacked else [each is series for each in self._bars].index(True)
            thick = min(_BAR_SHARE, _WIDEST_BAR / self._slot) / abreast
            starts = series.places + (place - abreast / 2) * thick
            stops = starts + thick
        for at, value in enumerate(series.numbers.tolist()):
            if np.isnan(value):
                continue
            box = self._frame.box((starts[at], stops[at]), (bases[at], bases[at] + value))
            text = written_value(value, chart.left.style)
            if chart.sideways:
                box = box._replace(width=max(box.width, bool(value)))
            else:
                tall = max(box.height, bool(value))
                box = Box(box.x, box.bottom - tall, box.width - (box.width > 3), tall)
            if chart.categories is not None:
                marks_on_top += self._label_bar(box._replace(tone=tone), text, value < 0)
            tip = self._tip(series, at, text)
            marks.append(box._replace(tone=tone, opacity=series.opacity, tip=tip))
        return marks + marks_on_top

    def _label_bar(self, box: Box, text: str, is_negative: bool) -> list[Mark]:
        """A label inside its bar is given at once. Those outside wait to see if all have room."""
        wide, tall = self._font.width(text), self._font.height
        x, y = box.x + box.width / 2, box.y + box.height / 2
        if self._chart.is_piled:
            if self._chart.has_few_values and wide + 4 < box.width and tall < box.height:
                return [Words(x, y, text, ink_on(box.tone))]
        elif self._chart.sideways:
            self._label(box.right + 4 + wide / 2, y, text, "quiet")
        else:
            self._is_crowded |= len(self._bars) > 1 and wide > box.width + 2
            self._label(
                x, box.bottom + tall / 2 if is_negative else box.y - tall / 2, text, "quiet"
            )
        return []

    def _box_marks(self, series: Series) -> list[Mark]:
        marks: list[Mark] = []
        half, hair = _BAR_SHARE * 0.4, 1 / self._slot
        for at, five in enumerate(series.numbers.tolist()):
            least, low, median, high, most = five
            text = ", ".join(written_value(each, self._chart.left.style) for each in five)
            sides = at - half, at + half
            middle = self._frame.box(sides, (median, median))
            marks += [
                self._frame.box((at - hair / 2, at + hair / 2), (least, most))._replace(
                    tone="accent"
                ),
                self._frame.box(sides, (low, high))._replace(
                    tone="other_bar", tip=self._tip(series, at, text)
                ),
                Box(middle.x - 1, middle.y - 1, middle.width + 2, middle.height + 2, "text"),
            ]
        return marks

    def _point_marks(self, series: Series, tone: str) -> list[Mark]:
        values = series.numbers
        xs, ys = self._frame.point(series.places, values, series.on_right)
        known = np.flatnonzero(~np.isnan(xs + ys)).tolist()
        if series.shape == "dots":
            return [Dots(xs[known], ys[known], tone, 1.9, series.opacity)]
        if series.shape != "line" or len(known) > _MOST_DOTS:
            return [Path(xs[known], ys[known], tone, series.shape == "guide")]
        marks = rate_line(xs, ys, tone)
        for at in known:
            text = written_value(values[at], self._chart.scale_of(series).style)
            marks.append(Box(xs[at] - 6, ys[at] - 6, 12, 12, tone, 0, self._tip(series, at, text)))
            self._label(xs[at], ys[at] - self._font.height / 2 - 6, text, tone)
        return marks

    def _tip(self, series: Series, at: int, text: str) -> str:
        categories = self._chart.categories
        names = [categories[at] if categories else "", series.name]
        about = ", ".join(name[:100] for name in names if name)
        return "" if not self._has_tips else f"{about}: {text}" if about else text

    def _label(self, x: float, y: float, text: str, tone: str) -> None:
        width, height = self._font.width(text) + 2, self._font.height - 4
        self._labels.append((Box(x - width / 2, y - height / 2, width, height, tone), text))

    def _label_marks(self) -> list[Mark]:
        """All or none, for with some left out a label could be taken for its neighbour's."""
        has_line = any(each.shape == "line" for each in self._chart.series)
        labels = [(box, text) for box, text in self._labels if (box.tone != "quiet") == has_line]
        pairs = combinations([box for box, _ in labels], 2)
        is_crowded = len(labels) > _MOST_LABELS or (self._is_crowded and not has_line)
        if is_crowded or any(one.meets(other) for one, other in pairs):
            return []
        marks: list[Mark] = [box._replace(tone="panel", opacity=0.85) for box, _ in labels]
        return marks + [
            Words(box.x + box.width / 2, box.y + box.height / 2, text, box.tone)
            for box, text in labels
        ]

    def _marker_marks(self) -> list[Mark]:
        if (marker := self._chart.marker) is None:
            return []
        area, font = self._frame.area, self._font
        x = min(max(self._frame.point(marker.position, 0)[0], area.x), area.right)
        text = font.fitted(marker.label, area.width - 2 * GAP)
        width, height = font.width(text) + 2 * GAP, font.height + 2
        tag = Box(
            min(max(x - width / 2, area.x), area.right - width), area.y - height, width, height
        )
        return [
            Box(x - 1, area.y, 2, area.height, "accent"),
            tag._replace(tone="accent"),
            Words(tag.x + width / 2, tag.y + height / 2, text, "panel"),
        ]


def _shaded_table(table: ShadedTable, width: float, height: float, font: Font) -> list[Mark]:
    marks, top = title_marks(table.title, width, font)
    if not table.shades.size:
        return marks
    rows, columns = table.shades.shape
    start = side_width(table.row_labels, width, font)
    wide = (width - start) / columns
    headings = [font.wrapped(label, wide - 2, 2) for label in table.column_labels]
    top += font.height * max(map(len, headings)) + GAP
    tall = max(1, min(_TALLEST_CELL, (height - top) / rows))
    marks += row_labels(table.row_labels, Box(start, top, width - start, tall * rows), font)
    for across, lines in enumerate(headings):
        x = start + (across + 0.5) * wide
        marks += [
            Words(x, top - 3 - (up + 0.5) * font.height, t) for up, t in enumerate(lines[::-1])
        ]
        for down, shade in enumerate(np.nan_to_num(table.shades[:, across]).tolist()):
            texts, y = table.texts[down][across], top + down * tall
            tip = f"{table.row_labels[down]}, {table.column_labels[across]}: {texts[0]}"
            marks.append(Box(x - wide / 2, y, wide - 2, tall - 2, "bar", 0.05 + 0.63 * shade, tip))
            fitting = [text for text in texts if font.width(text) < wide - 2]
            marks += [Words(x, y + tall / 2 - 1, text, "text") for text in fitting[:1]]
    return marks
