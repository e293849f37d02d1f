"""From a partition's parts to its bins: their order, their names, and what is merged into them."""

from typing import Any

import numpy as np

from ...base.decimals import Number
from ...base.errors import Code, StudioError
from ...base.notices import collect_notices, notify
from ...base.words import counted, quoted
from ...columns.classes import Classes, class_name
from ...columns.names import free_names
from ...columns.numbers import NumberColumn
from ..fitted.bins import Bin, Binning
from ..fitted.labels import BLANK_LABEL, code_label
from ..fitted.partitions import Cells, Intervals, Periods
from ..fitted.scale import Scale
from ..setting_readers import code_key
from ..settings import BinningOptions
from ..typed_edges import Typed, read_typed
from .parts import Parts


def arrange_bins(parts: Parts, options: BinningOptions, name: str, scale: Scale) -> Binning:
    """With no totals or values yet."""
    listed = [p for p in range(len(parts.labels)) if not (parts.spare and p == parts.other)]
    names = dict(zip(listed, _names(parts, len(listed), options, name), strict=False))
    if options.descending and parts.is_ordered:
        listed.reverse()
    bins: dict[int | str, dict[str, Any]] = {
        part: {"label": parts.labels[part], "name": names.get(part), "part": part, "codes": []}
        for part in [*listed, *[parts.other or 0] * parts.spare]
    }
    if parts.other is not None:
        bins[parts.other]["kind"] = "other"
    special_names = options.special_names or {}
    codes = {code_key(scale.typed(c)): c for c in scale.suitable(options.special_values or ())}
    for key, code in codes.items():
        bins[key] = {"kind": "special", "label": code_label(code, scale), "codes": [code]}
    bins[BLANK_LABEL] = {"kind": "blank", "label": BLANK_LABEL, "codes": [], "blanks": True}
    for key in special_names.keys() & bins.keys():
        bins[key]["name"] = special_names[key]
    for key, home in _homes(parts, options, codes, name, scale).items():
        guest, host = bins.pop(key), bins[home]
        host["label"] += f", or {guest['label']}"
        host["codes"] += guest["codes"]
        host["blanks"] = host.get("blanks") or key == BLANK_LABEL
    unwritten: set[int | str | None] = {parts.other} if parts.spare else set()
    if not (options.missing_bin or BLANK_LABEL in special_names):
        unwritten.add(BLANK_LABEL)
    labels = free_names((each.pop("label") for each in bins.values()), ())
    numbers = iter(range(1, len(bins) + 1))
    made = [
        Bin(label=label, number=None if key in unwritten else next(numbers), **each)
        for (key, each), label in zip(bins.items(), labels, strict=True)
    ]
    _check_titles(made)
    return Binning(partition=parts.partition, bins=made, whole_labels=parts.whole_labels)


def _names(parts: Parts, count: int, options: BinningOptions, column: str) -> list[str | None]:
    """Lowest first. The list may stop short."""
    names = options.names
    if not isinstance(names, list) or isinstance(parts.partition, Periods):
        given = [] if options.edited_groups else options.method.given_names()
        if options.bin_values == "name" and not given and isinstance(parts.partition, Intervals):
            notify(f"No names were given for {quoted(column)}, so it gets its ranges.", "names")
        return [*given]
    if len(names) == count or (len(names) == count - 1 == parts.other):
        return names
    message = f"Bin names: {quoted(column)} has {counted(count, 'bin')} but"
    message += f" {counted(len(names), 'name')}."
    if options.writes != "name":
        notify(f"{message} They were not used.", "names")
        return []
    advice = "Give one name for each bin."
    if (
        isinstance(parts.partition, Intervals)
        and count - len(names) == 2
        and not options.method.from_data
    ):
        advice = (
            "There is a bin below the first edge and one above the last. Leave out those two "
            "edges, for the end bins are open-ended, or name their bins too."
        )
    raise StudioError(Code.WRONG_COUNT, f"{message} {advice}", "names")


def _homes(
    parts: Parts, options: BinningOptions, codes: dict[str, Number], name: str, scale: Scale
) -> dict[str, int | str]:
    """For each code, or the blanks, that is merged: the part or the code whose bin it ends in."""
    keys = [*codes, BLANK_LABEL]
    joins: dict[int | str, int | str] = {}
    for key, value in (options.merged or {}).items():
        if key in keys:
            slot = len(parts.labels) + len(codes)
            if value is not None:
                with collect_notices():
                    cells = _one_cell(value, name, scale)
                    slot = int(parts.partition.slots(cells, [*codes.values()], name, scale)[0])
            joins[key] = slot if slot < len(parts.labels) else keys[slot - len(parts.labels)]
    homes = {}
    for key in (each for each in keys if each in joins):
        path: list[int | str] = [key]
        while path[-1] in joins and joins[path[-1]] not in path:
            path.append(joins[path[-1]])
        # Those that join each other in a ring all end in the last of them.
        ring = path[path.index(joins[path[-1]]) :] if path[-1] in joins else []
        home = max(map(str, ring), key=keys.index) if ring else path[-1]
        if home != key:
            homes[key] = home
    return homes


def _one_cell(value: Typed, name: str, scale: Scale) -> Cells:
    if scale.holds == "category":
        return Classes(np.zeros(1, np.int8), [class_name(value)])
    return NumberColumn(np.array(scale.positions([read_typed(value)], name, "merged")))


def _check_titles(bins: list[Bin]) -> None:
    titles: set[str] = set()
    for each in (each for each in bins if each.number is not None):
        if each.title in titles:
            message = f"Bin names: {quoted(each.title)} already names another bin. Choose another."
            raise StudioError(Code.WRONG_COUNT, message, "names")
        titles.add(each.title)
