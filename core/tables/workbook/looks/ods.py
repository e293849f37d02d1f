"""The looks of a sheet of an .ods."""

import re
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree

from ....base import limits
from ....base.progress import checkpoint
from ..area import SHEET_COLUMNS, SHEET_ROWS, Area
from ..moments import DAY_SECONDS
from ..number_formats import GENERAL, NumberFormat
from ..package import Element, Package
from . import SUMMING_UP, CellFacts, Looks
from .ods_formats import attributes, excel_pattern, local

_TABLE, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{n}:1.0}}" for n in ("table", "office")
)
_SHEET = f"{_TABLE}table"
_OUTLINE = f"{_OFFICE}automatic-styles", f"{_TABLE}table-column", f"{_TABLE}table-row"
_CHARACTERS_PER = {"in": 10.29, "cm": 4.05, "mm": 0.405, "pt": 0.143}
_SPAN = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SUM = re.compile(rf"of:={SUMMING_UP}\[\.([$A-Z0-9]+):\.([$A-Z0-9]+)\]\)")
_MOST_CELLS = 100_000_000


def ods_looks(package: Package, name: str) -> tuple[Looks, CellFacts]:
    sheet = _Sheet(_named_styles(package.tree("styles.xml")))
    try:
        for element in _outline(package, name):
            kind = local(element.tag)
            if kind == "automatic-styles":
                sheet.named |= _named_styles(element)
            elif kind == "table-column":
                sheet.add_columns(attributes(element))
            else:
                sheet.add_rows(element)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(str(error)) from error
    widths = {at: width for at, each in enumerate(sheet.columns) if (width := sheet.width(each))}
    hidden = frozenset(at for at, each in enumerate(sheet.columns) if _is_hidden(each))
    looks = Looks(
        sheet.formats, widths, hidden, frozenset(sheet.hidden_rows), sheet.totals, sheet.merges
    )
    return looks, CellFacts.listed(sheet.styles, sheet.days)


class _Sheet:
    def __init__(self, named: dict[str, Element]) -> None:
        self.named = named
        self.formats: list[NumberFormat] = [GENERAL]
        self.columns: list[dict[str, str]] = []
        self.hidden_rows: list[int] = []
        self.totals: list[Area] = []
        self.merges: list[Area] = []
        self.styles: list[tuple[int, int, int]] = []
        self.days: list[tuple[int, int, float]] = []
        self._style_numbers = {"": 0}
        self._height = self._cells = 0

    def add_columns(self, said: dict[str, str]) -> None:
        count = int(said.get("number-columns-repeated", 1))
        self.columns += [said] * min(count, SHEET_COLUMNS - len(self.columns))

    def add_rows(self, row: Element) -> None:
        """One element stands for any number of rows, or of cells, that are alike."""
        checkpoint()
        said, left = attributes(row), 0
        stop = min(self._height + int(said.get("number-rows-repeated", 1)), SHEET_ROWS)
        rows, self._height = range(self._height, stop), stop
        if _is_hidden(said):
            self.hidden_rows += rows
        for cell in row:
            stop = min(left + int(cell.get(f"{_TABLE}number-columns-repeated", 1)), SHEET_COLUMNS)
            columns, left = range(left, stop), stop
            if cell.get(f"{_OFFICE}value-type"):
                self._cells += len(rows) * len(columns)
                limits.check(self._cells, _MOST_CELLS, "The sheet has", "cells")
                for place in product(rows, columns):
                    self._add_cell(cell, *place)

    def width(self, column: dict[str, str]) -> float:
        for properties in self.named.get(column.get("style-name", ""), ()):
            length = attributes(properties).get("column-width", "")
            if length[-2:] in _CHARACTERS_PER:
                return float(length[:-2]) * _CHARACTERS_PER[length[-2:]]
        return 0

    def _add_cell(self, cell: Element, row: int, column: int) -> None:
        usual = self.columns[column] if column < len(self.columns) else {}
        name = cell.get(f"{_TABLE}style-name") or usual.get("default-cell-style-name", "")
        if name not in self._style_numbers:
            self._style_numbers[name] = self._new_style(name)
        if style := self._style_numbers[name]:
            self.styles.append((row, column, style))
        if (spanned := cell.get(f"{_TABLE}number-rows-spanned", "1")) != "1":
            self.merges.append(Area(row, column, row + int(spanned) - 1, column))
        if (text := cell.get(f"{_OFFICE}time-value")) and (span := _SPAN.fullmatch(text)):
            days, hours, minutes, seconds = map(float, span.groups("0")[1:])
            seconds += (days * 24 + hours) * 3600 + minutes * 60
            self.days.append((row, column, (-seconds if span[1] else seconds) / DAY_SECONDS))
        summed = (text := cell.get(f"{_TABLE}formula")) and _SUM.fullmatch(text)
        if summed and Area.named(":".join(summed.groups())).is_over(row, column):
            self.totals.append(Area(row, column, row, column))

    def _new_style(self, name: str) -> int:
        """A style with no number style of its own has its parent's."""
        seen = set()
        while name in self.named and name not in seen:
            seen.add(name)
            said = attributes(self.named[name])
            if (numbers := self.named.get(said.get("data-style-name", ""))) is not None:
                pattern = excel_pattern(numbers, self.named)
                self.formats.append(GENERAL if pattern in ("General", "") else pattern)
                return len(self.formats) - 1
            name = said.get("parent-style-name", "")
        return 0


def _outline(package: Package, name: str) -> Iterator[Element]:
    """The styles, and then one sheet's columns and rows. None is held for long."""
    is_wanted = False
    with package.open("content.xml") as file:
        for event, element in ElementTree.iterparse(file, ("start", "end")):
            if element.tag == _SHEET:
                if is_wanted:
                    return
                is_wanted = event == "start" and element.get(f"{_TABLE}name") == name
            elif event == "end" and element.tag in _OUTLINE:
                if is_wanted or element.tag == _OUTLINE[0]:
                    yield element
                element.clear()


def _named_styles(tree: Element) -> dict[str, Element]:
    styles = (each for each in tree.iter() if each.tag.endswith("style"))
    return {attributes(each).get("name", " "): each for each in styles}


def _is_hidden(said: dict[str, str]) -> bool:
    return said.get("visibility", "visible") != "visible"
