"""A chart's axis: where a value goes, and which round numbers to mark."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from ..base.decimals import Number, rounded, shortened, written

_WIDEST = 1e300


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    knee: float | None = None
    """Makes it logarithmic beyond this size and even within it, so zero and negatives fit."""

    @classmethod
    def around(cls, low: Number, high: Number, knee: float | None = None) -> "Axis":
        low, high = (min(max(float(end), -_WIDEST), _WIDEST) for end in (low, high))
        room = max(abs(low) * 1e-12, 1e-300) if high > low else abs(low) / 10 or 1
        return cls(low - room, high + room, knee).zoomed(1.05, 0.5)

    def share_of(self, value: Number) -> float:
        start = self._warp(self.low)
        return (self._warp(value) - start) / (self._warp(self.high) - start)

    def value_at(self, share: float) -> float:
        start = self._warp(self.low)
        warped = start + share * (self._warp(self.high) - start)
        value = self.knee * math.sinh(min(max(warped, -700), 700)) if self.knee else warped
        return min(max(value, -_WIDEST), _WIDEST)

    def zoomed(self, factor: float, about: float) -> "Axis":
        return self._between(about - about * factor, about + (1 - about) * factor)

    def panned(self, share: float) -> "Axis":
        return self._between(share, 1 + share)

    def step_at(self, value: Number, share: float) -> Fraction:
        """The round step that covers at least this share of the axis, near this value."""
        at = min(max(self.share_of(value), 0), 1)
        return round_step(self.value_at(at + share / 2) - self.value_at(at - share / 2))

    def ticks(self, count: int) -> list[Number]:
        if self.knee:
            powers = range(math.floor(math.log10(self.knee)), 301)
            for firsts in ((1, 2, 5), (1,)):
                sizes = [float(f"{first}e{power}") for power in powers for first in firsts]
                marks = [s for s in (0, *sizes, *(-s for s in sizes)) if self.low <= s <= self.high]
                if 2 < len(marks) <= count or (firsts == (1,) and len(marks) > 2):
                    return [*sorted(marks)[:: -(-len(marks) // count)]]
        step = round_step((self.high - self.low) / count)
        first, last = math.ceil(Fraction(self.low) / step), math.floor(Fraction(self.high) / step)
        return [rounded(step * multiple) for multiple in range(first, last + 1)]

    def _warp(self, value: Number) -> float:
        return math.asinh(min(max(value / self.knee, -1e308), 1e308)) if self.knee else value

    def _between(self, start: float, stop: float) -> "Axis":
        low, high = self.value_at(start), self.value_at(stop)
        usable = high - low > max(abs(low) * 1e-13, 1e-305)
        return replace(self, low=low, high=high) if usable else self


def round_step(least: float) -> Fraction:
    least = max(least, 1e-307)
    power = Fraction(10) ** math.floor(math.log10(least))
    return next(power * first for first in (1, 2, 5, 10, 20) if power * first >= least * 0.999)


def snapped(value: Number, step: Fraction) -> Number:
    return rounded(round(Fraction(value) / step) * step)


def brief(value: Number, digits: int = 6) -> str:
    """For marks and statistics, with thousands marks from five digits on."""
    value = shortened(value, digits)
    if abs(value) >= 1e15:
        return f"{value:.{digits}g}"
    return f"{value:,}".removesuffix(".0") if abs(value) >= 10_000 else written(value)
