"""What a gesture in the editor changes in the node's parameters. No Qt."""

from typing import Any

from binstudio.core.base.decimals import Number
from binstudio.core.base.words import folded
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.names import free_names
from binstudio.core.settings.parameters import Values

from .preview import Preview, names_of, valid_setting


def with_edges(values: Values, preview: Preview, old: list[Number], edges: list[Number]) -> Values:
    column, mode = preview.profile.name, BinningOptions.chosen_mode(values)
    edges = sorted(set(edges))
    types_them = mode is not None and "edges" in mode.__struct_fields__
    changes: dict[str, Any]
    if types_them and edges and not preview.is_edited and (len(preview.columns) == 1 or not old):
        changes = {"edges": edges}
    else:
        changes = {"edited_edges": _others(values, "edited_edges", column) | {column: edges}}
    names = names_of(values, column)
    if names and len(names) == len(old) + 1 != len(edges) + 1:
        # Each new bin keeps the name of the old bin in which it starts.
        starts = [0, *(sum(each <= edge for each in old) for edge in edges)]
        changes |= with_names(values, preview, free_names((names[at] for at in starts), ()))
    return changes


def with_names(values: Values, preview: Preview, names: list[str]) -> Values:
    column, shared = preview.profile.name, valid_setting(values, "names")
    if len(preview.columns) == 1:
        return {"bin_values": "name", "names": names}
    kept = dict.fromkeys(preview.columns, shared) if isinstance(shared, list) else {}
    return {
        "bin_values": "name",
        "names": kept | _others(values, "names", column) | {column: names},
    }


def without_edits(values: Values, preview: Preview) -> Values:
    return {"edited_edges": _others(values, "edited_edges", preview.profile.name) or None}


def _others(values: Values, name: str, column: str) -> dict[str, Any]:
    by_column = valid_setting(values, name)
    items = by_column.items() if isinstance(by_column, dict) else ()
    return {key: value for key, value in items if folded(key) != folded(column)}
