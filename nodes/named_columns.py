"""Where a node's settings name columns, and the same settings with other names."""

from collections.abc import Callable
from typing import Any, TypeAlias

from binstudio.core.binning import column_settings
from binstudio.core.columns.selection import read_selection
from binstudio.core.settings.parameters import Kind, Parameter, Values
from binstudio.core.settings.records import as_records

from .node import StudioNode

Rename: TypeAlias = Callable[[str, Parameter], list[str]]
"""What takes the place of a name in a parameter: one name, none or, in a selection, several."""

_RECORDS = (Kind.GROUPS, Kind.GROUP, Kind.MEASURES, Kind.CONDITIONS, Kind.OPERANDS, Kind.ORDER)
_KEYS_OF_NAMES = ("column", "of", "name")
_NAMES_OF_NEW_COLUMNS = ("name", "new_name")


def with_names_changed(node: StudioNode, rename: Rename) -> Values:
    """All of its values. The names of the columns that it makes go through `rename` too."""
    declared = {each.name: each for each in node.settings_type.declared()}

    def changed(values: Values) -> Values:
        return {
            name: _changed(raw, declared[name], rename) if raw and name in declared else raw
            for name, raw in values.items()
        }

    if "per_column" not in declared or not column_settings.has_any(node.values):
        return changed(node.values)
    gathered = {**node.values, **column_settings.changed(node.values, {})}
    own = {
        new: changed(values)
        for old, values in (gathered["per_column"] or {}).items()
        for new in rename(old, declared["per_column"])
    }
    return {**changed(gathered), "per_column": own or None}


def names_in(node: StudioNode) -> list[tuple[str, Parameter]]:
    """Each mention of a column in its settings, with the parameter that it is in."""
    found = []

    def note(name: str, parameter: Parameter) -> list[str]:
        found.append((name, parameter))
        return [name]

    with_names_changed(node, note)
    return found


def _changed(raw: Any, parameter: Parameter, rename: Rename) -> Any:
    kind = parameter.about.kind

    def several(names: list[str]) -> list[str]:
        return list(dict.fromkeys(new for old in names for new in rename(old, parameter)))

    def one(name: object) -> str | None:
        return next(iter(rename(str(name), parameter)), None)

    def record(old: dict[str, Any]) -> dict[str, Any] | None:
        names = {key: one(old[key]) for key in _KEYS_OF_NAMES if old.get(key)}
        return old | names if all(names.values()) else None

    if kind in (Kind.COLUMN, Kind.DATE_OR_COLUMN) or parameter.name in _NAMES_OF_NEW_COLUMNS:
        return one(raw)
    if kind in _RECORDS:
        return list(filter(None, map(record, as_records(raw)))) or None
    if kind is Kind.NEW_NAMES:
        return {one(old): one(new) for old, new in raw.items()}
    if kind is not Kind.COLUMNS:
        return raw
    if isinstance(chosen := read_selection(raw), list):
        return several(chosen)
    rules = [
        rule | {"values": several(rule["values"])} if rule["by"] == "name" else rule
        for rule in chosen.get("rules", ())
    ]
    return chosen | {"rules": rules}
