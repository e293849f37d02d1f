"""Deciding what each column of cells holds, from all its rows, and converting it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import polars as pl

from ..errors import Code, StudioError
from ..notices import notify
from ..words import counted, folded, listed, quoted
from .cell_numbers import Seen, Survey, blanks, survey, to_numbers, words
from .diagnosis import two_readings
from .formula_guard import unguarded
from .grid import Grid, Stored
from .options import ColumnType, DecimalMark


@dataclass(frozen=True)
class Plan:
    kind: Literal["text", "whole", "float", "date", "switch"]
    mark: DecimalMark = "."
    has_blanks: bool = False


class RawColumn:
    """A column's cells and what they show."""

    def __init__(
        self, name: str, cells: pl.Series, stored: np.ndarray | None, wish: ColumnType | None
    ) -> None:
        self.name, self.cells, self.wish = name, cells, wish
        self._stored = stored
        # A workbook's own numbers are known already; only its text needs judging.
        self._native = None if stored is None else pl.Series(stored == Stored.NUMBER)
        self.typed = cells if self._native is None else cells.set(self._native, None)
        self.survey, self._plain = Survey(Seen.WORD), None
        if wish != "text":
            self.survey, self._plain = survey(self.typed, thorough=wish == "number")
        if self._native is not None and self._native.any():
            numbers = cells.filter(self._native).cast(pl.Float64)
            whole = ((numbers == numbers.floor()) & (numbers.abs() <= 2**53)).all()
            self.survey |= Survey(Seen.NUMBER if whole else Seen.NUMBER | Seen.NOT_WHOLE)

    def holds_only(self, kind: Stored) -> bool:
        if self._stored is None or not (self._stored == kind).any():
            return False
        return bool(blanks(self.cells.filter(self._stored != kind)).all())

    def convert(self, plan: Plan, from_text_file: bool) -> Any:
        if plan.kind == "text":
            cells = self.cells.replace("", None) if (self.cells == "").any() else self.cells
            return pd.array(
                (unguarded(cells) if from_text_file else cells).to_arrow(
                    compat_level=pl.CompatLevel.oldest()
                ),
                dtype="str",
            )
        if plan.kind == "switch":
            switches = self.cells.replace_strict({"True": True, "False": False}, default=None)
            return pd.array(switches.to_list(), dtype="boolean")
        if plan.kind == "date":
            dates = self.cells.set(blanks(self.cells), None).to_pandas()
            return pd.to_datetime(dates, format="ISO8601").array
        numbers = self._numbers(plan)
        if plan.kind == "float" or not (plan.has_blanks or numbers.has_nulls()):
            return numbers.to_numpy(writable=True)
        return pd.arrays.IntegerArray(
            numbers.fill_null(0).to_numpy(writable=True), numbers.is_null().to_numpy(writable=True)
        )

    def _numbers(self, plan: Plan) -> pl.Series:
        dtype = pl.Int64 if plan.kind == "whole" else pl.Float64
        if self._plain is not None and (plan.mark == "." or Seen.POINT not in self.survey.seen):
            numbers = self._plain.cast(dtype)
        else:
            numbers = to_numbers(self.typed, plan.mark, plan.kind == "whole")
        if self._native is None:
            return numbers
        return (
            self.cells.cast(pl.Float64, strict=False)
            .cast(dtype, strict=False)
            .zip_with(self._native, numbers)
        )


def file_mark(surveys: list[Survey]) -> DecimalMark | None:
    """The decimal mark that the columns of numbers agree on, if any shows one."""
    marks = {each.mark for each in surveys if each.mark and not each.obstacle()}
    return marks.pop() if len(marks) == 1 else None


