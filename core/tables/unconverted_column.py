"""One grid's cells of one column: what they show, and their values once the type is decided."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base import lazy_polars as pl
from ..columns.text_numbers import TEXT, Seen, Survey, blanks, survey, to_numbers, words
from .grid import Stored
from .options import ColumnType, DecimalMark
from .text.formula_guard import unguarded

Values: TypeAlias = "pl.Series | pa.Array"
"""Text is held by Arrow, as pandas will hold it."""

# Our own workbooks hold a number as text only where Excel could not hold it.
_BEYOND_EXCEL = "^-?[1-9][0-9]{15,18}$|^-?inf$"


@dataclass(frozen=True)
class Plan:
    kind: Literal["text", "whole", "float", "date", "switch"]
    mark: DecimalMark = "."
    has_blanks: bool = False


class RawColumn:
    def __init__(
        self,
        cells: pl.Series,
        wish: ColumnType | None,
        stored: np.ndarray | None = None,
        literal: bool = False,
        keep_text: bool = False,
    ) -> None:
        self._cells: pl.Series | None = cells
        self._is_from_text = stored is None
        # A workbook's own numbers are known already; only its text needs judging.
        self._native = None if stored is None else pl.Series(stored == Stored.NUMBER)
        typed = self._typed(cells)
        self.survey, self._plain = TEXT, None
        if wish == "number" or (
            not wish and (not literal or typed.str.contains(_BEYOND_EXCEL).all())
        ):
            self.survey, self._plain = survey(typed, thorough=wish == "number")
        self.words = (
            int(words(typed).sum()) if wish == "number" and Seen.WORD in self.survey.seen else 0
        )
        self._text: pa.Array | None = None
        if stored is not None and wish != "text":
            self.survey = _with_stored(self.survey, cells, stored)
        elif self._plain is not None and Seen.CODE not in self.survey.seen and not keep_text:
            self._cells = None  # Plain numbers rarely need their text again, and it is bulky.
        elif Seen.WORD in self.survey.seen and wish != "number" and not keep_text:
            self._text, self._cells = self._as_text(cells), None

    @property
    def settled_type(self) -> pl.DataType | None:
        """If its cells are so plainly numbers that later rows may be parsed straight to them."""
        if self._plain is None or self._cells is not None or Seen.NUMBER not in self.survey.seen:
            return None
        is_settled = self._plain.dtype == pl.Int64 or self.survey.mark == "."
        return self._plain.dtype if is_settled else None

    def move_into(self, room: np.ndarray) -> None:
        """Keep plain numbers in these 8-byte slots, where `to_pandas` would put them."""
        if self._plain is not None and not self._plain.has_nulls():
            slots = room.view(np.int64 if self._plain.dtype == pl.Int64 else np.float64)
            np.concatenate([each.to_numpy() for each in self._plain.get_chunks()], out=slots)
            self._plain = pl.Series(slots)

    def can_give(self, plan: Plan) -> bool:
        if self._text is not None:
            return plan.kind == "text"
        return self._cells is not None or self._plain_serves(plan)

    def values(self, plan: Plan) -> Values:
        dtype, cells = pl.Int64 if plan.kind == "whole" else pl.Float64, self._cells
        if self._text is not None:
            return self._text
        if self._plain is not None and self._plain_serves(plan):
            if plan.kind == "text":
                return pa.nulls(len(self._plain), pa.large_string())
            numbers = self._plain if self._plain.dtype == dtype else self._plain.cast(dtype)
        elif cells is None:
            raise AssertionError("can_give was not asked")
        elif plan.kind == "text":
            return self._as_text(cells)
        elif plan.kind == "switch":
            return cells.replace_strict({"True": True, "False": False}, default=None)
        elif plan.kind == "date":
            return pl.Series(
                pd.to_datetime(cells.set(blanks(cells), None).to_pandas(), format="ISO8601")
            )
        else:
            numbers = to_numbers(self._typed(cells), plan.mark, plan.kind == "whole")
        if self._native is None or cells is None:
            return numbers
        return (
            cells.cast(pl.Float64, strict=False)
            .cast(dtype, strict=False)
            .zip_with(self._native, numbers)
        )

    def _as_text(self, cells: pl.Series) -> pa.Array:
        if (cells < "(").any():  # As "" and an apostrophe are.
            cells = cells.replace("", None)
            cells = unguarded(cells) if self._is_from_text else cells
        return cells.to_arrow(compat_level=pl.CompatLevel.oldest())

    def _typed(self, cells: pl.Series) -> pl.Series:
        return cells if self._native is None else cells.set(self._native, None)

    def _plain_serves(self, plan: Plan) -> bool:
        if plan.kind in ("whole", "float"):
            return plan.mark == "." or Seen.POINT not in self.survey.seen
        return plan.kind == "text" and Seen.FILLED not in self.survey.seen


def to_pandas(parts: list[Values], plan: Plan, room: np.ndarray | None = None) -> Any:
    """`room` has an 8-byte slot for each row, and holds the result if that is numbers."""
    if plan.kind == "text":
        return pd.array(pa.chunked_array(parts, pa.large_string()), dtype="str")
    if plan.kind in ("switch", "date"):
        values = pl.concat(parts).to_pandas()
        return (values.astype("boolean") if plan.kind == "switch" else values).array
    slots: Any = (
        None if room is None else room.view(np.float64 if plan.kind == "float" else np.int64)
    )
    if plan.kind == "float" or not (plan.has_blanks or any(part.has_nulls() for part in parts)):
        return np.concatenate([part.to_numpy() for part in parts], out=slots)
    return pd.arrays.IntegerArray(
        np.concatenate([part.fill_null(0).to_numpy() for part in parts], out=slots),
        np.concatenate([part.is_null().to_numpy() for part in parts]),
    )


def _with_stored(found: Survey, cells: pl.Series, stored: np.ndarray) -> Survey:
    seen = found.seen & ~Seen.BLANK
    for kind, flag in ((Stored.DATE, Seen.ONLY_DATES), (Stored.SWITCH, Seen.ONLY_SWITCHES)):
        if (stored == kind).any() and blanks(cells.filter(stored != kind)).all():
            seen |= flag
    if len(numbers := cells.filter(stored == Stored.NUMBER).cast(pl.Float64)):
        is_whole = ((numbers == numbers.floor()) & (numbers.abs() <= 2**53)).all()
        seen |= Seen.NUMBER | Seen.FILLED | (Seen(0) if is_whole else Seen.NOT_WHOLE)
    return Survey(seen, found.units, found.example)
