"""The report as a workbook: a summary, every bin, and a chart for each column."""

import io

import pandas as pd

from ..charts.workbook import add_chart_sheet
from ..tables.workbook.writer import check_fits, new_workbook, write_sheet, write_text
from .chart import bins_chart
from .measures import Report
from .wording import PERCENTAGES, findings, meanings

_MOST_CHARTS = 50
_NOTES_WIDTH, _LINE_POINTS = 100, 15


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
        add_chart_sheet(book, "Charts", list(map(bins_chart, report.columns[:_MOST_CHARTS])))
        for sheet in book.worksheets():
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return packed.getvalue()
