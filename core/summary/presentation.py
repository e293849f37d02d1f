"""A summary as people read it: its number formats, its chart and its workbook."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..base.files import AnyPath, write_bytes
from ..base.words import joined
from ..charts.description import MOST_SERIES, Chart, Scale, Series, Style
from ..kernels.decimal_sums import in_whole_units
from ..shaping.columns import value_text
from ..tables.options import WriteOptions
from ..tables.source import Source
from ..tables.write import write_file
from .settings import SHARES
from .summarize import FigureColumn, Summary

_MOST_BARS, _MOST_POINTS = 60, 1000
_MOST_PLACES, _ROWS_GLANCED_AT = 4, 1000
_SHEET, _ROWS_ABOVE_A_CHART = "Summary", 24


def decimal_places(summary: Summary) -> dict[str, int | None]:
    """For each column of numbers, the same all through a figure. None is for a percentage."""
    figures: dict[str, list[FigureColumn]] = {}
    for each in summary.columns:
        if each.values.dtype.kind in "iuf":
            figures.setdefault(each.figure, []).append(each)
    places = {name: _places(columns[:MOST_SERIES]) for name, columns in figures.items()}
    return {each.name: places[name] for name, columns in figures.items() for each in columns}


def shown(places: dict[str, int | None], heading: str, value: Any) -> str:
    if pd.isna(value):
        return ""
    if heading not in places:
        return value_text(value)
    if places[heading] is None:
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int | np.integer) else f"{value:,.{places[heading]}f}"


def charted_columns(summary: Summary) -> list[FigureColumn]:
    """The first figure that is an amount, and those like it. Unlike ones cannot share an axis."""
    amounts = [c for c in summary.columns if not c.is_total and c.values.dtype.kind != "M"]
    return [
        each
        for each in amounts
        if (
            each.figure == amounts[0].figure if summary.across else _kind(each) == _kind(amounts[0])
        )
    ]


def summary_chart(summary: Summary) -> Chart | None:
    if not (columns := charted_columns(summary)) or summary.table.empty:
        return None
    is_lines, down = summary.options.chart == "lines", summary.down
    rows = min(len(summary.table), _MOST_POINTS if is_lines else _MOST_BARS)
    labels = [each.labels(summary.members[:rows, at]) for at, each in enumerate(down)]
    names = list(summary.table.columns[: len(down)])
    title = joined(list(dict.fromkeys(each.figure for each in columns)), most=3)
    if groups := [*names, *filter(None, [summary.across])]:
        title += f" by {joined(groups)}"
    cuts = [f"{rows} rows"] * (rows < len(summary.table))
    cuts += [f"{MOST_SERIES} columns"] * (len(columns) > MOST_SERIES)
    take, kind = _kind(columns[0])
    style: Style = "percent" if take in SHARES else "time" if kind == "m" else "number"
    is_count = take in ("count", "distinct") and columns[0].values.dtype.kind == "i"
    return Chart(
        f"{title} (the first {joined(cuts)})" if cuts else title,
        [
            Series(each.name, _floats(each.values[:rows]), "line" if is_lines else "bars")
            for each in columns[:MOST_SERIES]
        ],
        [", ".join(row) for row in zip(*labels, strict=True)] or ["All rows"],
        across=Scale(", ".join(names)),
        left=Scale(style="whole" if is_count else style),
        stacked=summary.options.chart == "stacked",
    )


def save_summary(
    summary: Summary, path: AnyPath, options: WriteOptions, source: Source | None = None
) -> None:
    """A workbook is for reading, and gets totals and a chart. Other files get the dataset."""
    if Path(path).suffix.lower() == ".xlsx" and not options.keep_workbook:
        write_bytes(path, _workbook(summary))
    else:
        write_file(summary.table, path, options, source)


def _workbook(summary: Summary) -> bytes:
    from ..charts.workbook import Cells, native_chart
    from ..tables.workbook.writer import check_fits, new_workbook, write_sheet, write_text

    check_fits(*summary.table.shape)
    table, packed = summary.reading, io.BytesIO()
    digits = decimal_places(summary)
    formats = {
        name: "0.0%" if places is None else f"#,##0.{'0' * places}".rstrip(".")
        for name, places in digits.items()
    }
    (height, width), keys = table.shape, len(summary.down)
    # Read back, it is judged as any report would be, so that its totals are not taken for a row.
    with new_workbook(packed, literal=not summary.has_total_row) as book:
        sheet = write_sheet(book, _SHEET, table, formats)
        heading = book.add_format({"bold": True, "align": "right"})
        for name, pattern in formats.items():
            # In a column that is too narrow, a spreadsheet shows ### for the number.
            at, ends = list(table.columns).index(name), (table[name].min(), table[name].max())
            longest = max(len(name), *(len(shown(digits, name, end)) for end in ends))
            style = book.add_format({"num_format": pattern})
            sheet.set_column(at, at, min(max(longest * 1.2 + 2, 11), 60), style)
            write_text(sheet, 0, at, name, heading)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        if summary.has_total_row:
            look = {"type": "no_errors", "format": book.add_format({"bold": True, "top": 1})}
            sheet.conditional_format(height, 0, height, width - 1, look)
        if keys and (chart := summary_chart(summary)):
            last = len(chart.categories or ())
            places = [table.columns.get_loc(each.name) for each in chart.series]
            cells = [
                Cells([_SHEET, 0, at], [_SHEET, 1, 0, last, keys - 1], [_SHEET, 1, at, last, at])
                for at in places
            ]
            corner = (height + 2, 0) if height <= _ROWS_ABOVE_A_CHART else (1, width + 1)
            sheet.insert_chart(*corner, native_chart(book, chart, cells))
    return packed.getvalue()


def _kind(column: FigureColumn) -> tuple[str, str]:
    return column.take, "m" if column.values.dtype.kind == "m" else "f"


def _floats(values: Any) -> Any:
    column = pd.Series(values)
    amounts = column.dt.total_seconds() if column.dtype.kind == "m" else column
    return amounts.to_numpy(np.float64, na_value=np.nan)


def _places(columns: list[FigureColumn]) -> int | None:
    """As many as were typed, with cents in pairs. Computed figures get four digits or cents."""
    if columns[0].take in SHARES:
        return None
    values = np.concatenate([_floats(each.values[:_ROWS_GLANCED_AT]) for each in columns])
    values = values[np.isfinite(values)]
    units, scale = in_whole_units(values)
    typed = round(math.log10(scale))
    if typed <= _MOST_PLACES and columns[0].take != "mean" and (units % 1 == 0).all():
        return typed and max(typed, 2)
    return min(12, max(2, 2 - math.floor(math.log10(abs(values).max(initial=0) or 1))))
