"""Grouping categories: as the mode or the user lists them, or by their rates."""

import numpy as np

from ...base import limits
from ...base.decimals import written
from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import folded, listed, quoted
from ...columns.classes import Classes
from ...columns.matching import matched
from ...columns.numbers import NumberColumn
from ..fitted.labels import group_label
from ..fitted.partitions import OTHER_LABEL, CategoryGroups, checksums
from ..measures import Measures, total_bins
from ..mode import EdgeMode, Grouping, GroupingMode
from ..settings import BinningOptions
from ..typed_edges import read_category_lists
from .intervals import supervised_edges
from .memory_sample import MemorySample
from .parts import Offer, Parts
from .rows import MemoryRows

_MOST_REMEMBERED = 20
_UNSEEN_LABEL = "not seen in fitting"
# Two weights or rates that agree to this many digits differ only by rounding.
_DIGITS = 12


def group_categories(rows: MemoryRows, options: BinningOptions, offer: Offer) -> Parts:
    classes, method = rows.cells, options.method
    assert isinstance(classes, Classes)
    limits.check(len(classes.names), limits.CATEGORIES, f"{quoted(rows.name)} has", "categories")
    target = rows.target if method.supervised else None
    measures = Measures(total_bins(classes.codes, len(classes.names), target, rows.weights))
    codes = set(map(written, rows.scale.suitable(options.special_values or ())))
    seen = {
        name: code
        for code, name in enumerate(classes.names)
        if measures.weights[code] and name not in codes
    }
    if options.edited_groups is not None:
        grouping = options.edited_groups
        _notify_of_edits(rows.name, grouping, list(seen))
        grouping = grouping if any(None in each for each in grouping) else [*grouping, [None]]
    elif isinstance(method, GroupingMode):
        weights = {name: float(measures.weights[code]) for name, code in seen.items()}
        grouping = method.find_groups(weights)
        grouping = _as_held(grouping, classes, rows)
        if not options.within:  # One group of rows seldom holds every category.
            _notify_of_strays(rows.name, grouping, classes.names)
    else:
        grouping = _by_rate(rows, seen, measures, options, offer)
    return _parts(grouping, list(seen), method.supervised)


def _as_held(grouping: Grouping, classes: Classes, rows: MemoryRows) -> Grouping:
    """A category may be typed in another way than it is held: 80% for 0.8, or 31 Jan 2026."""
    typed = [name for each in grouping for name in each if name is not None]
    held = {folded(name): name for name in classes.names}
    if all(folded(name) in held for name in typed):
        return grouping
    keys = matched(typed, classes.names, rows.scale.matching, rows.scale.day_first, rows.name)
    meant = {
        name: held[key]
        for name, key in zip(typed, keys, strict=True)
        if key in held and key != folded(name)
    }
    return read_category_lists(
        [[name and meant.get(name, name) for name in each] for each in grouping]
    )


def _notify_of_edits(column: str, grouping: Grouping, names: list[str]) -> None:
    """Next month's file may bring categories that the user has never placed."""
    placed = {folded(name) for each in grouping for name in each if name is not None}
    message = f"The groups of {quoted(column)} were edited by hand, so the mode does not set them."
    if rest := [name for name in names if folded(name) not in placed]:
        message += f" No group lists {listed(rest, 'or', 5)}."
    notify(message)


def _notify_of_strays(column: str, grouping: Grouping, names: list[str]) -> None:
    """A mistyped category leaves its rows with the rest."""
    typed = {folded(name): name for each in grouping for name in each if name is not None}
    held = {folded(name): name for name in names}
    absent = [name for key, name in typed.items() if key not in held]
    if absent and (rest := [name for key, name in held.items() if key not in typed]):
        notify(
            f"No row of {quoted(column)} holds {listed(absent, 'or', 5)}, and no group lists "
            f"{listed(rest, 'or', 5)}. Check the spelling in Groups.",
            "groups",
        )


def _parts(grouping: Grouping, seen: list[str], is_ordered: bool) -> Parts:
    spare = not any(None in each for each in grouping)
    grouping = [*grouping, [None]] if spare else grouping
    groups = [[name for name in each if name is not None] for each in grouping]
    other = next(part for part, each in enumerate(grouping) if None in each)
    placed = {folded(name) for each in groups for name in each}
    rest = "All others" if folded(OTHER_LABEL) in placed else OTHER_LABEL
    labels = [*map(group_label, groups)]
    labels[other] = _UNSEEN_LABEL if spare else ", ".join(filter(None, [labels[other], rest]))
    unlisted = [name for name in seen if folded(name) not in placed]
    may_identify = len(unlisted) > _MOST_REMEMBERED or bool(unlisted and not placed)
    others = None if may_identify else checksums(unlisted)
    partition = CategoryGroups(groups=groups, other=other, seen_others=others)
    return Parts(partition, labels, None if groups[other] else other, spare, is_ordered)


def _by_rate(
    rows: MemoryRows,
    seen: dict[str, int],
    measures: Measures,
    options: BinningOptions,
    offer: Offer,
) -> Grouping:
    """The mode cuts the categories' order of rate, as it would a column of numbers."""
    classes, method, target = rows.cells, options.method, rows.target
    assert isinstance(classes, Classes) and isinstance(method, EdgeMode) and target
    by_mean = method.sees_amounts(target)
    if not by_mean and target.event is None:
        raise StudioError(
            Code.WRONG_TYPE,
            f"The categories of {quoted(rows.name)} are put in order of the target's rate, which "
            f"needs two classes or an amount, but {quoted(target.name)} has {len(target.classes)} "
            "classes. Use the Group Categories mode, or another target.",
            "target",
        )
    known = target.known if rows.weights is None else rows.weights[target.known]
    row_weight = known.sum() / max(np.count_nonzero(known), 1) or 1
    sizes = (measures.target_weights / row_weight).round(_DIGITS - 3).tolist()
    common = [name for name, code in seen.items() if sizes[code] >= options.min_category_rows]
    rare = [code for code in seen.values() if 0 < sizes[code] < options.min_category_rows]
    members: dict[str | None, list[int]] = {name: [seen[name]] for name in common}
    members |= {None: rare} if rare else {}
    if not members:
        notify(f"{quoted(rows.name)} has no values to find groups from.")
        return []
    rates = measures.target_means if by_mean else measures.event_rates

    def rank(name: str | None) -> tuple[float, str]:
        if name is None:
            weights = measures.target_weights[rare]
            rate = (rates[rare] * (weights / weights.sum())).sum()
        else:
            rate = rates[seen[name]]
        return float(f"{rate:.{_DIGITS}g}"), folded(name or OTHER_LABEL)

    order = sorted(members, key=rank)
    if order == [None]:
        message = f"No category of {quoted(rows.name)} has {options.min_category_rows:,} rows"
        notify(f"{message}, so it gets one bin. It may be an identifier.", "min_category_rows")
        return [order]
    place_of = {code: place for place, name in enumerate(order) for code in members[name]}
    places = np.full(len(classes.names) + 1, -1, np.int32)
    places[list(place_of)] = list(place_of.values())
    values = places.take(classes.codes)
    column = NumberColumn(values, values < 0 if values.min() < 0 else None)
    sample = MemorySample(rows.name, column, "right", target=target, weights=rows.weights)
    edges = supervised_edges(sample, method.for_rising_rates(), offer)
    stops = [int(edge) + 1 for edge in edges]
    return [order[start:stop] for start, stop in zip([0, *stops], [*stops, None], strict=True)]
