"""Settings for one column, laid over the node's. These work on values as typed, valid or not."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..base.errors import Code, StudioError
from ..base.words import folded, listed, quoted
from ..settings.parameters import Values

SHARED_BY_ALL = ("columns", "target", "event", "weight", "within", "output_mode", "per_column")

_BY_COLUMN = ("names", "edited_edges")
"""Each of these may be a table by column, as another way to say the same as `per_column`."""


def has_any(values: Values) -> bool:
    return any(isinstance(values.get(name), dict) for name in ("per_column", *_BY_COLUMN))


def gathered(values: Values) -> dict[str, dict[str, Any]]:
    """Each column's own settings, however they were given."""
    columns = (column for name in (*_BY_COLUMN, "per_column") for column in _table(values, name))
    return {column: own_values(values, column) for column in columns}


def own_values(values: Values, column: str) -> dict[str, Any]:
    tables = {name: _table(values, name) for name in (*_BY_COLUMN, "per_column")}
    own = {name: t[key] for name, t in tables.items() if (key := _key_for(t, column)) in t}
    given = own.pop("per_column", None)
    return own | (given if isinstance(given, dict) else {})


def values_for(values: Values, column: str) -> Values:
    """All that holds for this column."""
    return {**values, **_emptied(values), **own_values(values, column), "per_column": None}


def changed(values: Values, changes: Mapping[str, Values | None]) -> Values:
    """The changes to the node that make these to some columns. None gives a column back to the
    node's settings."""
    own = gathered(values)
    for column, each in changes.items():
        key = _key_for(own, column)
        own[key] = {} if each is None else {**own.get(key, {}), **each}
        # Left empty, a setting still counts if it overrules the node's.
        inherited = {**values, **_emptied(values)}
        own[key] = {n: v for n, v in own[key].items() if v is not None or inherited.get(n)}
    return {**_emptied(values), "per_column": {c: each for c, each in own.items() if each} or None}


def check_allowed(own: Values) -> None:
    if shared := [name for name in own if name in SHARED_BY_ALL]:
        message = f"{listed(shared)} cannot be set for one column. Set it for the whole node."
        raise StudioError(Code.UNREADABLE, message)


@contextmanager
def naming(column: str) -> Iterator[None]:
    try:
        yield
    except StudioError as error:
        message = f"In the settings of {quoted(column)}: {error.message}"
        raise StudioError(error.code, message, "per_column") from None


def _table(values: Values, name: str) -> dict[str, Any]:
    table = values.get(name)
    return table if isinstance(table, dict) else {}


def _emptied(values: Values) -> dict[str, None]:
    return {name: None for name in _BY_COLUMN if isinstance(values.get(name), dict)}


def _key_for(own: Mapping[str, Any], column: str) -> str:
    alike = (key for key in own if folded(key) == folded(column))
    return column if column in own else next(alike, column)
