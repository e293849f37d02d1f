"""The user's own workbook, with new columns beside its table."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from ...base.notices import notify
from ...base.words import counted, listed
from ...columns.names import FILE_ROW, column_names
from ..source import Source
from . import moments
from .area import SHEET_ROWS, Area, cell_name
from .cell_xml import cell_xml
from .cells import Cells, sheet_of, value_cells
from .package import Package
from .room import check_free, refusal, room_beside_table
from .sheet import Sheet
from .sheet_xml import ROW_TAG, SheetXml, joined_bytes
from .styles import Styles
from .widening import widened_filter_name, widened_ranges, widened_tables, with_widths


@dataclass(frozen=True)
class _Band:
    """New cells in some rows of all the new columns."""

    columns: list[Cells]
    rows: NDArray[np.int32]
    styles: list[NDArray[np.intp]]

    @classmethod
    def styled(
        cls, columns: list[Cells], row_numbers: Any, like: NDArray[np.int32], styles: Styles
    ) -> _Band:
        """Each cell has the style that `like` has in its row, apart from the number format."""
        rows = np.asarray(row_numbers, np.int32) - 1
        used, places = np.unique(like[rows], return_inverse=True)
        made = {
            wanted: np.array([styles.like(style, wanted) for style in used.tolist()], np.intp)[
                places
            ]
            for wanted in dict.fromkeys(cells.usual_format for cells in columns)
        }
        return cls(columns, rows, [made[cells.usual_format] for cells in columns])

    def pieces(self, start: int, stop: int, left: int, prefix: str) -> pl.DataFrame:
        part = slice(*np.searchsorted(self.rows, [start, stop]).tolist())
        rows, styles = self.rows[part], np.concatenate([each[part] for each in self.styles])
        places = np.arange(left, left + len(self.columns), dtype=np.int32)
        return pl.DataFrame(
            {
                "xml": cell_xml(self.columns, part, rows, left, styles, prefix),
                "row": np.tile(rows, len(places)),
                "column": places.repeat(len(rows)),
            }
        )


def _checked(dataset: pd.DataFrame, source: Source | None) -> tuple[Source, Sheet, list[int]]:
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
    source, sheet, places = _checked(dataset, source)
    package = Package(sheet.content)
    if b"macroEnabled" in package.read("[content_types].xml"):
        raise refusal("it is of the kind that holds macros", "Save it as .xlsx")
    if places and any(part.startswith("_xmlsignatures/") for part in package.parts):
        raise refusal("a change would break its digital signature", "Remove the signature")
    new = dataset.iloc[:, places].sort_index()
    try:
        package.write(file, _changed_parts(package, source, sheet, new) if places else {})
    except (ValueError, LookupError, BadZipFile, zlib.error) as error:
        raise refusal("a part of it is damaged", "Save it again in Excel") from error
    if words := sheet.what_goes_with_a_copy():
        notify(words, "keep_workbook")


def _changed_parts(
    package: Package, source: Source, sheet: Sheet, new: pd.DataFrame
) -> dict[str, Iterator[bytes] | list[bytes]]:
    part, names, styles = package.sheet_part(sheet.name), column_names(new), Styles(package)
    xml, room = SheetXml(package, part), room_beside_table(source, sheet, len(names))
    check_free(room, sheet, package, part)
    first_day = moments.DAYS_TO_1904 * package.has_flag("workbookPr", "date1904")
    columns = [
        value_cells(name, new.iloc[:, place], first_day=first_day)
        for place, name in enumerate(names)
    ]
    headings = [value_cells(name, pd.Series([name])) for name in names]
    beside = sheet.styles[:, room.left - 1]
    bands = [
        _Band.styled(headings, source.header_rows[-1:], beside, styles),
        _Band.styled(columns, new.index, beside, styles),
    ]
    xml.before = with_widths(xml, room, [cells.width for cells in columns])
    return {
        part: _with_bands(xml, bands, room),
        **styles.changed_part(),
        **widened_tables(package, part, room, names),
        **widened_filter_name(package, sheet.name, room),
    }


def _with_bands(xml: SheetXml, bands: list[_Band], room: Area) -> Iterator[bytes]:
    def merged(old: pl.DataFrame, stop: int) -> bytes:
        added = pl.concat(band.pieces(start, stop, room.left, xml.prefix) for band in bands)
        return _merged(added, old.select(added.columns), xml.prefix)

    yield xml.opening(room).encode()
    start = 0
    for block in xml.blocks():
        _check_block(block, start, room, xml.prefix)
        stop = block["row"][-1] + 1 if block.height else start
        yield merged(block, stop)
        start = stop
    yield merged(block.clear(), SHEET_ROWS)
    xml.after = widened_ranges(xml.after, room)
    yield xml.closing().encode()


def _check_block(block: pl.DataFrame, first_row: int, room: Area, prefix: str) -> None:
    piece, row, column = pl.col("xml"), pl.col("row"), pl.col("column")
    if block.select((piece.str.contains("<!", literal=True) | (row < first_row)).any()).item():
        raise refusal("its XML is of an unusual kind", "Save it again in Excel")
    inside = row.is_between(room.top, room.bottom), column.is_between(room.left, room.right)
    for place in (
        block.filter(*inside).filter(piece.str.contains(f"<{prefix}f")).iter_rows(named=True)
    ):
        raise refusal(f"cell {cell_name(place['row'], place['column'])} holds a formula", "Move it")


def _merged(added: pl.DataFrame, old: pl.DataFrame, prefix: str) -> bytes:
    """Whole rows, in which the new cells take the place of any empty ones that were there."""
    piece, is_row, end = pl.col("xml"), pl.col("column") == ROW_TAG, f"</{prefix}row>"
    # A row that holds only the lower part of a merged cell may have no tag.
    tags = added.with_columns(
        xml=pl.format(f'<{prefix}row r="{{}}">', pl.col("row") + 1),
        column=pl.lit(ROW_TAG, pl.Int32),
    )
    order = pl.col("row").cast(pl.Int64) * 2**16 + pl.col("column")
    pieces = pl.concat([added, old, tags]).sort(order, maintain_order=True)
    pieces = pieces.filter((order.diff() != 0).fill_null(True))
    # Each row is closed anew, before the next. Its `spans` is a hint that no longer holds.
    opened = piece.str.replace(r"""\sspans=["'][^"']*["']""", "").str.replace("/>", ">")
    texts = pieces["xml"].str.replace(end, "", literal=True)
    places = pieces.select(is_row.arg_true()).to_series()
    texts = texts.scatter(places, end + texts[places].to_frame().select(opened).to_series())
    return (joined_bytes(texts) + end.encode()).removeprefix(end.encode())
