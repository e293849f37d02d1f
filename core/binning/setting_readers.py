"""Reading the shared binning settings that are more than a number or a choice."""

from typing import Any

from ..base.errors import Code, StudioError
from ..base.words import folded
from ..columns.classes import class_name
from .fitted.labels import BLANK_LABEL
from .typed_edges import Typed, kind_of, position, read_edges, read_typed, read_typed_list

_MOST_SPECIAL_VALUES = 100


def read_names(raw: Any) -> Any:
    """A bin whose name is left empty keeps its range."""
    if isinstance(raw, dict):
        return {column: read_names(names) for column, names in raw.items()}
    typed = raw.split(";" if ";" in raw else ",") if isinstance(raw, str) else raw
    items = typed if isinstance(typed, list) else []
    names = [None if name is None else class_name(name).strip() or None for name in items]
    given = [name for name in names if name is not None]
    if not names:
        raise StudioError(Code.EMPTY, "give a list of names, one for each bin.")
    if len(set(given)) < len(given):
        raise StudioError(Code.WRONG_COUNT, "two bins have the same name. Give each its own.")
    return names


def read_edited_edges(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {name: read_edited_edges(each) for name, each in raw.items()}
    return read_edges(raw)


def read_special_values(raw: Any) -> list[Typed]:
    codes = list(dict.fromkeys(read_typed_list(raw)))
    if len(codes) > _MOST_SPECIAL_VALUES:
        raise StudioError(Code.UNREADABLE, f"there can be at most {_MOST_SPECIAL_VALUES}.")
    return codes


def read_step(raw: Any) -> Typed:
    step = read_typed(raw)
    if kind_of(step) == "date" or position(step) <= 0:
        raise StudioError(Code.NOT_ABOVE, "it must be a step above 0.")
    return step


def code_key(code: object) -> str:
    """How a special code, or the blanks, is named in `special_names` and `merged`."""
    return BLANK_LABEL if folded(code) == BLANK_LABEL else class_name(read_typed(code))


def read_by_code(raw: Any) -> Any:
    return {code_key(code): each for code, each in raw.items()} if isinstance(raw, dict) else raw


def read_special_names(raw: Any) -> Any:
    if not isinstance(raw, dict) or not raw:
        return raw
    return read_by_code(dict(zip(raw, read_names(list(raw.values())), strict=True)))
