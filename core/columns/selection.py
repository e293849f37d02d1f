"""The `columns` parameter: a list of names, or rules that pick columns."""

import re
from collections.abc import Collection
from typing import Any, Literal, TypeAlias

import msgspec
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from .diagnosis import diagnose, mostly_numbers, nearest_to_numbers
from .names import column_names, find_columns
from .numbers import as_numbers, check_numbers, column_types

COLUMN_TYPES = ("numeric", "text", "categorical", "boolean", "date")


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    action: Literal["include", "exclude"]
    by: Literal["name", "index", "type"]
    values: list[str]
    """Names, 1-based ranges such as "2-5", or types."""


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    begin: Literal["all", "none"] = "none"
    rules: list[Rule] = []


Selection: TypeAlias = list[str] | Rules


def read_selection(raw: Any) -> Any:
    """Names from one name or many; rules from a dict, or from its JSON on a command line."""
    items = raw if isinstance(raw, list) else [raw]
    if len(items) == 1 and isinstance(items[0], dict | Rules):
        return items[0]
    if len(items) == 1 and re.match(r'\{\s*"(begin|rules)"', str(items[0])):
        try:
            return msgspec.json.decode(items[0], type=Rules)
        except msgspec.MsgspecError as error:
            raise StudioError(Code.UNREADABLE, f"the rules cannot be read ({error}).") from None
    return list(dict.fromkeys(map(str, items)))


def select(dataset: pd.DataFrame, selection: Selection, field: str = "columns") -> list[int]:
    """The places of the chosen columns: in the order named, or the dataset's order for rules."""
    if isinstance(selection, list):
        places = find_columns(column_names(dataset), selection, field)
    else:
        chosen = set(range(dataset.shape[1]) if selection.begin == "all" else ())
        for rule in selection.rules:
            matched = set(_matches(dataset, rule))
            chosen = chosen | matched if rule.action == "include" else chosen - matched
        places = sorted(chosen)
    if not places:
        message = "The column selection matches nothing. Choose at least one column."
        raise StudioError(Code.NOTHING_SELECTED, message, field)
    return places


def select_numbers(
    dataset: pd.DataFrame, selection: Selection | None, leave_out: Collection[int] = ()
) -> list[int]:
    """As `select`, all of them numbers. No selection means every numeric column."""
    if selection is None:
        selection = Rules(rules=[Rule("include", "type", ["numeric"])])
        _notify_of_near_misses(dataset, leave_out)
        if "numeric" not in column_types(dataset):
            check_numbers(nearest_to_numbers(dataset), "columns")
    places = [place for place in select(dataset, selection) if place not in leave_out]
    if not places:
        message = "Only the target is chosen. Choose another column, one that holds numbers."
        raise StudioError(Code.NOTHING_SELECTED, message, "columns")
    names = column_names(dataset)
    find_columns(names, [names[place] for place in places], "columns")
    check_numbers([dataset.iloc[:, place] for place in places], "columns")
    return places


def describe_selection(selection: Selection) -> str:
    if isinstance(selection, list):
        return ", ".join(selection[:30]) + (", ..." if len(selection) > 30 else "")
    steps = [f"{rule.action} by {rule.by}: {', '.join(rule.values)}" for rule in selection.rules]
    return "; ".join(["All columns" if selection.begin == "all" else "No columns", *steps])


def _notify_of_near_misses(dataset: pd.DataFrame, leave_out: Collection[int]) -> None:
    for place, kind in enumerate(column_types(dataset)):
        if (
            kind == "text"
            and place not in leave_out
            and mostly_numbers(column := dataset.iloc[:, place])
        ):
            name = column.name
            message = f"Column {quoted(name)} was skipped. It {diagnose(column).reason}"
            notify(message, "columns", as_numbers([str(name)]))


def _matches(dataset: pd.DataFrame, rule: Rule) -> list[int]:
    names = column_names(dataset)
    if rule.by == "index":
        return [place for text in rule.values for place in _index_range(text, len(names))]
    if rule.by == "name":
        return find_columns(names, list(dict.fromkeys(rule.values)), "columns")
    kinds = [folded(value) for value in rule.values]
    if unknown := [kind for kind in kinds if kind not in COLUMN_TYPES]:
        message = f"{listed(unknown)} is not a column type. Choose {listed(COLUMN_TYPES, 'or')}."
        raise StudioError(Code.UNREADABLE, message, "columns")
    return [place for place, kind in enumerate(column_types(dataset)) if kind in kinds]


def _index_range(text: str, count: int) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= first <= last:
        message = f"{quoted(text)} is not a range of columns. Count from 1, as in 2-5."
        raise StudioError(Code.UNREADABLE, message, "columns")
    if last > count:
        message = f"There is no column number {last}: the dataset has {count}."
        raise StudioError(Code.ABSENT_COLUMN, message, "columns")
    return range(first - 1, last)
