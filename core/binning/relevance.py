"""Which settings the chosen columns and mode have any use for."""

from collections.abc import Mapping

from ..base.words import folded
from ..settings.parameters import Values, is_blank
from .fitted.column import AMOUNTS
from .mode import CATEGORY_TYPES, EdgeMode
from .settings import BinningOptions
from .shared_settings import Need


def without_use(values: Values, types: Mapping[str, str], column: str | None = None) -> set[str]:
    """The settings that are unset and could do nothing. `types` has each column of the dataset.

    With a `column`, the values are for it alone.
    """
    mode = BinningOptions.chosen_mode(values)
    if mode is None:
        return set()
    chosen = [column] if column else _chosen(values)
    by_key = {folded(name): kind for name, kind in types.items()}
    if chosen is not None:
        kinds = {by_key.get(folded(name)) for name in chosen}
    elif is_blank(values.get("columns")):
        kinds = set(mode.default_types if is_blank(values.get("as_of")) else ["date"])
    else:
        kinds = set(by_key.values())
    has_edges = issubclass(mode, EdgeMode) and not (kinds and kinds.issubset(CATEGORY_TYPES))
    met = {
        Need.ORDER: issubclass(mode, EdgeMode),
        Need.EDGES: has_edges,
        Need.COMPUTED_EDGES: has_edges and mode.from_data,
        Need.DATES: "date" in kinds,
        Need.DATES_AT_EDGES: "date" in kinds and has_edges,
        Need.RATED_CATEGORIES: mode.supervised and not kinds.isdisjoint(CATEGORY_TYPES),
        Need.ONE_COLUMN: chosen is not None and len(chosen) == 1,
        Need.LABELS: values.get("bin_values") not in AMOUNTS,
    }
    return {
        each.name
        for each in BinningOptions.shown(values)
        if not met.get(each.about.needs, True)
        and values.get(each.name, each.default) == each.default
    }


def _chosen(values: Values) -> list[str] | None:
    """The columns, if they are chosen by name."""
    selection = BinningOptions.valid_value(values, "columns")
    return selection if isinstance(selection, list) else None
