"""Parameters, declared once.

A `Settings` record has one annotated field for each parameter. The pane, the flow file, the
command's flags, the Python keywords and the reference page all read these declarations.
"""

import os
from collections.abc import Callable, KeysView, Mapping, ValuesView
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Any, Self, TypeAlias, get_args

import msgspec
import numpy as np

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, joined, listed, quoted
from .records import read_key
from .typed_numbers import read_number, read_numbers

Values: TypeAlias = Mapping[str, Any]


class Kind(Enum):
    """What sort of value a parameter takes. The pane has one editor for each."""

    SWITCH = auto()
    CHOICE = auto()
    WHOLE = auto()
    NUMBER = auto()
    NUMBERS = auto()
    TEXT = auto()
    COLUMN = auto()
    COLUMNS = auto()
    OUTCOME = auto()
    DATE_OR_COLUMN = auto()
    SHEET = auto()
    COLUMN_TYPES = auto()
    STAND_INS = auto()
    CELLS = auto()
    FILE_IN = auto()
    FILE_OUT = auto()
    FROM_EDITOR = auto()
    GROUPS = auto()
    GROUP = auto()
    MEASURES = auto()
    CONDITIONS = auto()
    OPERANDS = auto()
    ORDER = auto()
    NEW_NAMES = auto()


