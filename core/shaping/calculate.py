"""A new column from others: arithmetic, the time between dates, or joined text."""

import datetime
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain
from typing import Annotated, Any, Literal, Self

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..base.decimals import FLOATS_HOLD_EVERY_WHOLE_TO
from ..base.errors import Code, StudioError
from ..base.notices import notify_count
from ..base.words import folded, quoted
from ..columns.classes import class_name
from ..columns.dates import completed_units, moment_kind
from ..columns.distinct import text_cells
from ..columns.names import with_columns
from ..columns.numbers import Array, NumberColumn
from ..columns.text_dates import day_in
from ..kernels.chunks import map_chunks
from ..kernels.decimal_sums import in_whole_units
from ..settings.parameters import About, Kind, is_blank
from ..settings.records import records_reader
from ..settings.typed_dates import read_date, read_duration
from ..settings.typed_numbers import read_amount
from .columns import Columns, DateOptions, numbers_of

SIGNS = {
    "add": "+",
    "subtract": "−",
    "multiply": "×",
    "divide": "÷",
    "time_between": "to",
    "join": "&",
}
_SEPARATORS = {"space": " ", "hyphen": "-", "comma": ", ", "underscore": "_", "slash": "/"}
_MOST_DECIMALS = 8
_FIRST_DAY, _DAYS_IN_THE_CALENDAR = (
    np.datetime64(datetime.date.min, "us"),
    datetime.date.max.toordinal() - 1,
)
_TEXT = pa.large_string()
_CLOCK_UNITS = {"hours": np.timedelta64(1, "h"), "minutes": np.timedelta64(1, "m")}
_OF_WHOLES = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply}


class Operand(msgspec.Struct, frozen=True):
    column: str | None = None
    value: str | None = None
    """A number, a date or some text, as typed."""

    @classmethod
    def read(cls, column: Any = None, value: Any = None) -> Self:
        if column is not None:
            return cls(str(column))
        if value is None or value == "":
            raise StudioError(Code.EMPTY, "type a value, or choose a column in its place.")
        return cls(None, class_name(value))

    def __str__(self) -> str:
        return str(self.value if self.column is None else self.column)


class CalculateOptions(DateOptions, frozen=True, kw_only=True):
    operation: Annotated[
        Literal["add", "subtract", "multiply", "divide", "time_between", "join"],
        About(
            Kind.CHOICE,
            "Calculation",
            "It works down the list, from the first to the last.",
            choices={
                "add": "Add",
                "subtract": "Subtract",
                "multiply": "Multiply",
                "divide": "Divide",
                "time_between": "Time between two dates",
                "join": "Join as text",
            },
        ),
    ] = "add"
    operands: Annotated[
        list[Operand] | None,
        About(
            Kind.OPERANDS,
            "With",
            "Where any of them is blank, so is the result. For a date you can also type today.",
            required=True,
            explained=True,
            reader=records_reader(Operand),
        ),
    ] = None
    unit: Annotated[
        Literal["days", "months", "years", "hours", "minutes"],
        About(
            Kind.CHOICE,
            "Counted in",
            "Days, months and years are completed ones, as with an age. The result is negative "
            "where the first date is the later one.",
            choices={each: each.title() for each in ("days", "months", "years", *_CLOCK_UNITS)},
            when=("operation", "time_between"),
        ),
    ] = "days"
    separator: Annotated[
        str | None,
        About(
            Kind.CHOICE,
            "Put between them",
            "With nothing between, scores of 5, 4 and 5 make 545.",
            choices={each: each.title() for each in _SEPARATORS},
            placeholder="Nothing",
            when=("operation", "join"),
        ),
    ] = None
    decimals: Annotated[
        int | None,
        About(
            Kind.WHOLE,
            "Decimal places",
            "Halves round away from zero, as in Excel.",
            low=0,
            high=_MOST_DECIMALS,
            placeholder="Not rounded",
            when=("operation", "multiply", "divide"),
        ),
    ] = None
    name: Annotated[
        str | None,
        About(
            Kind.TEXT,
            "Name of the new column",
            "It is added at the right.",
            placeholder="Named after the calculation",
        ),
    ] = None

    def __post_init__(self) -> None:
        operands = self.operands or []
        if len(operands) < 2 or (self.operation == "time_between" and len(operands) > 2):
            wanted = "just two" if len(operands) > 2 else "a second column or value"
            raise StudioError(Code.WRONG_COUNT, f"With: choose {wanted}.", "operands")
        if all(each.column is None for each in operands):
            raise StudioError(Code.EMPTY, "With: at least one must be a column.", "operands")

    @property
    def counts_to_today(self) -> bool:
        return self.operation != "join" and any(
            _is_today(each.value) for each in self.operands or ()
        )

    def usual_name(self) -> str:
        """Without any typed date, so that later nodes still find the column when that changes."""
        if self.operation == "time_between":
            start, end = (each.column for each in self.operands or ())
            if start is None or end is None:
                return f"{self.unit} since {start}" if end is None else f"{self.unit} until {end}"
        return self.formula()

    def formula(self) -> str:
        text = f" {SIGNS[self.operation]} ".join(map(str, self.operands or ()))
        return f"{self.unit} from {text}" if self.operation == "time_between" else text


