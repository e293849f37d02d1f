"""What a report was made from, and how each column's bins were really made."""

from typing import Any

import numpy as np

from ..base.decimals import written
from ..base.words import counted, listed, quoted
from ..binning.fitted.column import FittedColumn
from ..binning.fitted.labels import BLANK_LABEL
from ..binning.modes import MODES
from ..binning.settings import BinningOptions
from ..columns.numbers import Array
from ..settings.parameters import Kind, Parameter
from . import wording as w
from .measures import DatasetReport, Report
from .segments import Segments
from .wording import Heading, Table

_MOST_COLUMNS_NAMED, _MOST_VALUES_NAMED = 500, 30


def about_table(report: Report) -> Table:
    transform, target, segments = report.transform, report.target, report.segments
    facts = {each.title: _of_dataset(report, each) for each in report.datasets}
    if segments and segments.period:
        stops = np.cumsum([report.datasets[at].rows for at in segments.datasets])
        for at, codes in zip(segments.datasets, np.split(segments.codes, stops), strict=False):
            facts[report.datasets[at].title] += _span(segments, codes)
    facts["Made on"] = report.made_on.isoformat()
    facts["Target"] = quoted(target.name) if target else "None"
    if target and report.has_event:
        facts["Event"] = quoted(target.event)
    facts["Weight"] = quoted(transform.weight) if report.is_weighted else "None"
    if segments:
        by = f"By {segments.period} of " if segments.period else "By "
        which = " and ".join(report.datasets[at].title.lower() for at in segments.datasets)
        facts["Segments"] = f"{by}{quoted(segments.name)}, over the rows of the {which}"
    facts["Scorecard" if report.scores else "Bins"] = transform.describe()
    facts["Not considered"] = listed(report.not_considered, most=_MOST_COLUMNS_NAMED) or "None"
    return Table("About", {Heading("What"): list(facts), Heading("Is"): list(facts.values())})


def settings_table(report: Report) -> Table:
    fitted = [each.fitted for each in report.columns]
    return Table(
        "Settings",
        {
            w.COLUMN: [each.name for each in fitted],
            Heading("Edited by hand"): [_hand_edits(each) or "No" for each in fitted],
            Heading("Settings"): list(map(_settings, fitted)),
        },
    )


def _of_dataset(report: Report, dataset: DatasetReport) -> str:
    rows, whole = counted(dataset.rows, "row"), dataset.whole
    parts = [f"{rows} from {quoted(dataset.file)}" if dataset.file else rows]
    if dataset.is_weighted:
        parts.append(f"weighing {w.WEIGHT.written(whole.weights[0])}")
    if dataset.has_target and (unknown := dataset.rows - int(whole.target_rows[0])):
        parts.append(f"{unknown:,} with no target{' or no weight' * dataset.is_weighted}")
    if dataset.has_target and report.has_event:
        parts.append(f"event rate {w.EVENT_RATE.written(whole.event_rates[0])}")
    return ", ".join(parts)


def _span(segments: Segments, codes: Array) -> str:
    """The first and last period of these rows, which tells a later hold-out from a random one."""
    held = [segments.labels[code] for code in np.flatnonzero(np.bincount(codes))]
    held = [each for each in held if each != BLANK_LABEL]
    return f", dated {' to '.join(dict.fromkeys([held[0], held[-1]]))}" if held else ""


def _hand_edits(column: FittedColumn) -> str:
    given = (each for each in _given(column) if each.about.kind is Kind.FROM_EDITOR)
    return "; ".join(_stated(each, column.settings[each.name]) for each in given)


def _settings(column: FittedColumn) -> str:
    """Those of the mode are left out where hand edits have replaced all that it found."""
    mode, settings = MODES.get(str(column.settings.get("mode"))), column.settings
    is_replaced = any(isinstance(settings.get(n), list) for n in ("edited_edges", "edited_groups"))
    unused = {"mode", *(mode.__struct_fields__ if mode else ())} if is_replaced else set()
    given = (p for p in _given(column) if p.about.kind is not Kind.FROM_EDITOR)
    stated = [_stated(each, settings[each.name]) for each in given if each.name not in unused]
    if column.within:
        stated.append(f"Separately within: {listed(column.within)}")
    return "; ".join(["Set by hand, and by no mode"] * is_replaced + stated)


def _given(column: FittedColumn) -> list[Parameter]:
    """Modes give one keyword different labels, so only this column's mode is asked."""
    mode = MODES.get(str(column.settings.get("mode")))
    of_modes = {each for any_mode in MODES.values() for each in any_mode.declared()}
    own = mode.declared() if mode else ()
    declared = (each for each in BinningOptions.declared() if each in own or each not in of_modes)
    return [each for each in dict.fromkeys(declared) if column.settings.get(each.name) is not None]


def _stated(parameter: Parameter, value: Any) -> str:
    choice = parameter.about.choices.get(value) if isinstance(value, str) else None
    return f"{parameter.about.label}: {choice or _written(value)}"


def _written(value: Any, is_inner: bool = False) -> str:
    if isinstance(value, dict):
        parts = [f"{key}: {_written(each, True)}" for key, each in value.items()]
    elif isinstance(value, list):
        parts = [_written(each, True) for each in value]
    elif isinstance(value, bool):
        return "yes" if value else "no"
    elif isinstance(value, float):
        return written(value)
    else:
        return "–" if value is None else str(value)
    text = ", ".join(parts[:_MOST_VALUES_NAMED]) + ", ..." * (len(parts) > _MOST_VALUES_NAMED)
    return f"({text})" if is_inner else text or "none"