@dataclass(frozen=True, eq=False)
class About:
    """Goes beside a field's type: `n_bins: Annotated[int, About(...)] = 10`."""

    kind: Kind
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    low: float | None = None
    high: float | None = None
    bad_value_code: Code = Code.UNREADABLE
    required: bool = False
    when: tuple[str, *tuple[str | None, ...]] | None = None
    """Shows only while that parameter has one of those values or, with None, any value."""
    needs: Any = None
    """What the data must be like for it to have a use. Without that, the pane leaves it out."""
    advanced: bool = False
    explained: bool = False
    """Whether the help stands under the field, and not only in its tooltip."""
    placeholder: str = ""
    """What leaving it empty means, or an example."""
    suffixes: tuple[str, ...] = ()
    reader: Callable[[Any], Any] | None = None


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    type: Any
    default: Any
    about: About

    def is_shown(self, values: Values) -> bool:
        if self.about.when is None:
            return True
        other, *wanted = self.about.when
        value = values.get(other)
        return not is_blank(value) if None in wanted else folded(value) in wanted

    def read(self, raw: object) -> Any:
        """The valid value that `raw` stands for, whether it was typed, saved or passed."""
        try:
            return self._read(plain(raw))
        except StudioError as error:
            message = f"{self.about.label}: {error.message}"
            raise StudioError(error.code, message, self.name) from None

    def if_valid(self, raw: object) -> Any:
        """As `read`, but None for a faulty value."""
        try:
            return self.read(raw)
        except StudioError:
            return None

    def _read(self, raw: Any) -> Any:
        about = self.about
        if is_blank(raw):
            if about.required or (raw is not None and self.default is not None):
                verb = "Type a value" if about.kind in _TYPED else "Choose one"
                raise StudioError(Code.EMPTY, f"this is empty. {verb}.")
            return self.default
        if about.reader:
            raw = about.reader(raw)
        elif about.kind is Kind.CHOICE:
            raw = read_key(raw, about.choices, about.bad_value_code)
        elif about.kind in _READERS:
            raw = _READERS[about.kind](raw)
        try:
            value = msgspec.convert(raw, self.type, strict=about.kind not in _LENIENT)
        except msgspec.ValidationError:
            wanted = _WANTED.get(about.kind, "something that fits here")
            raise StudioError(Code.UNREADABLE, f"{quoted(raw)} is not {wanted}.") from None
        if about.kind is Kind.FILE_OUT and not value.lower().endswith(about.suffixes):
            raise StudioError(
                Code.UNREADABLE, f"the name must end in {joined(about.suffixes, 'or')}."
            )
        if about.required and value == []:
            raise StudioError(Code.EMPTY, "this is empty. Type a value.")
        if about.low is not None and value < about.low:
            raise StudioError(about.bad_value_code, f"it must be at least {about.low:,}.")
        if about.high is not None and value > about.high:
            raise StudioError(Code.UNREADABLE, f"it must be at most {about.high:,}.")
        return value


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Validated parameter values. Checks across fields go in `__post_init__`."""

    @classmethod
    def declared(cls) -> tuple[Parameter, ...]:
        """Every parameter, whether or not it applies just now."""
        return _declarations(cls)

    @classmethod
    def shown(cls, values: Values) -> list[Parameter]:
        """The parameters that apply, given these values, in the order of the pane."""
        return [each for each in _declarations(cls) if each.is_shown(values)]

    @classmethod
    def read(cls, values: Values) -> Self:
        return cls(**cls.read_each(values))

    @classmethod
    def read_each(cls, values: Values) -> dict[str, Any]:
        return {p.name: p.read(values.get(p.name, p.default)) for p in cls.shown(values)}

    @classmethod
    def valid_value(cls, values: Values, name: str) -> Any:
        """That of one parameter, whatever the state of the others. None if it is faulty."""
        return next(p for p in _declarations(cls) if p.name == name).if_valid(values.get(name))

    @classmethod
    def from_keywords(cls, keywords: Values) -> Self:
        """As `read`, for a caller who may have misspelt a name, or given one that has no use."""
        cls.check_names(keywords)
        for each in cls.declared():
            if (
                each.about.when
                and keywords.get(each.name) is not None
                and not each.is_shown(keywords)
            ):
                needed = quoted(each.about.when[0])
                notify(f"{quoted(each.name)} was ignored: it counts only if {needed} is given too.")
        return cls.read(keywords)

    @classmethod
    def check_names(cls, keywords: Values) -> None:
        known = list(dict.fromkeys(each.name for each in cls.declared()))
        if unknown := [name for name in keywords if name not in known]:
            message = f"There is no parameter {listed(unknown, 'or')}."
            raise StudioError(Code.UNREADABLE, f"{message} There are: {joined(known, most=99)}.")

    @classmethod
    def problems(cls, values: Values) -> list[StudioError]:
        """Every fault that shows without data, so that each can be flagged at its field."""
        found = []
        for each in cls.shown(values):
            try:
                each.read(values.get(each.name, each.default))
            except StudioError as error:
                found.append(error)
        if not found:
            try:
                cls.read(values)
            except StudioError as error:
                found.append(error)
        return found


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip(" \r\n"))


def plain(raw: Any) -> Any:
    """NumPy, pandas and path objects as the lists, numbers and text that JSON knows."""
    if type(raw) in (str, int, float):  # First, for a column's groups may list thousands.
        return raw
    if isinstance(raw, os.PathLike):
        return os.fspath(raw)
    if isinstance(raw, Mapping):
        return {str(key): plain(value) for key, value in raw.items()}
    if isinstance(raw, list | tuple | range | KeysView | ValuesView):
        return [plain(item) for item in raw]
    if isinstance(raw, set | frozenset):
        items = map(plain, raw)
        return sorted(items, key=lambda i: (0, i) if isinstance(i, int | float) else (1, str(i)))
    if isinstance(raw, np.ndarray | np.generic) and raw.dtype.kind in "mM":
        return raw.astype(f"{raw.dtype.kind}8[us]").tolist()  # Finer ones would become numbers.
    if getattr(raw, "dtype", None) in ("float32", "float16"):
        return raw.astype(str).astype(float).tolist()
    return raw.tolist() if hasattr(raw, "tolist") else raw


@cache
def _declarations(settings: type[Settings]) -> tuple[Parameter, ...]:
    found = []
    for each in msgspec.structs.fields(settings):
        match get_args(each.type):
            case (value_type, About() as about):
                found.append(Parameter(each.name, value_type, each.default, about))
    return tuple(sorted(found, key=lambda each: each.about.kind not in _FIRST_IN_THE_PANE))


def _read_switch(raw: object) -> object:
    return {"yes": True, "on": True, "no": False, "off": False}.get(folded(raw), raw)


def _read_column(raw: object) -> str:
    if isinstance(raw, list):
        if len(raw) != 1:
            raise StudioError(Code.WRONG_COUNT, f"choose one column, not {len(raw)}.")
        raw = raw[0]
    return str(raw)


_READERS: dict[Kind, Callable[[Any], Any]] = {
    Kind.SWITCH: _read_switch,
    Kind.NUMBER: read_number,
    Kind.NUMBERS: read_numbers,
    Kind.COLUMN: _read_column,
    Kind.SHEET: str,
    Kind.DATE_OR_COLUMN: lambda raw: str(raw).strip(),
}
_FIRST_IN_THE_PANE = (Kind.FILE_IN, Kind.FILE_OUT, Kind.CELLS)
_LENIENT = (Kind.SWITCH, Kind.WHOLE)
_TYPED = (Kind.WHOLE, Kind.NUMBER, Kind.NUMBERS, Kind.TEXT, Kind.CELLS)
_WANTED = {Kind.SWITCH: "true or false", Kind.WHOLE: "a whole number"}
