"""One column at a glance, from the fit of all its rows and groups. No Qt."""

from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from binstudio.core.base.errors import StudioError
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.fitted.bins import Bin, Binning
from binstudio.core.binning.fitted.column import FittedColumn
from binstudio.core.binning.fitted.partitions import CategoryGroups
from binstudio.core.binning.fitting.rows import MemoryRows
from binstudio.core.binning.leaks import gives_away
from binstudio.core.binning.measures import Measures, information_within, total_bins
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.classes import Classes
from binstudio.core.columns.row_groups import GroupKey
from binstudio.core.settings.parameters import Values

from .figures import EVENT_RATE, by_heading, rate_name
from .keeping import is_identifier, with_kept

IDENTIFIER, LEAK, CODES = "likely identifier", "likely leak", "likely codes"

_UNEDITED = dict.fromkeys(("edited_edges", "edited_groups", "merged"))
_UNWRITTEN = {"names": None, "special_names": None, "bin_values": "number"}
"""A fit that is only for comparing must not stumble over names meant for other bins."""
_SHAPES = {(): "flat", (1,): "rises", (-1,): "falls", (1, -1): "peak", (-1, 1): "valley"}
# Honest columns reach 1.5, such as sex on the Titanic.
_LEAKY_INFORMATION = 2.0
_TURN_RATIO, _TURN_GAIN = 1.25, 0.02
# One more bin gains 1 / events + 1 / non-events by chance, and a search finds many times that.
_TIMES_CHANCE = 18


@dataclass(frozen=True)
class Glance:
    name: str
    flag: str = ""
    error: StudioError | None = None
    bins: int | None = None
    shape: str = ""
    blanks: float | None = None
    information_value: float | None = None
    unedited_value: float | None = None
    """For a column edited by hand, that of the mode's own bins."""
    unedited: dict[GroupKey, Binning] = field(default_factory=dict)
    turn: float | None = None
    """The information value with one turn in the rate, where that is much better."""


def is_edited(own: Values) -> bool:
    return any(own.get(name) is not None for name in _UNEDITED)


def glance_at(fitting: Fitting, place: int) -> Glance:
    """A column that is not binned is taken as if it were."""
    name, values = fitting.names[place], fitting.options.values
    column = fitting.dataset.iloc[:, place]
    found = Glance(name, IDENTIFIER if is_identifier(column) else "")
    try:
        if place not in fitting.places:
            if found.flag:  # Grouping a million names would take seconds, to no purpose.
                return found
            fitting = _under(fitting, {**with_kept(values, fitting, [name]), "columns": [name]})
        rows = fitting.load(place)
        assert isinstance(rows, MemoryRows)
        return _measured(found, fitting, rows)
    except StudioError as error:
        return replace(found, error=error)


def _measured(found: Glance, fitting: Fitting, rows: MemoryRows) -> Glance:
    values, name = fitting.options.values, rows.name
    with collect_notices() as notices:
        fitted, _ = fitting.fit(rows)
    has_codes = any(each.field == "special_values" for each in notices)

    def refitted(changes: Values) -> FittedColumn:
        own = column_settings.changed(values, {name: {**changes, **_UNWRITTEN}})
        return _under(fitting, own).fit(rows)[0]

    found = replace(
        found,
        flag=found.flag or CODES * has_codes,
        bins=max(sum(_is_counted(b) for b in each.bins) for each in fitted.binnings),
        shape=_shape(fitted, rows),
        blanks=_blank_share(rows),
    )
    settings = column_settings.values_for(values, name)
    unedited = refitted(_UNEDITED) if is_edited(settings) else None
    found = replace(found, unedited={b.group: b for b in unedited.binnings} if unedited else {})
    if rate_name(rows.target) != EVENT_RATE:
        return found
    assert rows.target
    worth = _worth(fitted)
    is_leak = worth > _LEAKY_INFORMATION or gives_away(rows.cells, rows.target, rows.weights)
    found = replace(found, information_value=worth, flag=found.flag or LEAK * is_leak)
    if unedited:
        return replace(found, unedited_value=_worth(unedited))
    trend = getattr(fitting.options.for_column(name).method, "trend", None)
    if trend == "auto" and rows.scale.holds != "category":
        turned = _worth(refitted({"trend": "one_turn"}))
        overall = Measures([each.totals for each in fitted.bins]).overall
        rate, size = overall.event_rates[0], overall.totals[0].target_rows
        chance = _TIMES_CHANCE * len(fitted.binnings) / (size * rate * (1 - rate))
        if turned > max(worth * _TURN_RATIO, worth + max(_TURN_GAIN, chance)):
            return replace(found, turn=turned)
    return found


def _under(fitting: Fitting, changes: Values) -> Fitting:
    retuned = fitting.retuned(BinningOptions.read({**fitting.options.values, **changes}))
    assert retuned
    return retuned


def _is_counted(each: Bin) -> bool:
    return each.number is not None and each.is_shown(each.totals.rows)


def _worth(fitted: FittedColumn) -> float:
    return information_within([each.measures for each in fitted.binnings])


def _blank_share(rows: MemoryRows) -> float:
    """From the cells, for the blanks may have been merged into a bin."""
    cells = rows.cells
    is_blank = cells.codes < 0 if isinstance(cells, Classes) else np.isnan(cells.floats())
    return float(Measures(total_bins(is_blank.view(np.int8), 2, None, rows.weights)).shares[1])


def _shape(fitted: FittedColumn, rows: MemoryRows) -> str:
    """Of the rate, from the lowest values to the highest."""
    if isinstance(fitted.binnings[0].partition, CategoryGroups):
        return "groups"
    if not (name := rate_name(rows.target)):
        return ""
    shapes = set()
    for binning in fitted.binnings:
        rates = by_heading(binning.measures, rows)[name]
        rates = rates[binning.slot_places[: binning.partition.parts]]
        steps = np.sign(np.diff(rates[~np.isnan(rates)]))
        shapes.add(_SHAPES.get(tuple(int(way) for way, _ in groupby(steps[steps != 0])), "zigzag"))
    return shapes.pop() if len(shapes) == 1 else "varies"
