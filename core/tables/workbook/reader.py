"""A sheet of an .xlsx, .xls or .ods workbook as a grid."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from itertools import islice, repeat
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...base import lazy_polars as pl
from ...base import limits
from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import folded, listed, quoted
from ..grid import Grid, Stored

AUTHOR = "Bin Studio"

_COVER_CELLS = 12
_STORED = {
    float: Stored.NUMBER,
    int: Stored.NUMBER,
    bool: Stored.SWITCH,
    datetime.date: Stored.DATE,
    datetime.datetime: Stored.DATE,
}
# Any program that saves the workbook again changes the editor's name or the time.
_UNTOUCHED = re.compile(
    rf"<cp:lastModifiedBy>{AUTHOR}</.*:created[^>]*>([^<]+)<.*:modified[^>]*>\1<".encode()
)


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    literal = content.startswith(b"PK") and _inspect_archive(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    name, rows = _first_table(
        book, (visible or names) if sheet is None else [_find_sheet(names, sheet)]
    )
    if sheet is None and (others := [each for each in visible if each != name]):
        notify(f"Sheet {quoted(name)} was read. The workbook also has {listed(others)}.", "sheet")
    values = np.array(rows or [[""]], dtype=object)
    kinds = map(_STORED.get, map(type, values.ravel()), repeat(Stored.TEXT))
    stored = np.fromiter(kinds, np.int8, values.size).reshape(values.shape)
    cells = {str(at): _as_text(values[:, at], stored[:, at]) for at in range(values.shape[1])}
    return Grid(pl.DataFrame(cells), stored=stored, sheets=names, sheet=name, literal=literal)


def _first_table(book: CalamineWorkbook, names: list[str]) -> tuple[str | None, list[list[Any]]]:
    """A cover sheet, with a few words and a number at most, is passed over if there is more."""
    covers: list[tuple[int, str | None, list[list[Any]]]] = [(-1, None, [])]
    for name in names:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        filled = list(islice((cell for row in rows for cell in row if cell != ""), _COVER_CELLS))
        numbers = sum(type(cell) in (int, float) for cell in filled)
        if len(filled) == _COVER_CELLS or numbers > 1:
            return name, rows
        if rows:
            covers.append((numbers, name, rows))
    return max(covers, key=lambda cover: cover[0])[1:]


def _find_sheet(names: list[str], wanted: str) -> str:
    for number, name in [*((None, name) for name in names), *enumerate(names, 1)]:
        if folded(number or name) == folded(wanted):
            return name
    message = f"There is no sheet {quoted(wanted)}. Choose {listed(names, 'or')}."
    raise StudioError(Code.UNREADABLE, message, "sheet")


def _as_text(values: Any, stored: Any) -> pl.Series:
    is_number = stored == Stored.NUMBER
    cells = pl.repeat(None, len(values), dtype=pl.String, eager=True)
    numbers = pl.Series(values[is_number].astype(np.float64)).cast(pl.String).str.strip_suffix(".0")
    others = pl.Series(list(map(str, values[~is_number])), dtype=pl.String).replace("", None)
    for places, texts in (
        (np.flatnonzero(is_number), numbers),
        (np.flatnonzero(~is_number), others),
    ):
        if len(places):
            cells = cells.scatter(places, texts)
    return cells


def _inspect_archive(content: bytes) -> bool:
    """Refuse a workbook that would exhaust memory, and say if it is just as we wrote it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check(unpacked, limits.unpacked_allowance(len(content)), "It unpacks to", "bytes")
        names = archive.namelist()

        def holds(name: str, pattern: bytes | re.Pattern[bytes]) -> bool:
            return name in names and bool(re.search(pattern, archive.read(name)))

        if holds("docProps/core.xml", _UNTOUCHED):
            return True
        if holds("xl/styles.xml", rb'formatCode="0{3,}"'):
            notify(
                "Some cells are only formatted to show leading zeros, which the workbook does not "
                "store. They are read as plain numbers. Save the sheet as CSV to keep the zeros."
            )
        # Excel keeps this part whenever it has calculated a formula.
        sheets = (
            [] if "xl/calcChain.xml" in names else [n for n in names if "worksheets/sheet" in n]
        )
        if any(holds(name, rb"</f>(?:<v ?/>|<v></v>)?</c>") for name in sheets):
            notify(
                "Some formulas have never been calculated, so they are read as blanks. Open the "
                "workbook in Excel and save it."
            )
        return False
