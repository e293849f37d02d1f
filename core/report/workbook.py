"""The report as a workbook: a summary, every bin, and a chart for each column."""

import io
import re
from typing import Any

import pandas as pd

from ..tables.workbook.writer import check_fits, new_workbook, write_sheet, write_text
from .chart import FIRST, LINE, SECOND
from .measures import Report
from .wording import PERCENTAGES, findings, meanings

_MOST_CHARTS = 50
_NOTES_WIDTH, _LINE_POINTS = 100, 15
_ROWS_PER_CHART = 17
# Left to itself, a spreadsheet starts near the lowest bar, which inflates small differences.
_SHARE_AXIS = {"min": 0, "num_format": "0%"}


def report_workbook(report: Report) -> bytes:
    bins = pd.concat([column.bins for column in report.columns], ignore_index=True)
    check_fits(*bins.shape)
    packed = io.BytesIO()
    with new_workbook(packed) as book:
        notes = book.add_worksheet("Findings")
        notes.set_column(0, 0, _NOTES_WIDTH, book.add_format({"text_wrap": True}))
        write_text(notes, 0, 0, "Bin report", book.add_format({"bold": True, "font_size": 16}))
        glossary = [f"{term}: {text}" for term, text in meanings(report).items()]
        for row, line in enumerate([report.description, "", *findings(report), "", *glossary], 1):
            write_text(notes, row, 0, line)
            # Not every spreadsheet grows a row to fit its wrapped text.
            notes.set_row(row, _LINE_POINTS * (len(line) // _NOTES_WIDTH + 1))
        for title, table in (("Columns", report.summary()), ("Bins", bins)):
            formats = {
                str(name): "0.0%" if name in PERCENTAGES else "#,##0.000"
                for name, column in table.items()
                if column.dtype.kind == "f"
            }
            write_sheet(book, title, table, formats)
        _add_charts(book, report, list(bins.columns))
        for sheet in book.worksheets():
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return packed.getvalue()


def _add_charts(book: Any, report: Report, headings: list[str]) -> None:
    sheet, first = book.add_worksheet("Charts"), 1
    for number, column in enumerate(report.columns[:_MOST_CHARTS]):
        last = first + len(column.bins) - 1
        cells = {name: ["Bins", first, at, last, at] for at, name in enumerate(headings)}
        bars = book.add_chart({"type": "column"})
        for name in ("Share", "Second share", "Event rate", "Target mean"):
            if name in cells:
                series = {"name": name, "categories": cells["Range"], "values": cells[name]}
                if name in ("Share", "Second share"):
                    bars.add_series(
                        series
                        | {"gap": 40, "fill": {"color": FIRST if name == "Share" else SECOND}}
                    )
                else:
                    line = book.add_chart({"type": "line"})
                    marker = {"type": "circle", "fill": {"color": LINE}, "border": {"color": LINE}}
                    line.add_series(
                        series | {"y2_axis": True, "marker": marker, "line": {"color": LINE}}
                    )
                    if name in PERCENTAGES:
                        line.set_y2_axis(_SHARE_AXIS)
                    bars.combine(line)
        # XlsxWriter takes a title with a "!" for a formula, and lets control characters through.
        title = re.sub(r"[!\x00-\x1f]", " ", column.name)[:200]
        bars.set_title({"name": f"Bins of {title}", "name_font": {"size": 12}})
        bars.set_y_axis(_SHARE_AXIS | {"major_gridlines": {"visible": False}})
        bars.set_legend({"position": "bottom"})
        bars.set_size({"width": 860, "height": 320})
        sheet.insert_chart(number * _ROWS_PER_CHART, 0, bars)
        first = last + 1