def plan_columns(
    columns: list[RawColumn], grid: Grid, chosen_mark: DecimalMark | None
) -> tuple[list[Plan], DecimalMark | None]:
    """A plan for each column, and the file's decimal mark. Notices say what was converted."""
    mark = chosen_mark or file_mark([column.survey for column in columns])
    plans = [_plan(column, grid, chosen_mark, mark) for column in columns]
    numeric = [(c, p) for c, p in zip(columns, plans, strict=True) if p.kind in ("whole", "float")]
    converted = [
        column.name
        for column, plan in numeric
        if column.survey.seen & (Seen.DRESSED | Seen.COMMA)
        or (plan.mark == "," and Seen.POINT in column.survey.seen)
    ]
    if converted:
        notify(
            f"Read as numbers, allowing for decimal commas, thousands marks, currency, percent "
            f"or brackets: {listed(converted)}."
        )
    marks = {
        plan.mark for column, plan in numeric if column.survey.seen & (Seen.POINT | Seen.COMMA)
    }
    return plans, mark or (marks.pop() if len(marks) == 1 else None)


def resolve_wishes(names: list[str], wishes: Mapping[str, ColumnType]) -> list[ColumnType | None]:
    loose = {folded(name): kind for name, kind in wishes.items() if name not in names}
    if unknown := [name for name in wishes if folded(name) not in set(map(folded, names))]:
        notify(f"A type is set for {listed(unknown)}, but there is no such column.", "column_types")
    return [wishes.get(name) or loose.get(folded(name)) for name in names]


def _plan(
    column: RawColumn, grid: Grid, chosen: DecimalMark | None, of_file: DecimalMark | None
) -> Plan:
    found, forced = column.survey, column.wish == "number"
    if not forced:
        if column.wish is None and column.holds_only(Stored.DATE):
            return Plan("date")
        if column.wish is None and column.holds_only(Stored.SWITCH):
            return Plan("switch")
        if found.obstacle() or (chosen and found.mark not in (None, chosen) and not found.units):
            return Plan("text")
        # Our own workbooks hold numbers as text only where they are too long for Excel.
        if grid.literal and not column.typed.str.contains("^-?[1-9][0-9]{15,18}$|^-?inf$").all():
            return Plan("text")
        if Seen.NUMBER not in found.seen:
            return Plan("text" if column.cells.str.contains(r"\S").any() else "float")
    mark = chosen or found.mark or of_file or _likely_mark(column, grid)
    if mark is None:
        message = f"Column {quoted(column.name)} {two_readings(column.typed)}"
        if forced:
            raise StudioError(Code.UNREADABLE, message, "decimal")
        notify(f"{message} Until then it is text.", "decimal")
        return Plan("text")
    if Seen.WORD in found.seen:
        count = counted(int(words(column.typed).sum()), "cell")
        notify(f"In {quoted(column.name)}, {count} that held no number became blank.")
    other_mark = Seen.ONLY_COMMA_FITS if mark == "." else Seen.ONLY_POINT_FITS
    whole = found.is_whole(mark) and other_mark not in found.seen
    return Plan(
        "whole" if whole else "float",
        mark,
        bool(found.seen & (Seen.BLANK | Seen.WORD)) and column.typed is column.cells,
    )


def _likely_mark(column: RawColumn, grid: Grid) -> DecimalMark | None:
    """For cells like 1.250 when no other cell helps. None where it is truly open."""
    seen = column.survey.seen
    if Seen.ONLY_POINT_FITS in seen or not seen & (Seen.POINT | Seen.COMMA):
        return "."
    if Seen.POINT | Seen.COMMA in seen:
        return None
    if Seen.COMMA in seen and grid.separator == ";":
        notify(
            f"In {quoted(column.name)} a comma could mark thousands or decimals. It was read as "
            "decimals, as is usual with semicolons. If that is wrong, set the Decimal mark.",
            "decimal",
        )
        return ","
    if Seen.COMMA in seen or grid.separator == ";" or column.survey.units - {"%"}:
        return None
    # Decimals drop a trailing zero or pad every cell. 1.250 beside 980 is neither.
    filled = column.typed.filter(~blanks(column.typed))
    uneven = not filled.str.contains(".", literal=True).all()
    return (
        None
        if grid.separator != "," and uneven and filled.str.contains(r"\.[0-9]{2}0").any()
        else "."
    )
