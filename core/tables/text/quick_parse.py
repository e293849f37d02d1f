"""The quick way through a block of text in which nothing needs care."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from ...base import lazy_polars as pl
from ...columns.text_numbers import fit_floats
from .blocks import count_byte

NumberTypes: TypeAlias = "Mapping[int, pl.DataType]"
"""By place, the columns that earlier rows have shown to be plain numbers."""


def plain_cells(
    content: bytes, delimiter: str, width: int, numbers: NumberTypes
) -> pl.DataFrame | None:
    """None if there is a quote, a lone carriage return or a row of another width.

    The `numbers` come as numbers, unless the text of one might have more to tell.
    """
    if b'"' in content or _has_lone_return(content):
        return None
    cells, numbers = None, {place: each for place, each in numbers.items() if place < width}
    if numbers and not _may_hold_codes(content, delimiter):
        cells = _parsed(content, delimiter, width, numbers)
    if cells is None or not all(_tell_all(cells.to_series(place)) for place in numbers):
        cells = _parsed(content, delimiter, width, {})
    # polars fills up a short row without a word.
    if cells is None or count_byte(content, delimiter.encode()) != cells.height * (width - 1):
        return None
    return cells


def _parsed(content: bytes, delimiter: str, width: int, types: NumberTypes) -> pl.DataFrame | None:
    schema = {str(place): types.get(place, pl.String()) for place in range(width)}
    # With no heading, rows that happen to start like a packed file would be unpacked.
    headed = f"{delimiter.join(schema)}\n".encode() + content
    try:
        return pl.read_csv(headed, separator=delimiter, quote_char=None, schema=schema)
    except pl.exceptions.PolarsError:
        return None


def _tell_all(numbers: pl.Series) -> bool:
    """Where there is no number at all, the cells may have been spaces in a column of text."""
    return fit_floats(numbers) and numbers.null_count() < len(numbers)


def _has_lone_return(content: bytes) -> bool:
    if b"\r" not in content:
        return False
    text = np.frombuffer(content, np.uint8)
    is_lone = (text[:-1] == ord("\r")) & (text[1:] != ord("\n"))
    return content.endswith(b"\r") or bool(is_lone.any())


def _may_hold_codes(content: bytes, delimiter: str) -> bool:
    """Whether any cell could have a plus sign or a leading zero, or be like 12E3."""
    if b"+" in content:
        return True
    text = np.frombuffer(content, np.uint8)
    if b"E" in content and (text[np.flatnonzero(text == ord("E")) - 1] - ord("0") < 10).any():
        return True
    is_candidate = text - ord(".") > ord("9") - ord(".")
    is_candidate[:-1] &= text[1:] == ord("0")
    # The block ends in a line end, so these also wrap round rightly from its first cell.
    before = np.flatnonzero(is_candidate)
    before = before[text.take(before + 2, mode="wrap") - ord("0") < 10]
    before = before[text.take(before + 1, mode="wrap") == ord("0")]
    opening = text[before - (text[before] == ord("-"))]
    return bool(((opening <= ord(" ")) | (opening == ord(delimiter))).any())