def calculate_column(dataset: pd.DataFrame, options: CalculateOptions) -> pd.DataFrame:
    columns = Columns(dataset, options.day_first)
    operands: list[Any] = [
        each.value if each.column is None else columns.named(each.column, "operands")
        for each in options.operands or ()
    ]
    try:
        if options.operation == "join":
            values = _joined(operands, _SEPARATORS.get(options.separator or "", ""), columns)
        elif options.operation == "time_between":
            values = _time_between(operands, options.unit, columns)
        elif options.operation in ("add", "subtract") and any(map(_is_date, operands)):
            values = _date_arithmetic(operands, options.operation, columns)
        else:
            values = _arithmetic(operands, options.operation, len(dataset))
    except StudioError as error:
        raise StudioError(
            error.code, error.message, error.field or "operands", error.remedy
        ) from None
    if options.decimals is not None and values.dtype.kind == "f":
        values = _rounded(values, options.decimals)
    name = options.usual_name() if is_blank(options.name) else str(options.name).strip()
    return with_columns(dataset, {(0, name): values}, "append")


def _arithmetic(operands: Sequence[Any], operation: str, rows: int) -> Any:
    numbers = [_numbers(each, rows) for each in operands]
    if operation in _OF_WHOLES and _stay_whole(numbers, operation):
        wholes = reduce(
            _OF_WHOLES[operation], (n.values.astype(np.int64, copy=False) for n in numbers)
        )
        blanks = [each.blanks for each in numbers if each.blanks is not None]
        return pd.arrays.IntegerArray(wholes, reduce(np.logical_or, blanks)) if blanks else wholes
    floats, result = [each.floats() for each in numbers], np.empty(rows)

    def work(piece: slice) -> int:
        done, by_zero = floats[0][piece], 0
        for each in floats[1:]:
            with np.errstate(all="ignore"):
                done, zeros = _as_on_paper(done, each[piece], operation)
            by_zero += zeros
        result[piece] = done
        return by_zero

    if by_zero := sum(map_chunks(work, rows)):
        notify_count(by_zero, "row", "Dividing by zero gave a blank in ", ".")
    return result


def _numbers(operand: Any, rows: int) -> NumberColumn:
    if not isinstance(operand, str):
        return numbers_of(operand, "operands")
    number = read_amount(operand)
    is_whole = number == int(number) and abs(number) < FLOATS_HOLD_EVERY_WHOLE_TO
    return NumberColumn(np.broadcast_to(int(number) if is_whole else float(number), rows))


def _stay_whole(numbers: Sequence[NumberColumn], operation: str) -> bool:
    """Whether all are whole numbers whose result cannot overflow."""
    if any(each.values.dtype.kind not in "iu" for each in numbers):
        return False
    sizes = [max(int(n.values.max(initial=1)), -int(n.values.min(initial=0))) for n in numbers]
    return (reduce(int.__mul__, sizes) if operation == "multiply" else sum(sizes)) < 2**63


