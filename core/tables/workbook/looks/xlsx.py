"""The looks of a sheet of an .xlsx."""

from __future__ import annotations

from collections.abc import Iterator

from ....base import lazy_polars as pl
from ..area import SHEET_COLUMNS, Area
from ..number_formats import GENERAL, may_show_days
from ..package import Package
from ..sheet_xml import ROW_TAG, SheetXml, attribute
from ..styles import Styles
from . import SUMMING_UP, CellFacts, Looks

_SUM = rf"^(?:_xlfn.)?{SUMMING_UP}([A-Z]{{1,3}}[0-9]{{1,7}}:[A-Z]{{1,3}}[0-9]{{1,7}})\)$"


def xlsx_looks(package: Package, part: str) -> tuple[Looks, CellFacts]:
    xml, formats = SheetXml(package, part), Styles(package).formats or [GENERAL]
    of_days = [style for style, pattern in enumerate(formats) if may_show_days(pattern)]
    is_cell, style, value = pl.col("column") != ROW_TAG, pl.col("style"), xml.content_of("v")
    formula = xml.content_of("f").str.replace_all("$", "", literal=True)
    number = value.cast(pl.Float64, strict=False)
    # For each thing to find: which pieces are asked, and for what.
    questions = [
        (is_cell & style.is_between(1, len(formats) - 1), [style]),
        (
            is_cell & style.is_in(of_days),
            [pl.when(attribute("t", "[^n]").is_null()).then(number).alias("number")],
        ),
        (~is_cell, [attribute("hidden", "1|true").is_not_null().alias("is_hidden")]),
        (
            pl.col("xml").str.contains(f"<{xml.prefix}f[ />]"),
            [
                (value == "0").fill_null(False).alias("is_zero"),
                (value.fill_null("") == "").alias("is_empty"),
                attribute("t", "str|inlineStr").is_not_null().alias("is_text"),
                formula.str.extract(_SUM).alias("summed"),
                xml.shared_cells().alias("shared"),
            ],
        ),
    ]
    answers = [
        [block.filter(asked).select("row", "column", *wanted) for asked, wanted in questions]
        for block in xml.blocks()
    ]
    styles, days, rows, formulas = (pl.concat(each) for each in zip(*answers, strict=True))
    columns = _column_settings(xml)
    looks = Looks(
        formats,
        {at: float(each["width"]) for at, each in columns.items() if "width" in each},
        frozenset(at for at, each in columns.items() if each.get("hidden") in ("1", "true")),
        frozenset(rows.filter("is_hidden")["row"]),
        [*_tables_totals(package, part), *_sums_of_rows_above(formulas)],
        [Area.named(each["ref"]) for each in xml.elements("mergeCell") if "ref" in each],
    )
    uncalculated = _uncalculated(formulas, package.has_flag("calcPr", "fullCalcOnLoad"))
    is_from_1904 = package.has_flag("workbookPr", "date1904")
    return looks, CellFacts(styles, days.drop_nulls(), uncalculated, is_from_1904)


def _column_settings(xml: SheetXml) -> dict[int, dict[str, str]]:
    columns: dict[int, dict[str, str]] = {}
    done = 0
    for each in sorted(xml.elements("col"), key=lambda each: int(each.get("min", 1))):
        start, stop = int(each.get("min", 1)) - 1, min(int(each.get("max", 0)), SHEET_COLUMNS)
        columns |= dict.fromkeys(range(max(start, done), stop), each)
        done = max(done, stop)
    return columns


def _tables_totals(package: Package, part: str) -> list[Area]:
    tables = map(package.tree, package.related(part, "table").values())
    marked = (table for table in tables if table.get("totalsRowCount", "0") != "0")
    areas = (Area.named(table.get("ref", "")) for table in marked)
    return [area._replace(top=area.bottom) for area in areas]


def _sums_of_rows_above(formulas: pl.DataFrame) -> Iterator[Area]:
    """Cells that only sum up several above them. Excel stores a formula that was filled to the
    right just once."""
    sums = formulas.drop_nulls("summed").select("row", "column", "summed", "shared")
    for row, column, summed, shared in sums.rows():
        if Area.named(summed).is_over(row, column):
            yield Area(row, column, row, Area.named(shared).right if shared else column)


def _uncalculated(formulas: pl.DataFrame, is_due: bool) -> pl.DataFrame:
    """Some programs store nothing for a formula. Others store 0, and ask for a calculation."""
    is_zero, is_empty = pl.col("is_zero"), pl.col("is_empty")
    are_all_zero = is_zero & (is_zero | is_empty).all().over("column") & is_due
    return formulas.filter((is_empty & ~pl.col("is_text")) | are_all_zero)
