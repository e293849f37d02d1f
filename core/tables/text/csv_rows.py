"""Rows as the bytes of a CSV file, with numbers as a spreadsheet writes them: 5, not 5.0."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import lazy_polars as pl

Bytes = NDArray[np.uint8]

# Outside these sizes, polars' short form of a float has an exponent.
_SMALLEST_SHORT, _LARGEST_SHORT = 1e-4, 1e15
_BYTES_WORTH_A_PIECE = 2000


@dataclass(frozen=True)
class Style:
    separator: str
    mark: str
    quotes_all_text: bool = False


def render(rows: pl.DataFrame, style: Style) -> list[Bytes]:
    """In consecutive pieces."""
    rows = _with_blank_rows_quoted(rows, style)
    # polars' short form of a float is three times as quick as its plain one, but ends in ".0".
    if style.mark != style.separator and (wholes := _whole_floats(rows)) is not None:
        text = _written(rows, style, is_plain=False)
        if not wholes:
            return [text]
        # Any more than that, and some text looks the same.
        if len(places := _bare_zeros(text, style)) == wholes:
            return _without_pairs(text, places)
    return [_written(rows, style, is_plain=True)]


def _written(rows: pl.DataFrame, style: Style, is_plain: bool, **overrides: Any) -> Bytes:
    content = io.BytesIO()
    settings: dict[str, Any] = {
        "include_header": False,
        "separator": style.separator,
        "decimal_comma": style.mark == ",",
        "datetime_format": "%Y-%m-%d %H:%M:%S%.f",
        "float_scientific": False if is_plain else None,
        "quote_style": "non_numeric" if style.quotes_all_text else "necessary",
    }
    rows.write_csv(content, **settings | overrides)
    return np.frombuffer(content.getvalue(), np.uint8)


def _whole_floats(rows: pl.DataFrame) -> int | None:
    """How many floats are whole numbers, or None if any is too large or small to write short."""
    floats = [column.name for column in rows if column.dtype == pl.Float64]
    if not floats:
        return 0
    sizes = np.abs(rows[floats].to_numpy())
    is_whole = sizes == np.floor(sizes)
    if (sizes >= _LARGEST_SHORT).any() or ((sizes < _SMALLEST_SHORT) & ~is_whole).any():
        return None
    return int(np.count_nonzero(is_whole))


def _bare_zeros(text: Bytes, style: Style) -> NDArray[np.intp]:
    """Where the decimal mark has a zero after it, and no other digit."""
    found = text[:-2] == ord(style.mark)
    found &= text[1:-1] == ord("0")
    found &= text[2:] - ord("0") > 9
    return np.flatnonzero(found)


def _without_pairs(text: Bytes, places: NDArray[np.intp]) -> list[Bytes]:
    if len(places) * _BYTES_WORTH_A_PIECE > len(text):
        return [np.delete(text, np.concatenate([places, places + 1]))]
    first, *others = np.split(text, places)
    return [first, *(piece[2:] for piece in others)]


def _with_blank_rows_quoted(rows: pl.DataFrame, style: Style) -> pl.DataFrame:
    """An empty line is skipped in reading; one that starts with "" is kept as a row."""
    if any(column.dtype != pl.String and not column.has_nulls() for column in rows):
        return rows
    spaces = pl.col(pl.String).str.contains(r"^\s*$").fill_null(True)
    blank = rows.select(pl.all_horizontal(spaces, pl.exclude(pl.String).is_null())).to_series()
    if not blank.any():
        return rows
    first = rows.to_series()
    if first.dtype != pl.String:
        lines = _written(first.to_frame(), style, True, separator="\t", quote_style="never")
        cells = lines.tobytes().decode().split("\n")[:-1]
        first = pl.Series(first.name, cells).set(first.is_null(), None)
    return rows.with_columns(first.set(blank, ""))
