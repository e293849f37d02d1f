"""One column's bins as a chart: shares as bars, and the target as a line over them."""

from ..charts.description import Chart, Scale, Series
from .measures import ColumnReport
from .wording import PERCENTAGES

MOST_BINS_DRAWN = 60

_BARS = {"Share": "other_bar", "Second share": "wire"}
_LINES = {"Event rate": "line", "Target mean": "line"}


def bins_chart(column: ColumnReport) -> Chart:
    bins = column.bins.head(MOST_BINS_DRAWN)
    bars = [Series(name, bins[name], tone=tone) for name, tone in _BARS.items() if name in bins]
    lines = [
        Series(name, bins[name], "line", tone=tone, on_right=True)
        for name, tone in _LINES.items()
        if name in bins
    ]
    line = lines[0].name if lines else ""
    return Chart(
        f"Bins of {column.name}",
        bars + lines,
        bins["Name" if "Name" in bins else "Range"].tolist(),
        left=Scale("Share of rows", "percent"),
        right=Scale(line, "percent" if line in PERCENTAGES else "number"),
    )
