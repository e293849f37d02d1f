"""Workbooks for tests to read."""

import re
import zipfile
from contextlib import contextmanager
from copy import copy as copied

import openpyxl
import xlsxwriter
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.table import Table

from support import PROJECT

TYPED = PROJECT / "tests" / "cases" / "typed"


@contextmanager
def made(path, rows=(), corner=(0, 0), name="Sales", **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet(name)
        for number, row in enumerate(rows):
            sheet.write_row(corner[0] + number, corner[1], row)
        yield book, sheet


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(path, folder, part, pattern, replacement):
    """A copy of a workbook with a change in one part's XML."""
    parts = parts_of(path)
    text, count = re.subn(pattern, replacement, parts[part].decode())
    assert count
    with zipfile.ZipFile(folder / "edited.xlsx", "w") as archive:
        for name, content in (parts | {part: text}).items():
            archive.writestr(name, content)
    return folder / "edited.xlsx"


ROWS = [["shop", "units", "price"], ["A", 4, 1.5], ["B", 9, 0.5], ["C", 2, 3], ["D", 7, 2]]


def by_xlsxwriter(path, holder):
    """A title, the table in B3:D7, a note beside it, a chart and a hidden sheet."""
    with made(path, ROWS, corner=(2, 1)) as (book, sheet):
        sheet.merge_range("B1:F1", "Sales by shop", book.add_format({"bold": True}))
        sheet.write_row("B3", ROWS[0], book.add_format({"bold": True, "bg_color": "#FFFF00"}))
        sheet.write_formula("D4", "=C4*3/8", book.add_format({"num_format": "$0.00"}), 1.5)
        sheet.write_blank("E5", None, book.add_format({"border": 1}))
        sheet.write("H4", "Prices include tax")
        sheet.set_column("C:G", 7)
        if holder == "table":
            sheet.add_table("B3:D7", {"columns": [{"header": name} for name in ROWS[0]]})
        else:
            sheet.autofilter("B3:D7")
        chart = book.add_chart({"type": "column"})
        chart.add_series({"values": "=Sales!$C$4:$C$7"})
        sheet.insert_chart("B10", chart)
        (pay := book.add_worksheet("Pay")).write("A1", "secret")
        pay.hide()
    return path


def by_openpyxl(path, holder):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet["B1"], sheet["H4"] = "Sales", "Sales by shop", "Prices include tax"
    sheet.merge_cells("B1:F1")
    for number, row in enumerate(ROWS, 3):
        for place, value in enumerate(row, 2):
            sheet.cell(number, place, value).number_format = "$0.00" if place == 4 else "General"
    if holder == "table":
        sheet.add_table(Table(displayName="Table1", ref="B3:D7"))
    else:
        sheet.auto_filter.ref = "B3:D7"
    (chart := BarChart()).add_data(Reference(sheet, 3, 4, 3, 7))
    sheet.add_chart(chart, "B10")
    book.create_sheet("Pay").sheet_state = "hidden"
    book.save(path)
    return path


def check_copy(original, copy, holder):
    """For the workbooks above, with units and price in two bins each."""
    old, new = (openpyxl.load_workbook(path) for path in (original, copy))
    sheet = new["Sales"]
    assert [[cell.value for cell in row] for row in sheet["E3:F7"]] == [
        ["units_quantized", "price_quantized"],
        [1, 1],
        [2, 1],
        [1, 2],
        [2, 2],
    ]
    assert sheet["F4"].number_format == "General" and sheet["F3"].fill == copied(sheet["D3"].fill)
    for row in old["Sales"]["A1:D8"] + old["Sales"]["G1:H8"]:
        for cell in row:
            now = sheet[cell.coordinate]
            assert now.value == cell.value and (now.number_format == "General") == (
                cell.number_format == "General"
            )
    (held,) = sheet.tables.values() if holder == "table" else [sheet.auto_filter]
    assert held.ref == "B3:F7" and len(sheet._charts) == 1 and "B1:F1" in sheet.merged_cells
    assert new["Pay"].sheet_state == "hidden"
