from typing import Annotated, Any

from ...base.errors import Code, StudioError
from ...base.words import folded
from ...settings.parameters import About, Kind
from ..fitted.partitions import OTHER_LABEL
from ..mode import Grouping, GroupingMode, bin_count
from ..typed_edges import read_category_lists


def _read_groups(raw: Any) -> dict[str, list[str]]:
    """From a dict, or from text such as "North: Leeds, York; South: Bath"."""
    pairs = list(raw.items()) if isinstance(raw, dict) else []
    if isinstance(raw, str):
        lines = (line.partition(":") for line in raw.replace("\n", ";").split(";") if line.strip())
        pairs = [(name, members.split(",")) for name, _, members in lines]
    names = [name.strip() for name, _ in pairs]
    if not isinstance(raw, dict | str) or not all(names):
        message = (
            "give each group a name and its categories, as in North: Leeds, York; South: Bath."
        )
        raise StudioError(Code.UNREADABLE, message)
    if len(set(map(folded, names))) < len(names):
        raise StudioError(Code.WRONG_COUNT, "two groups have the same name. Give each its own.")
    lists = read_category_lists([members for _, members in pairs])
    return {name: [*filter(None, each)] for name, each in zip(names, lists, strict=True)}


class Categories(GroupingMode, frozen=True):
    """Categories are put in groups of your own or, with none given, the commonest keep a bin each.
    The rest go in Other."""

    key = "categories"
    label = "Group Categories"
    menu_order = 12

    n_bins: Annotated[
        int, bin_count("Most bins", "With more categories than this, the last bin is Other.")
    ] = 10
    groups: Annotated[
        dict[str, list[str]] | None,
        About(
            Kind.TEXT,
            "Groups",
            "Each group's name and its categories, as in North: Leeds, York; South: Bath.",
            placeholder="The commonest categories",
            reader=_read_groups,
        ),
    ] = None

    def given_names(self) -> list[str]:
        return list(self.groups or ())

    def find_groups(self, weights: dict[str, float]) -> Grouping:
        if self.groups:
            groups: Grouping = [[*members] for members in self.groups.values()]
            names = list(map(folded, self.groups))
            if folded(OTHER_LABEL) not in names:
                return [*groups, [None]]
            groups[names.index(folded(OTHER_LABEL))].append(None)
            return groups
        total = sum(weights.values())
        ranked = sorted(weights, key=lambda name: (-round(weights[name] / total, 13), folded(name)))
        if len(ranked) <= self.n_bins:
            return [[name] for name in ranked]
        return [[name] for name in (*ranked[: self.n_bins - 1], None)]