def _as_on_paper(first: Array, second: Array, operation: str) -> tuple[Array, int]:
    """1.1 + 2.2 is 3.3, and so on the right side of an edge. Also counts the zero divisors."""
    (one, one_scale), (other, other_scale) = in_whole_units(first), in_whole_units(second)
    if operation == "multiply":
        return one * other / (one_scale * other_scale) + 0.0, 0
    scale = max(one_scale, other_scale)
    one = one if one_scale == scale else one * (scale / one_scale)
    other = other if other_scale == scale else other * (scale / other_scale)
    if operation != "divide":
        return _OF_WHOLES[operation](one, other) / scale, 0
    ratios, zeros = one / other + 0.0, np.flatnonzero(other == 0)
    ratios[zeros] = np.nan
    return ratios, int(np.count_nonzero(~np.isnan(one[zeros])))


def _rounded(values: Array, decimals: int) -> Array:
    """1.005 is stored as a little less, and still rounds to 1.01."""
    with np.errstate(over="ignore"):
        units = np.abs(values) * 10**decimals
        nearest = np.copysign(np.floor(units * (1 + 2**-51) + 0.5), values) / 10**decimals + 0.0
    return np.where(units < 10**15, nearest, values)


def _is_today(text: str | None) -> bool:
    return folded(text) == "today"


def _typed_day(text: str) -> np.datetime64:
    return np.datetime64(datetime.date.today() if _is_today(text) else read_date(text), "us")


def _is_date(operand: Any) -> bool:
    if isinstance(operand, str):
        return _is_today(operand) or day_in(operand) is not None
    return moment_kind(operand) == "date"


def _date_arithmetic(operands: Sequence[Any], operation: str, columns: Columns) -> Array:
    """As in a spreadsheet: a date and some days make a date, and one date less another is days."""
    rows, total, dates = len(columns.dataset), np.zeros(len(columns.dataset)), 0
    for at, each in enumerate(operands):
        sign = -1 if at and operation == "subtract" else 1
        if _is_date(each):
            moments = _typed_day(each) if isinstance(each, str) else columns.moments(each).values
            days, dates = completed_units(_FIRST_DAY, moments, "days"), dates + sign
        else:
            days = _numbers(each, rows).floats()
        total += sign * days
    if dates not in (0, 1):
        message = "Days can be added to a date or taken from it, and one date taken from another."
        raise StudioError(Code.WRONG_TYPE, f"{message} Nothing else makes sense with dates.")
    if not dates:
        return total
    if ((total < 0) | (total > _DAYS_IN_THE_CALENDAR)).any():
        raise StudioError(Code.WRONG_TYPE, "That gives a date outside the years 1 to 9999.")
    return np.asarray(_FIRST_DAY + np.floor(total) * np.timedelta64(1, "D"))


def _time_between(operands: Sequence[Any], unit: Any, columns: Columns) -> Any:
    read = {
        at: columns.moments(each) for at, each in enumerate(operands) if not isinstance(each, str)
    }
    are_dates = {each.kind == "date" for each in read.values()}
    if len(are_dates) > 1 or not (True in are_dates or unit in _CLOCK_UNITS):
        advice = "Choose two dates, or count the time between two times in hours or minutes."
        name = next(operands[at].name for at, each in read.items() if each.kind != "date")
        raise StudioError(
            Code.WRONG_TYPE, f"Column {quoted(name)} holds times, not dates. {advice}"
        )

    def typed(text: str) -> Any:
        if True in are_dates:
            return _typed_day(text)
        return np.timedelta64(round(read_duration(text) * 1e6), "us")

    start, end = (read[at].values if at in read else typed(operands[at]) for at in (0, 1))
    if unit in _CLOCK_UNITS:
        return (end - start) / _CLOCK_UNITS[unit]
    return completed_units(start, end, unit)


def _joined(operands: Sequence[Any], separator: str, columns: Columns) -> Any:
    def texts_of(operand: Any) -> Callable[[slice], Any]:
        if isinstance(operand, str):
            return lambda rows: pa.scalar(operand, _TEXT)
        if isinstance(operand.dtype, pd.StringDtype):
            cells = text_cells(operand)
            return lambda rows: cells[rows]
        grouping = columns.grouping(operand)
        labels = pa.array([*grouping.labels(range(grouping.size - 1)), None], _TEXT)
        return lambda rows: pa.chunked_array([labels.take(grouping.codes[rows])])

    parts = list(map(texts_of, [*operands, separator]))
    pieces = map_chunks(
        lambda rows: pc.binary_join_element_wise(*(part(rows) for part in parts)).chunks,
        len(columns.dataset),
    )
    return pd.array(pa.chunked_array(chain(*pieces), _TEXT), "str")
