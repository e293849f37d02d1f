"""A sheet's XML, cut at each row and cell, so that a million cells are handled as one column.

calamine gives a sheet's values. This gives what it leaves out, and a place to add cells.
"""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa

from ...base import lazy_polars as pl
from ...kernels.chunks import map_chunks
from .area import Area, column_number

ROW_TAG = -1
"""The column of a piece that opens a row."""

_DATA = re.compile(rb"<(\w+:|)sheetData\b[^>]*?(/?)>")


class SheetXml:
    def __init__(self, xml: bytes) -> None:
        if not (opening := _DATA.search(xml)):
            raise ValueError("a sheet has no cells")
        self.prefix = opening[1].decode()
        """Some programs write every tag with one, as in <x:row>."""
        closing = b"</%bsheetData>" % opening[1]
        start = opening.end()
        stop = start if opening[2] else xml.rindex(closing)
        self.before = xml[: opening.start()].decode()
        self.after = xml[stop if opening[2] else stop + len(closing) :].decode()
        self._data = memoryview(xml)[start:stop]
        self.pieces = self._placed()
        """For each row's tag and each cell, in order: its `xml`, `row`, `column` and `style`."""

    def elements(self, tag: str) -> list[dict[str, str]]:
        """The attributes of each such element outside the cells."""
        found = re.findall(rf"<{self.prefix}{tag}(\s[^>]*)>", self.before + self.after)
        return [dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", each)) for each in found]

    def areas(self, tag: str) -> list[Area]:
        return [Area.named(each["ref"]) for each in self.elements(tag) if "ref" in each]

    def content_of(self, tag: str) -> pl.Expr:
        """What a piece has in its <v> or its <f>."""
        return pl.col("xml").str.extract(rf"<{self.prefix}{tag}(?:\s[^>]*[^/])?>([^<]*)")

    def opening(self, used: Area) -> str:
        """All that comes before the first row, for a sheet whose cells fill this area."""
        before = with_attribute(self.before, f"{self.prefix}dimension", "ref", str(used))
        return f"{before}<{self.prefix}sheetData>"

    def closing(self) -> str:
        return f"</{self.prefix}sheetData>{self.after}"

    def _placed(self) -> pl.DataFrame:
        xml, place = pl.col("xml"), pl.int_range(pl.len(), dtype=pl.Int32)
        is_row = xml.str.starts_with(f"<{self.prefix}row")
        found = (
            pl.LazyFrame({"xml": self._cut()})
            .with_columns(
                is_row=is_row,
                name=attribute("r", "[A-Z]{1,3}|[0-9]{1,7}"),
                style=attribute("s", "[0-9]{1,5}").cast(pl.Int32).fill_null(0),
            )
            .collect(engine="streaming")
        )
        names, is_row = pl.col("name"), pl.col("is_row")
        letters = found["name"].filter(~found["is_row"]).drop_nulls().unique()
        columns = {each: column_number(each) for each in letters}
        column = names.replace_strict(columns, default=None, return_dtype=pl.Int32)
        row = pl.when(is_row).then(names.cast(pl.Int32, strict=False) - 1)
        return found.select(
            "xml",
            "style",
            row=_numbered(row, is_row.cum_sum().cast(pl.Int32) - 1),
            column=_numbered(pl.when(is_row).then(ROW_TAG).otherwise(column), place),
        )

    def _cut(self) -> pl.Series:
        """The pieces share the XML's memory."""
        data, skip = np.frombuffer(self._data, np.uint8), len(self.prefix) + 1

        def starts_in(chunk: slice) -> np.ndarray:
            tags = np.flatnonzero(data[chunk] == ord("<")) + chunk.start
            initials = data.take(tags + skip, mode="clip")
            tags = tags[(initials == ord("c")) | (initials == ord("r"))]
            first, second = (data.take(tags + skip + at, mode="clip") for at in (0, 1))
            # Rich text has tags such as <color>, <r> and <rPr>.
            is_start = np.where(first == ord("c"), second < ord("A"), second == ord("o"))
            return tags[is_start & (data[tags + 1] != ord("/"))]

        starts = np.concatenate([*map_chunks(starts_in, len(data)), [len(data)]], dtype=np.int64)
        pieces = pa.LargeStringArray.from_buffers(
            len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(self._data)
        )
        pieces.validate(full=True)
        return pl.Series(pieces)


def attribute(name: str, pattern: str) -> pl.Expr:
    """The start of an attribute of each piece's own tag."""
    return pl.col("xml").str.extract(rf"""(?-u)^[\x00-=?-\x7f]*?\s{name}=["']({pattern})""")


def with_attribute(xml: str, tag: str, name: str, value: object) -> str:
    """The XML with an attribute of its first such element set."""

    def changed(found: re.Match[str]) -> str:
        others = re.sub(rf"""\s{name}\s*=\s*("[^"]*"|'[^']*')""", "", found[2])
        return f'{found[1]} {name}="{value}"{others}'

    return re.sub(rf"(<{tag})(?=[\s/>])([^>]*)", changed, xml, count=1)


def joined_bytes(pieces: pl.Series) -> bytes:
    return pieces.str.join("").cast(pl.Binary).item()  # type: ignore[no-any-return]


def _numbered(given: pl.Expr, count: pl.Expr) -> pl.Expr:
    """A row or a cell that does not say where it is follows the one before."""
    return (given - count).forward_fill().fill_null(0) + count
