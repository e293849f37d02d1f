"""Why a column of text is not a column of numbers."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd
from pandas.api import types

from ..base import lazy_polars as pl
from ..base.words import counted, joined, quoted
from .text_numbers import BLANK_SPELLINGS, Seen, blanks, is_number, survey, words

ROWS_BEFORE = "rows_before"
"""In the attrs of a part of a long file: how many rows come before it."""

_CELLS_NAMED = 3
_ROWS_GLANCED_AT, _CELLS_GLANCED_AT = 20_000, 60


@dataclass(frozen=True)
class Diagnosis:
    reason: str
    """Completes "Column x ..."."""
    curable: bool = False
    """Whether reading the column as numbers is a sensible thing to offer."""
    may_be_codes: bool = False


def diagnose(column: pd.Series) -> Diagnosis:
    cells = _cells(column)
    rows = words(cells).arg_true()
    if len(rows):
        first = 1 + column.attrs.get(ROWS_BEFORE, 0)
        named = joined([f"{quoted(cells[r])} in row {first + r:,}" for r in rows[:_CELLS_NAMED]])
        if not mostly_numbers(column):
            return Diagnosis(f"holds text, such as {named}.")
        start = ", starting with" if len(rows) > _CELLS_NAMED else ":"
        verb = "is not a number" if len(rows) == 1 else "are not numbers"
        return Diagnosis(f"has {counted(len(rows), 'cell')} that {verb}{start} {named}.", True)
    found, _ = survey(cells, thorough=True)
    if obstacle := found.obstacle():
        return Diagnosis(f"{obstacle}.", len(found.units) < 2, Seen.CODE in found.seen)
    if found.mark is None and found.seen & (Seen.POINT | Seen.COMMA):
        return Diagnosis(two_readings(found.example))
    return Diagnosis(
        f"holds numbers stored as text, such as {quoted(cells.drop_nulls()[0])}.", True, True
    )


def two_readings(example: str) -> str:
    return (
        f"can be read two ways: in {quoted(example)} the mark may separate thousands or decimals. "
        "Set the Decimal mark where the file is read."
    )


def mostly_numbers(column: pd.Series) -> bool:
    """Whether a text column looks meant to hold numbers, going by cells from all over it."""
    if not _is_text(column):
        return False
    filled = column.iloc[:: len(column) // _ROWS_GLANCED_AT + 1].dropna()
    spread = filled.iloc[:: max(1, len(filled) // _CELLS_GLANCED_AT)].tolist()
    cells = [str(cell) for cell in spread if str(cell).strip().lower() not in BLANK_SPELLINGS]
    return bool(cells) and sum(map(is_number, cells)) * 2 >= len(cells)


def wholly_blank(column: pd.Series) -> bool:
    return bool(column.isna().all() or (_is_text(column) and blanks(_cells(column)).all()))


def _is_text(column: pd.Series) -> bool:
    if types.is_object_dtype(column.dtype):
        return types.infer_dtype(column) in ("string", "mixed", "mixed-integer")
    return types.is_string_dtype(column.dtype)


def _cells(column: pd.Series) -> pl.Series:
    return pl.Series(column.astype("str").reset_index(drop=True).rename(""), dtype=pl.String)
