"""The user's own workbook, with new columns beside its table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import pandas as pd

from ...base import lazy_polars as pl
from ...base.notices import notify
from ...base.progress import checkpoint
from ...base.words import counted, listed
from ...columns.names import FILE_ROW, column_names
from ..source import Source
from . import moments
from .area import Area
from .cells import Cells, sheet_of, value_cells
from .package import Package
from .room import check_free, refusal, room_beside_table
from .sheet import Sheet
from .sheet_xml import ROW_TAG, SheetXml, joined_bytes
from .styles import Styles
from .widening import widened_filter_name, widened_ranges, widened_tables, with_widths

_PIECES_AT_ONCE = 200_000


def what_goes_with_copy(source: Source | None) -> str:
    """For the user to read before they pass the copy on. Empty if there is nothing to tell."""
    sheet = sheet_of(source)
    if not sheet or not sheet.other_sheets:
        return ""
    names = [f'"{name}"' + " (hidden)" * hidden for name, hidden in sheet.other_sheets.items()]
    return f"The copy also holds the {'sheet' if len(names) == 1 else 'sheets'} {', '.join(names)}."


def check_copy(dataset: pd.DataFrame, source: Source | None) -> tuple[Source, Sheet, list[int]]:
    """Refuse a dataset that is not the whole table, and give the places of its new columns."""
    if not source or not (sheet := sheet_of(source)):
        raise refusal("the data did not come from one")
    if not sheet.is_xlsx:
        raise refusal("it is not an .xlsx file", "Save it as one")
    if dataset.index.name != FILE_ROW or dataset.index.has_duplicates:
        raise refusal("these rows are no longer the sheet's own")
    if lost := len(source.values.index.difference(dataset.index)):
        raise refusal(f"the result lacks {counted(lost, 'row')} of the table")
    names, own = column_names(dataset), column_names(source.values)
    origins = dict(zip(names, source.origins(dataset), strict=True))
    if dropped := [name for name in own if name not in origins]:
        raise refusal(f"the result lacks {listed(dropped)}")
    if changed := [name for name in own if origins[name] is None]:
        raise refusal(f"the result changes {listed(changed)}", "Set the Output mode to Append")
    return source, sheet, [place for place, name in enumerate(names) if name not in own]


def write_copy(dataset: pd.DataFrame, file: BinaryIO, source: Source | None) -> None:
    source, sheet, places = check_copy(dataset, source)
    package = Package(sheet.content)
    if b"macroEnabled" in package.read("[content_types].xml"):
        raise refusal("it is of the kind that holds macros", "Save it as .xlsx")
    if places and any(part.startswith("_xmlsignatures/") for part in package.parts):
        raise refusal("a change would break its digital signature", "Remove the signature")
    new = dataset.iloc[:, places].sort_index()
    package.write(file, _changed_parts(package, source, sheet, new) if places else {})
    if words := what_goes_with_copy(source):
        notify(words, "keep_workbook")


def _changed_parts(
    package: Package, source: Source, sheet: Sheet, new: pd.DataFrame
) -> dict[str, Iterator[bytes] | list[bytes]]:
    part, names, styles = package.sheet_part(sheet.name), column_names(new), Styles(package)
    xml, room = SheetXml(package.read(part)), room_beside_table(source, sheet, len(names))
    if xml.pieces["xml"].str.contains("<!", literal=True).any():
        raise refusal("its XML is of an unusual kind", "Save it again in Excel")
    check_free(room, package, part, xml)
    first_day = moments.DAYS_TO_1904 * package.has_flag("workbookPr", "date1904")
    # Each new cell looks like the last one of its row, apart from its number format.
    beside, added, widths = sheet.looks.styles[:, room.left - 1], [], []
    for place, name in enumerate(names):
        checkpoint(place / len(names))
        cells = value_cells(name, new.iloc[:, place], first_day=first_day)
        widths.append(cells.width)
        heading = value_cells(name, pd.Series([name]))
        for each, rows in ((heading, source.header_rows[-1:]), (cells, new.index)):
            if len(rows):
                at = np.asarray(rows) - 1
                added.append(_pieces(each, at, room.left + place, beside[at], styles, xml.prefix))
    xml.before, xml.after = with_widths(xml, room, widths), widened_ranges(xml.after, room)
    return {
        part: _merged(xml, pl.concat(added)),
        **styles.changed_part(),
        **widened_tables(package, part, room, names),
        **widened_filter_name(package, sheet.name, room),
    }


def _pieces(
    cells: Cells, rows: np.ndarray, column: int, like: np.ndarray, styles: Styles, prefix: str
) -> pl.DataFrame:
    used, places = np.unique(like, return_inverse=True)
    made = np.array([styles.like(int(each), cells.usual_format) for each in used])[places]
    row = pl.Series(rows, dtype=pl.Int32)
    xml = cells.xml(slice(None), (row + 1).cast(pl.String), column, made, prefix)
    return pl.select(xml=xml, row=row, column=pl.lit(column, pl.Int32))


def _merged(xml: SheetXml, added: pl.DataFrame) -> Iterator[bytes]:
    """The new cells take the place of any empty ones that were there."""
    piece, is_row, tag = pl.col("xml"), pl.col("column") == ROW_TAG, f"{xml.prefix}row"
    old = xml.pieces.drop("style")
    # A row that holds only the lower part of a merged cell may have no tag.
    rows = added.select(
        xml=pl.format(f'<{tag} r="{{}}">', pl.col("row") + 1), row="row", column=ROW_TAG
    ).cast({"column": pl.Int32})
    order = pl.col("row").cast(pl.Int64) * 2**16 + pl.col("column")
    pieces = (
        pl.concat([added, old, rows])
        .sort(order, maintain_order=True)
        .filter((order.diff() != 0).fill_null(True))
    )
    ends = pieces.filter(~is_row).select(
        pl.col("row", "column").min().name.prefix("first_"), pl.col("row", "column").max()
    )
    yield xml.opening(Area(*ends.row(0))).encode()
    # Each row's end is written anew, before the next row. `spans` is a hint that no longer holds.
    opened = piece.str.replace(r"""\sspans=["'][^"']*["']""", "").str.replace(
        "/>", ">", literal=True
    )
    for start in range(0, pieces.height, _PIECES_AT_ONCE):
        checkpoint(start / pieces.height)
        some = pieces.slice(start, _PIECES_AT_ONCE).with_columns(
            piece.str.replace(f"</{tag}>", "", literal=True)
        )
        tags = some["column"].eq(ROW_TAG).arg_true()
        texts = some["xml"].scatter(tags, f"</{tag}>" + some[tags].select(opened).to_series())
        yield joined_bytes(texts).removeprefix(b"" if start else f"</{tag}>".encode())
    yield f"</{tag}>{xml.closing()}".encode()
