"""What an .xlsx sheet says besides its values: formats, widths, merges, hidden rows, formulas."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from .area import SHEET_COLUMNS, Area, column_letters
from .number_formats import GENERAL, NumberFormat
from .package import Package
from .sheet_xml import ROW_TAG, SheetXml, attribute
from .styles import Styles

_OWN_SUM = r"^(?:SUM\(|SUBTOTAL\((?:10)?9,)([A-Z]+)([0-9]{1,7}):([A-Z]+)([0-9]{1,7})\)$"


@dataclass(frozen=True)
class Looks:
    """Each matrix has a place for every cell from A1 to the last value."""

    styles: NDArray[np.int32]
    formats: list[NumberFormat] = field(default_factory=lambda: [GENERAL])
    """Of each style."""
    widths: dict[int, float] = field(default_factory=dict)
    hidden_columns: frozenset[int] = frozenset()
    hidden_rows: frozenset[int] = frozenset()
    totals_rows: frozenset[int] = frozenset()
    merges: list[Area] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)


def xlsx_looks(package: Package, part: str, xml: SheetXml, shape: tuple[int, int]) -> Looks:
    is_row = pl.col("column") == ROW_TAG
    cells, formats = xml.pieces.filter(~is_row), Styles(package).formats or [GENERAL]
    styles = np.zeros(shape, np.int32)
    styled = cells.drop("xml").filter(
        pl.col("style").is_between(1, len(formats) - 1),
        pl.col("row").is_between(0, shape[0] - 1),
        pl.col("column").is_between(0, shape[1] - 1),
    )
    styles[styled["row"].to_numpy(), styled["column"].to_numpy()] = styled["style"].to_numpy()
    hidden = xml.pieces.filter(is_row).filter(attribute("hidden", "1|true").is_not_null())
    formulas = cells.filter(pl.col("xml").str.contains(f"<{xml.prefix}f[ />]"))
    columns = column_settings(xml, shape[1])
    return Looks(
        styles,
        formats,
        {at: float(each["width"]) for at, each in columns.items() if "width" in each},
        frozenset(at for at, each in columns.items() if each.get("hidden") in ("1", "true")),
        frozenset(hidden["row"]),
        frozenset([*_tables_totals(package, part), *_sums_of_rows_above(xml, formulas)]),
        xml.areas("mergeCell"),
        _uncalculated(xml, formulas, package.has_flag("calcPr", "fullCalcOnLoad")),
    )


def column_settings(xml: SheetXml, width: int) -> dict[int, dict[str, str]]:
    return {
        column: each
        for each in xml.elements("col")[:SHEET_COLUMNS]
        for column in range(
            max(int(each.get("min", 1)) - 1, 0), min(int(each.get("max", 0)), width)
        )
    }


def stored_numbers(xml: SheetXml, wanted: NDArray[np.bool_]) -> pl.DataFrame:
    """The `row`, `column` and `number` of those wanted cells that hold a number."""
    rows, columns = (xml.pieces[name].to_numpy() for name in ("row", "column"))
    inside = (rows >= 0) & (rows < len(wanted)) & (columns >= 0) & (columns < wanted.shape[1])
    inside[inside] = wanted[rows[inside], columns[inside]]
    number = xml.content_of("v").cast(pl.Float64, strict=False)
    return xml.pieces.filter(inside).select("row", "column", number=number).drop_nulls()


def _tables_totals(package: Package, part: str) -> list[int]:
    tables = map(package.tree, package.related(part, "table").values())
    marked = (table for table in tables if table.get("totalsRowCount", "0") != "0")
    return [Area.named(table.get("ref", "")).bottom for table in marked]


def _sums_of_rows_above(xml: SheetXml, formulas: pl.DataFrame) -> list[int]:
    """Rows with a cell that is nothing but the sum of several above it, as AutoSum makes."""
    formula = xml.content_of("f").str.replace_all("$", "", literal=True)
    sums = formulas.select("row", "column", formula.str.extract_groups(_OWN_SUM)).unnest("xml")
    return [
        row
        for row, column, left, top, right, bottom in sums.drop_nulls().iter_rows()
        if left == right == column_letters(column) and int(top) < int(bottom) <= row
    ]


def _uncalculated(xml: SheetXml, formulas: pl.DataFrame, is_due: bool) -> list[tuple[int, int]]:
    """Some programs store nothing for a formula. Others store 0, and ask for a calculation."""
    value = xml.content_of("v").fill_null("")
    is_empty = (value == "") & attribute("t", "str|inlineStr").is_null()
    are_all_zero = value.is_in(["", "0"]).all().over("column") & (value == "0") & is_due
    return formulas.filter(is_empty | are_all_zero).select("row", "column").rows()
