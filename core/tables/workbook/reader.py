"""A sheet of an .xlsx, .xls or .ods workbook as a grid."""

from __future__ import annotations

import io
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import counted, folded, listed, quoted
from ..grid import Grid
from .area import Area, cell_name
from .looks import Looks, xlsx_looks
from .package import Package
from .sheet import Sheet
from .sheet_xml import SheetXml
from .values import SheetValues

AUTHOR = "Bin Studio"

_COVER_CELLS = 12
# Any program that saves the workbook again changes the editor's name or the time.
_UNTOUCHED = re.compile(
    rf"<cp:lastModifiedBy>{AUTHOR}</.*:created[^>]*>([^<]+)<.*:modified[^>]*>\1<".encode()
)


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    package = Package(content) if content.startswith(b"PK") else None
    book = _opened(content, package)
    hidden = {each.name: each.visible != SheetVisibleEnum.Visible for each in book.sheets_metadata}
    names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [name for name in names if not hidden[name]]
    tried = (visible or names) if sheet is None else [_find_sheet(names, sheet)]
    found, xml = _first_table(book, package, tried)
    name = found.name
    if sheet is None and (others := [each for each in visible if each != name]):
        notify(f"Sheet {quoted(name)} was read. The workbook also has {listed(others)}.", "sheet")
    values = SheetValues(found)
    if package and xml:
        looks = xlsx_looks(package, package.sheet_part(name), xml, values.held.shape)
        values.take_days_from(xml, looks, package.has_flag("workbookPr", "date1904"))
    else:
        merges = [] if package else found.merged_cell_ranges
        looks = Looks(
            np.zeros(values.held.shape, np.int32), merges=[Area(*a, *b) for a, b in merges]
        )
    _notify_of_uncalculated(looks)
    values.blank(looks.uncalculated)
    values.fill_merges(looks)
    literal = bool(package and _UNTOUCHED.search(package.read("docprops/core.xml")))
    cells, stored = values.spelt(looks)
    del hidden[name]
    return Grid(
        cells,
        stored=stored,
        sheets=names,
        sheet=name,
        literal=literal,
        numbers=values.as_compared(literal),
        totals=looks.totals_rows,
        hidden=looks.hidden_rows,
        book=Sheet(name, values.held, values.numbers, looks, content, hidden, bool(xml)),
    )


def _opened(content: bytes, package: Package | None) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        if not package:
            raise
    # calamine refuses slips in a zip's headers that Excel lets pass.
    package.write(mended := io.BytesIO(), {})
    return CalamineWorkbook.from_filelike(io.BytesIO(mended.getvalue()))


def _first_table(
    book: CalamineWorkbook, package: Package | None, names: list[str]
) -> tuple[CalamineSheet, SheetXml | None]:
    """A cover sheet, with a few words and a number at most, is passed over if there is more."""
    covers = []
    for name in names:
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(book.get_sheet_by_name, name, load_merged_cells=not package)
            part = package and package.sheet_part(name)
            xml = SheetXml(package.read(part)) if package and part else None
            sheet = loading.result()
        if sheet.end is None:
            continue
        filled = []
        for row in sheet.iter_rows():
            filled += [cell for cell in row if cell != ""]
            numbers = sum(type(cell) in (int, float) for cell in filled)
            if len(filled) >= _COVER_CELLS or numbers > 1:
                return sheet, xml
        covers.append((numbers, sheet, xml))
    if not covers:
        raise StudioError(Code.EMPTY, "There is nothing in it.", "path")
    return max(covers, key=lambda cover: cover[0])[1:]


def _find_sheet(names: list[str], wanted: str) -> str:
    for number, name in [*((None, name) for name in names), *enumerate(names, 1)]:
        if folded(number or name) == folded(wanted):
            return name
    message = f"There is no sheet {quoted(wanted)}. Choose {listed(names, 'or')}."
    raise StudioError(Code.UNREADABLE, message, "sheet")


def _notify_of_uncalculated(looks: Looks) -> None:
    if cells := looks.uncalculated:
        notify(
            f"Formulas that have never been calculated are read as blanks: "
            f"{counted(len(cells), 'cell')}, starting with {cell_name(*cells[0])}. Open the "
            "workbook in Excel and save it."
        )
