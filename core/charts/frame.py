"""A chart's title, legend, axes and labels, and the room that they leave for its series."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .axis import Axis
from .description import Chart, Series
from .marks import Box, Font, Mark, Words
from .ticks import labelled_ticks, round_axis

GAP = 6
_TICK_APART, _TICK_ABOVE = 85, 36
_LEAST_FOR_A_NAME = 30
_TALLEST_ROW, _LABEL_LINES, _LEGEND_LINES = 36, 3, 3


@dataclass(frozen=True)
class Frame:
    area: Box
    across: Axis
    """Category 0 is at position 0, and so on."""
    left: Axis
    right: Axis
    sideways: bool

    def point(self, position: Any, value: Any, on_right: bool = False) -> tuple[Any, Any]:
        """For numbers or arrays."""
        area, along = self.area, self.across.share_of(position)
        up = np.clip((self.right if on_right else self.left).share_of(value), 0, 1)
        if self.sideways:
            return area.x + up * area.width, area.y + along * area.height
        return area.x + along * area.width, area.bottom - up * area.height

    def box(self, sides: tuple[float, float], ends: tuple[float, float]) -> Box:
        (x, y), (other_x, other_y) = map(self.point, sides, ends)
        return Box(min(x, other_x), min(y, other_y), abs(other_x - x), abs(other_y - y))

    def position_at(self, x: float) -> float:
        return self.across.value_at(min(max((x - self.area.x) / self.area.width, 0), 1))


def title_marks(title: str, width: float, font: Font) -> tuple[list[Mark], float]:
    """Also gives the height that is used."""
    words = Words(2, font.height / 2 + 2, font.fitted(title, width - 4), "text", "start")
    return ([words], font.height + GAP) if title else ([], 0)


def frame_chart(chart: Chart, width: float, height: float, font: Font) -> tuple[Frame, list[Mark]]:
    marks, top = title_marks(chart.title, width, font)
    legend, top = _legend(chart, top, width, font)
    has_right = any(each.on_right for each in chart.series)
    under = chart.left.title if chart.sideways else chart.across.title
    if not chart.sideways and (chart.left.title or chart.right.title):
        y, top = top + font.height / 2, top + font.height
        marks.append(Words(2, y, font.fitted(chart.left.title, width / 2), anchor="start"))
        marks.append(Words(width - 2, y, font.fitted(chart.right.title, width / 2), anchor="end"))
    top += font.height * (1.6 if chart.marker else 0.7)
    bottom = height - GAP - font.height * (1 + bool(under))
    count = max(
        2, int(width * 0.6 / _TICK_APART if chart.sideways else (bottom - top) / _TICK_ABOVE)
    )
    left, right = (_value_axis(chart, on_right, count) for on_right in (False, True))
    left_ticks = labelled_ticks(left, chart.left.style, count + (left.low < 0))
    right_ticks = labelled_ticks(right, chart.right.style, count) if has_right else {}
    categories = chart.categories or ()
    start = side_width(categories if chart.sideways else left_ticks.values(), width, font)
    room = max(1, width - start - max(side_width(right_ticks.values(), width, font), 3 * GAP))
    labels = {} if chart.sideways else _labels_under(categories, room, font)
    label_lines = max(map(len, labels.values()), default=1)
    bottom -= font.height * (label_lines - 1)
    if chart.sideways:
        bottom = min(bottom, top + _TALLEST_ROW * len(categories))
    area = Box(start, top, room, max(1, bottom - top))
    frame = Frame(area, _across_axis(chart), left, right, chart.sideways)
    if chart.sideways:
        marks += _ticks_under({frame.point(0, v)[0]: t for v, t in left_ticks.items()}, area, font)
        marks += row_labels(categories, area, font)
    else:
        for value, text in left_ticks.items():
            y = frame.point(0, value)[1]
            marks += [Box(area.x, y, room, 1, "border", 0.45 if value else 1)]
            marks += [Words(area.x - GAP, y, text, anchor="end")]
    for value, text in right_ticks.items():
        y = frame.point(0, value, True)[1]
        marks += [
            Box(area.right, y, 3, 1, "wire"),
            Words(area.right + GAP, y, text, anchor="start"),
        ]
    if chart.categories is None:
        ticks = labelled_ticks(frame.across, chart.across.style, max(2, int(room / _TICK_APART)))
        marks += _ticks_under({frame.point(at, 0)[0]: t for at, t in ticks.items()}, area, font)
    for at, lines in labels.items():
        x, y = frame.point(at, 0)[0], area.bottom + 3 + font.height / 2
        marks += [Words(x, y + row * font.height, line) for row, line in enumerate(lines)]
    if under:
        y = area.bottom + GAP + font.height * (label_lines + 0.4)
        marks.append(Words(area.x + room / 2, y, font.fitted(under, room)))
    return frame, marks + legend


def stack_bases(chart: Chart) -> list[NDArray[Any]]:
    """Where each series starts from. Stacked bars grow away from zero on both sides."""
    above = below = np.zeros(1)
    bases = []
    for each in chart.series:
        if chart.stacked and each.shape == "bars":
            values = np.nan_to_num(each.numbers)
            bases.append(np.where(values < 0, below, above))
            above, below = above + values.clip(0), below + values.clip(None, 0)
        else:
            bases.append(np.zeros_like(each.numbers))
    return bases


def side_width(texts: Iterable[str], width: float, font: Font) -> float:
    widest = max((font.width(text[:100]) for text in texts), default=0)
    return min(widest + 3, width * 0.42) + GAP


def row_labels(labels: Sequence[str], area: Box, font: Font) -> list[Mark]:
    height = area.height / max(len(labels), 1)
    return [
        Words(
            area.x - GAP,
            area.y + (at + 0.5) * height,
            font.fitted(labels[at], area.x - GAP),
            anchor="end",
        )
        for at in range(0, len(labels), math.ceil(font.height * 0.7 / height))
    ]


def _value_axis(chart: Chart, on_right: bool, count: int) -> Axis:
    if limits := (chart.right if on_right else chart.left).limits:
        return Axis(*limits)
    pairs = zip(chart.series, stack_bases(chart), strict=True)
    ends = [each.numbers + base for each, base in pairs if each.on_right == on_right]
    low, high = _extent(ends)
    if any(each.shape in ("dots", "boxes") for each in chart.series):
        return Axis.around(low, high)
    # From zero, or values that hardly differ would look far apart. Labels need room at the end.
    room = 1 if chart.is_piled else 1.14 if chart.sideways else 1.08
    low, high = min(low, 0) * room, max(high, 0) * room
    if 0 < -low < high / (2 * count):  # A small credit does not get a whole step to itself.
        return replace(round_axis(0, high, count), low=low)
    return round_axis(low, high, count)


def _across_axis(chart: Chart) -> Axis:
    if chart.categories is not None:
        return Axis(-0.5, max(len(chart.categories), 1) - 0.5)
    if chart.across.limits:
        return Axis(*chart.across.limits)
    return Axis.around(*_extent([each.places for each in chart.series]))


def _extent(arrays: list[NDArray[Any]]) -> tuple[float, float]:
    known = np.concatenate([[], *(each[np.isfinite(each)] for each in arrays)])
    return (float(known.min()), float(known.max())) if len(known) else (0, 0)


def _legend(chart: Chart, top: float, width: float, font: Font) -> tuple[list[Mark], float]:
    named: list[tuple[Series, str]] = [
        pair for pair in zip(chart.series, chart.tones(), strict=True) if pair[0].name
    ]
    if len(named) < 2:
        return [], top
    marks: list[Mark] = []
    x, y = 2.0, top + font.height / 2
    for series, tone in named:
        name = font.fitted(series.name, width / math.ceil(len(named) / _LEGEND_LINES) - 32)
        if x + 18 + font.width(name) > width:
            x, y = 2, y + font.height
        thick = 10 if series.shape == "bars" else 3
        marks.append(Box(x, y - thick / 2, 12, thick, tone, series.opacity))
        marks.append(Words(x + 17, y, name, anchor="start"))
        x += 32 + font.width(name)
    return marks, y + font.height / 2 + GAP


def _labels_under(categories: Sequence[str], room: float, font: Font) -> dict[int, list[str]]:
    """Wrapped, and thinned out until most words fit."""
    glanced = categories[:: len(categories) // 40 + 1]
    words = [word for text in glanced for word in text[:100].split()]
    needed = min(max(map(font.width, words), default=0), 80) + GAP
    slot = room / max(len(categories), 1)
    step = math.ceil(needed / slot)
    # The bars between two dates can be guessed, and those between two names cannot.
    if step > 1 and slot >= _LEAST_FOR_A_NAME and all(text[:1].isalpha() for text in categories):
        cut = [font.fitted(text, slot - 3) for text in categories]
        if len(set(cut)) == len(cut):
            return {at: [text] for at, text in enumerate(cut)}
    return {
        at: font.wrapped(categories[at], slot * step - GAP, _LABEL_LINES) or [""]
        for at in range(0, len(categories), step)
    }


def _ticks_under(ticks: dict[float, str], area: Box, font: Font) -> list[Mark]:
    marks: list[Mark] = []
    free_from = 0.0
    for x, text in ticks.items():
        marks.append(Box(x, area.y, 1, area.height + 3, "border", 0.45))
        half = font.width(text) / 2
        middle = min(x, area.right + 3 * GAP - half)
        if middle - half >= free_from:
            marks.append(Words(middle, area.bottom + 4 + font.height / 2, text))
            free_from = middle + half + GAP
    return marks
