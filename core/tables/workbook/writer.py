"""Writing .xlsx, in which text is only ever text."""

from __future__ import annotations

import datetime
import io
import math
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

import pandas as pd

from ...base import lazy_polars as pl
from ...base.errors import Code, StudioError
from ...base.progress import checkpoint
from ...base.words import quoted
from ...columns.names import column_names
from ..plain_columns import plain_frame
from .reader import AUTHOR

SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_EXCEL_WHOLE_LIMIT = 10**15
_FIRST_EXCEL_DATE = datetime.date(1900, 3, 1)


class _AllDigits(float):
    """XlsxWriter formats numbers to 16 digits, and a float may need 17."""

    def __format__(self, spec: str) -> str:
        return float.__repr__(self)


def new_workbook(target: BinaryIO) -> Any:
    import xlsxwriter

    book = xlsxwriter.Workbook(target, {"constant_memory": True, "use_zip64": True})
    book.set_properties({"author": AUTHOR})
    return book


def write_workbook(dataset: pd.DataFrame, file: BinaryIO) -> None:
    packed = io.BytesIO()
    with new_workbook(packed) as book:
        write_sheet(book, "Data", dataset)
    file.write(packed.getbuffer())


def check_fits(rows: int, columns: int) -> None:
    if rows >= SHEET_ROWS or columns > SHEET_COLUMNS:
        raise StudioError(
            Code.FAILED,
            f"The table has {rows:,} rows and {columns:,} columns, but a sheet holds at most "
            f"{SHEET_ROWS - 1:,} and {SHEET_COLUMNS:,}. Write it as .csv or .parquet.",
            "path",
        )


def write_sheet(
    book: Any, title: str, dataset: pd.DataFrame, formats: Mapping[str, str] | None = None
) -> None:
    names, frame = column_names(dataset), plain_frame(dataset)
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    writers = []
    for place, (name, column) in enumerate(zip(names, frame, strict=True)):
        longest = column.str.len_chars().max() if column.dtype == pl.String else 0
        longest = max(len(name), longest if isinstance(longest, int) else 0)
        if longest > CELL_CHARACTERS:
            message = f"Column {quoted(name)} has text longer than the {CELL_CHARACTERS:,}"
            raise StudioError(
                Code.FAILED, f"{message} characters that a cell holds. Write it as .csv.", "path"
            )
        least = 19 if column.dtype == pl.Datetime else 11
        style = (
            book.add_format({"num_format": formats[name]}) if formats and name in formats else None
        )
        sheet.set_column(place, place, min(50, max(least, longest + 2)), style)
        write_text(sheet, 0, place, name, bold)
        writers.append(_cell_writer(book, sheet, column))
    # XlsxWriter takes one cell at a time, in row order.
    for row, values in enumerate(frame.iter_rows(), 1):
        if not row % 256:
            checkpoint(row / frame.height)
        for place, value in enumerate(values):
            if value is not None:
                writers[place](row, place, value)
    if frame.height and all(value is None for value in frame.row(-1)):
        sheet.write_string(frame.height, 0, "")


def write_text(sheet: Any, row: int, place: int, text: str, *style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as markup. In pieces it is escaped.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, place, text, *style)


def _cell_writer(book: Any, sheet: Any, column: pl.Series) -> Callable[[int, int, Any], Any]:
    pattern = {pl.Date: "yyyy-mm-dd", pl.Datetime: "yyyy-mm-dd hh:mm:ss"}.get(type(column.dtype))
    style = book.add_format({"num_format": pattern or "0"})

    def text(row: int, place: int, value: Any) -> None:
        write_text(sheet, row, place, str(value))

    def whole(row: int, place: int, value: int) -> None:
        if abs(value) >= _EXCEL_WHOLE_LIMIT:
            text(row, place, value)
        else:
            # Excel's general format would show twelve digits or more as 1.23457E+11.
            sheet.write_number(row, place, value, style if abs(value) >= 10**11 else None)

    def number(row: int, place: int, value: float) -> None:
        if math.isfinite(value):
            sheet.write_number(row, place, _AllDigits(value))
        else:
            text(row, place, value)

    def decimal(row: int, place: int, value: Any) -> None:
        (number if len(value.as_tuple().digits) <= 15 else text)(row, place, value)

    def date(row: int, place: int, value: datetime.date) -> None:
        if value.toordinal() < _FIRST_EXCEL_DATE.toordinal():
            text(row, place, value)
        else:
            sheet.write_datetime(row, place, value, style)

    if column.dtype == pl.Boolean:
        return sheet.write_boolean  # type: ignore[no-any-return]
    if column.dtype.is_numeric():
        return (
            whole if column.dtype.is_integer() else number if column.dtype.is_float() else decimal
        )
    return date if pattern else text
