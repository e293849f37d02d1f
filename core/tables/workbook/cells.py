"""A column as the cells of a sheet, and their XML. Text is only ever text."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from ...base.errors import Code, StudioError
from ...base.words import quoted
from ..grid import Grid
from ..plain_columns import plain_frame
from ..source import Source
from . import moments, number_formats
from .area import column_letters
from .number_formats import GENERAL, NumberFormat, number_texts
from .sheet import Held, Sheet

CELL_CHARACTERS = 32_767

_EXCEL_WHOLE_LIMIT = 10**15
# Excel's general format would show twelve digits or more as 1.23457E+11.
_SHOWN_IN_FULL_BELOW = 10**11
_ERRORS = ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"]
_FOR_WANT_OF_A_FORMAT = {
    Held.DATE: number_formats.DATE,
    Held.TIME: number_formats.TIME,
    Held.DURATION: number_formats.DURATION,
}
# What stands around the content of each of the first kinds of `Held`.
_MARKUP = (
    ("><:v>", "</:v></:c>"),
    (' t="inlineStr"><:is><:t xml:space="preserve">', "</:t></:is></:c>"),
    (' t="b"><:v>', "</:v></:c>"),
    (' t="e"><:v>', "</:v></:c>"),
    ("/>", ""),
)
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


@dataclass(frozen=True)
class Cells:
    numbers: NDArray[np.float64]
    texts: pl.Series
    """They count only where the number is NaN."""
    held: NDArray[np.int8]
    format_keys: NDArray[np.integer]
    formats: dict[int, NumberFormat]
    width: float
    """In characters, with the margins."""
    is_hidden: bool = False

    @property
    def usual_format(self) -> NumberFormat:
        return self.formats.get(int(np.bincount(self.format_keys, minlength=1).argmax()), GENERAL)

    def xml(
        self, part: slice, rows: pl.Series, column: int, styles: NDArray[np.intp], prefix: str = ""
    ) -> pl.Series:
        """For a part of the cells, given the row number (as text) and the style of each."""
        held = self.held[part]
        numbers = number_texts(self.numbers[part])
        content = numbers.fill_null(_escaped(self.texts[part])) if numbers.has_nulls() else numbers
        markup = [[re.sub("(?<=[</]):", prefix, tag) for tag in tags] for tags in _MARKUP]
        used = np.flatnonzero(np.bincount(styles))
        openings = ['"' + f' s="{s}"' * bool(s) + tags[0] for s in used for tags in markup]
        return pl.select(
            pl.concat_str(
                pl.lit(f'<{prefix}c r="{column_letters(column)}'),
                rows,
                pl.Series(openings).gather(np.searchsorted(used, styles) * len(markup) + held),
                content,
                pl.Series([tags[1] for tags in markup]).gather(held),
                ignore_nulls=True,
            )
        ).to_series()


def sheet_of(source: Source | None) -> Sheet | None:
    return source.cells.book if source and isinstance(source.cells, Grid) else None


def source_cells(source: Source, sheet: Sheet, origin: int, rows: pd.Index) -> Cells:
    """A column just as the workbook that it came from holds it."""
    place, looks = source.places[origin], sheet.looks
    # Unbroken rows are a view of the sheet, and take no memory.
    is_unbroken = len(rows) and (np.diff(rows) == 1).all()
    taken = slice(rows[0] - 1, rows[-1]) if is_unbroken else rows.to_numpy() - 1
    held, numbers = sheet.held[taken, place], sheet.numbers[taken, place]
    texts = cast(Grid, source.cells).cells.to_series(place)[taken]
    if sheet.is_xlsx:
        keys = sheet.styles[taken, place]
        formats = {key: looks.formats[key] for key in np.flatnonzero(np.bincount(keys)).tolist()}
    else:
        keys = held.astype(np.int32)
        formats = {each: _FOR_WANT_OF_A_FORMAT.get(each, GENERAL) for each in Held}
        if (numbers[held == Held.DATE] % 1).any():
            formats[Held.DATE] = number_formats.DATE_AND_TIME
    held = np.where(held >= Held.DATE, Held.NUMBER, held)
    if (errors := held == Held.ERROR).any():
        held[errors & ~texts.is_in(_ERRORS).fill_null(False).to_numpy()] = Held.TEXT
    width = looks.widths.get(place) or _width_for(texts)
    return Cells(numbers, texts, held, keys, formats, width, place in looks.hidden_columns)


def value_cells(
    name: str, column: pd.Series, wanted: NumberFormat | None = None, first_day: int = 0
) -> Cells:
    """Whatever Excel could not hold exactly as a number or a date is text. Some workbooks count
    their dates from a later `first_day`."""
    values = plain_frame(column.to_frame()).to_series()
    kind, held = values.dtype, Held.NUMBER
    usual: NumberFormat = GENERAL
    numbers = pl.repeat(None, len(values), dtype=pl.Float64, eager=True)
    if column.dtype.kind == "m":
        seconds = column.dt.total_seconds().to_numpy(float, na_value=np.nan)
        numbers = pl.Series(seconds / moments.DAY_SECONDS, nan_to_null=True)
        usual = number_formats.DURATION
    elif kind.is_temporal():
        numbers = moments.days_of_dates(values)
        is_held = numbers.is_between(first_day or moments.FIRST_SURE_DAY, moments.END_DAY, "left")
        numbers = _only(numbers - first_day, is_held)
        usual = number_formats.DATE if kind == pl.Date else number_formats.DATE_AND_TIME
    elif kind == pl.Boolean:
        numbers, held = values.cast(pl.Float64), Held.SWITCH
    elif kind.is_float():
        numbers = _only(values, values.is_finite())
    elif kind.is_integer():
        numbers = values.cast(pl.Float64)
        numbers = _only(numbers, numbers.abs() < _EXCEL_WHOLE_LIMIT)
        if (numbers.abs() >= _SHOWN_IN_FULL_BELOW).any():
            usual = number_formats.WHOLE
    elif kind.is_decimal():
        values = values.cast(pl.String).str.replace(r"\.0*$|(\..*?)0+$", "$1")
        digits = values.str.replace_all(r"\D", "").str.strip_chars_start("0").str.len_bytes()
        numbers = _only(values.cast(pl.Float64), digits <= 15)
    texts = _only(values, numbers.is_null()).cast(pl.String)
    if (texts.str.len_chars() > CELL_CHARACTERS).any() or len(name) > CELL_CHARACTERS:
        message = f"Column {quoted(name)} has text longer than the {CELL_CHARACTERS:,} characters"
        raise StudioError(Code.FAILED, f"{message} that a cell holds. Write it as .csv.", "path")
    is_text, is_blank = texts.is_not_null().to_numpy(), numbers.is_null().to_numpy()
    kinds = np.select([is_text, is_blank], [Held.TEXT, Held.NOTHING], held).astype(np.int8)
    shown = len(usual) if isinstance(usual, str) else 15 * (usual != GENERAL)
    width = _width_for(texts, max(len(name), shown))
    keys = np.zeros(len(values), np.int8)
    return Cells(numbers.to_numpy(), texts, kinds, keys, {0: wanted or usual}, width)


def _only(values: pl.Series, kept: pl.Series) -> pl.Series:
    return pl.select(pl.when(kept).then(values)).to_series()


def _width_for(texts: pl.Series, least: int = 0) -> float:
    longest = texts.str.len_chars().max()
    return min(50, max(9, least, longest if isinstance(longest, int) else 0) + 2.7)


def _escaped(texts: pl.Series) -> pl.Series:
    # XML would read a bare carriage return as a line feed.
    texts = texts.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
    if len(odd := texts.str.contains(f"{_NOT_IN_XML}|_x").arg_true()):
        texts = texts.scatter(odd, [excel_escaped(text) for text in texts.gather(odd)])
    return texts


def excel_escaped(text: str) -> str:
    """Excel spells what XML cannot hold as _x0001_, and so must disguise such text itself."""
    text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
    return re.sub(_NOT_IN_XML, lambda found: f"_x{ord(found[0]):04X}_", text)
