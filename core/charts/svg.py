"""A chart as SVG, for a web page."""

from ..base.pages import render
from .description import TONES, Figure
from .drawing import draw
from .marks import Dots, Path


def chart_svg(figure: Figure, width: int = 860, height: int = 300) -> str:
    return render(
        "charts/chart.svg",
        title=figure.title,
        width=width,
        height=height,
        marks=[(type(mark).__name__, mark) for mark in draw(figure, width, height).marks],
        colour=lambda tone: TONES.get(tone, tone),
        points=_points,
    )


def _points(mark: Path | Dots) -> list[str]:
    """A long curve has many points to a pixel."""
    pairs = zip(mark.xs.tolist(), mark.ys.tolist(), strict=True)
    points = [f"{x:.1f},{y:.1f}" for x, y in pairs]
    return [point for at, point in enumerate(points) if not at or point != points[at - 1]]
