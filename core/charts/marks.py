"""The few plain things that every chart is made of. Lengths are pixels, from the top left."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from numpy.typing import NDArray

_LONGEST_TEXT = 200


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    tone: str = "panel"
    opacity: float = 1
    tip: str = ""

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def meets(self, other: "Box") -> bool:
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )


class Path(NamedTuple):
    xs: NDArray[Any]
    ys: NDArray[Any]
    tone: str
    dashed: bool = False


class Dots(NamedTuple):
    xs: NDArray[Any]
    ys: NDArray[Any]
    tone: str
    radius: float
    opacity: float = 1


class Words(NamedTuple):
    x: float
    y: float
    """Halfway up the line of text."""
    text: str
    tone: str = "quiet"
    anchor: Literal["start", "middle", "end"] = "middle"


Mark: TypeAlias = Box | Path | Dots | Words


def _guessed_width(text: str) -> float:
    return sum(12 if unicodedata.east_asian_width(each) in "WF" else 6.6 for each in text)


@dataclass(frozen=True)
class Font:
    """By default, a guess at a browser's 12-pixel letters."""

    width: Callable[[str], float] = _guessed_width
    height: float = 15

    def fitted(self, text: str, room: float) -> str:
        """On one line, cut short where it must be."""
        text = " ".join(
            "".join(c if c.isprintable() else " " for c in text[:_LONGEST_TEXT]).split()
        )
        while (width := self.width(text)) > max(room, 0):
            kept = min(int(len(text) * room / width), len(text) - 1) - 1
            text = f"{text[:kept]}…" if kept > 0 else ""
        return text

    def wrapped(self, text: str, room: float, most: int) -> list[str]:
        lines: list[str] = []
        for word in text[:_LONGEST_TEXT].split():
            if lines and (len(lines) == most or self.width(f"{lines[-1]} {word}") <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.fitted(line, room) for line in lines]
