"""What each bin holds, how well each column predicts, and how far new data has drifted."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.notices import collect_notices, notify
from ..base.progress import tracked
from ..base.words import folded, quoted
from ..binning.fitted.bins import Binning
from ..binning.fitted.column import FittedColumn, Inputs
from ..binning.measures import Measures, entropy
from ..binning.settings import EventParameter
from ..binning.target import Target
from ..binning.transform import BinningTransform
from ..columns.names import check_dataset, column_names, find_columns
from ..columns.numbers import Array
from ..columns.row_groups import group_title
from ..columns.weights import read_weights
from ..kernels.totals import bin_means
from ..settings.parameters import About, Kind, Settings
from ..transforms.protocol import ITransform

# The usual rules of thumb in credit scoring: each word holds below its figure.
STRENGTHS = {
    0.02: "Not predictive",
    0.1: "Weak",
    0.3: "Medium",
    0.5: "Strong",
    np.inf: "Very strong",
}
DRIFTS = {0.1: "Stable", 0.25: "Some drift: keep an eye on it", np.inf: "Large drift: refit"}


class ReportOptions(Settings, frozen=True, kw_only=True):
    target: Annotated[
        str | None,
        About(
            Kind.COLUMN,
            "Target column",
            "The outcome to measure each bin against.",
            placeholder="As when the bins were fitted",
        ),
    ] = None
    event: EventParameter = None


@dataclass(frozen=True)
class ColumnReport:
    name: str
    bins: pd.DataFrame
    overall: dict[str, Any]


@dataclass(frozen=True)
class Report:
    description: str
    rows: int
    second_rows: int | None
    target: str | None
    event: str | None
    columns: list[ColumnReport]
    """The best predictor first or, with no target, the one that has drifted most."""

    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"Rank": rank, "Column": column.name, "Bins": len(column.bins), **column.overall}
            for rank, column in enumerate(self.columns, 1)
        )

    def table(self) -> pd.DataFrame:
        """One row for each bin, with its column's figures repeated at the right."""
        parts = [column.bins.assign(**column.overall) for column in self.columns]
        return pd.concat(parts, ignore_index=True)


def bin_report(
    transform: ITransform,
    dataset: pd.DataFrame,
    options: ReportOptions,
    second: pd.DataFrame | None = None,
) -> Report:
    if not isinstance(transform, BinningTransform):
        message = "A bin report needs a transformation from Group Data into Bins."
        raise StudioError(Code.WRONG_TYPE, message)
    weights = _weights(transform, _with_rows(dataset))
    target = _target(transform, dataset, options, weights)
    first = Inputs(dataset, transform.columns)
    later = None if second is None else Inputs(_with_rows(second), transform.columns)
    later_weights = None if second is None else _weights(transform, second)
    columns = []
    for column in tracked(transform.columns):
        with collect_notices():
            places = column.place(first)
        measured = column.measure(first, target, weights)
        compared = later and column.measure(later, None, later_weights)
        start = 0
        for at, binning in enumerate(column.binnings):
            own = (places >= start) & (places < start + len(binning.bins))
            spread = _Rows(
                places[own] - start,
                target and target.take(own.nonzero()[0]),
                None if weights is None else weights[own],
            )
            start += len(binning.bins)
            if own.any():
                other = compared[at] if compared else None
                columns.append(_column_report(column, binning, measured[at], other, spread))
    for measure in (
        "Stability index",
        "Variation explained",
        "Information gain",
        "Information value",
    ):
        columns.sort(key=lambda column: -column.overall.get(measure, 0))
    return Report(
        transform.describe(),
        len(dataset),
        None if second is None else len(second),
        target.name if target else None,
        target.event if target else None,
        columns,
    )


def _with_rows(dataset: pd.DataFrame) -> pd.DataFrame:
    check_dataset(dataset, needs_rows=True)
    return dataset


def _weights(bins: BinningTransform, dataset: pd.DataFrame) -> Array | None:
    names = column_names(dataset)
    if bins.weight is None:
        return None
    if folded(bins.weight) not in map(folded, names):
        notify(f"A dataset has no column {quoted(bins.weight)}, so each of its rows counts as 1.")
        return None
    return read_weights(dataset.iloc[:, find_columns(names, [bins.weight])[0]])


def _target(
    bins: BinningTransform, dataset: pd.DataFrame, options: ReportOptions, weights: Array | None
) -> Target | None:
    name, names = options.target or bins.target, column_names(dataset)
    if name is None:
        return None
    if options.target is None and folded(name) not in map(folded, names):
        notify(f"The dataset has no column {quoted(name)}, so the report has no target figures.")
        return None
    (place,) = find_columns(names, [name], "target")
    fitted_event = bins.event if folded(name) == folded(bins.target) else None
    target = Target(dataset.iloc[:, place], options.event or fitted_event, weights)
    if not target.known.any():
        notify(f"{quoted(name)} is blank in every row, so the report has no target figures.")
        return None
    return target


@dataclass(frozen=True)
class _Rows:
    places: Array
    target: Target | None
    weights: Array | None


def _column_report(
    column: FittedColumn, binning: Binning, first: Measures, second: Measures | None, rows: _Rows
) -> ColumnReport:
    name = f"{column.name} ({group_title(binning.group)})" if column.within else column.name
    bins = binning.bins
    table: dict[str, Any] = {
        "Column": name,
        "Bin": [b.number or at for at, b in enumerate(bins, 1)],
    }
    table["Range"] = [each.label for each in bins]
    if any(each.name for each in bins):
        table["Name"] = [each.title for each in bins]
    table |= {"Rows": first.rows, "Share": first.shares}
    overall: dict[str, Any] = {}
    if rows.target:
        _add_target_figures(table, overall, first, rows)
    if second:
        table |= {"Second rows": second.rows, "Second share": second.shares}
        table["Part of stability index"] = parts = first.stability_parts(second)
        overall |= {"Stability index": parts.sum(), "Drift": _verdict(DRIFTS, parts.sum())}
    held = first.rows + (second.rows if second else 0)
    shown = [each.is_shown(count) for each, count in zip(bins, held, strict=True)]
    return ColumnReport(name, pd.DataFrame(table)[shown].reset_index(drop=True), overall)


def _add_target_figures(
    table: dict[str, Any], overall: dict[str, Any], measures: Measures, rows: _Rows
) -> None:
    assert rows.target
    target, count, known = rows.target, len(measures.rows), measures.target_weights
    weights = np.ones(len(rows.places)) if rows.weights is None else rows.weights
    if target.event is not None:
        events = measures.events.astype(np.int64) if rows.weights is None else measures.events
        table |= {"Events": events, "Event rate": measures.event_rates}
        table["Weight of evidence"] = measures.weights_of_evidence
        table["Part of information value"] = measures.information_parts
        worth = measures.information_value
        overall |= {"Information value": worth, "Strength": _verdict(STRENGTHS, worth)}
    elif (numbers := target.numbers) is not None:
        table["Target mean"] = measures.target_means
        if target.is_continuous and not np.isnan(mean := measures.overall.target_means[0]):
            between = np.average(np.nan_to_num(measures.target_means - mean) ** 2, weights=known)
            (whole,) = bin_means(np.zeros(len(numbers), np.int8), 1, (numbers - mean) ** 2, weights)
            overall["Variation explained"] = between / (whole or 1)
    if not target.is_continuous and known.any():
        has_target = target.known
        classes, weights = target.codes[has_target], weights[has_target]
        pairs = rows.places[has_target].astype(np.int64) * len(target.classes) + classes
        present, pair_of = np.unique(pairs, return_inverse=True)
        sizes = np.bincount(pair_of, weights)
        by_bin = np.split(sizes, present.searchsorted(np.arange(1, count) * len(target.classes)))
        table["Entropy"] = entropies = np.array([entropy(each) for each in by_bin])
        gain = entropy(np.bincount(classes, weights)) - np.average(entropies, weights=known)
        overall["Information gain"] = max(gain, 0.0)


def _verdict(scale: dict[float, str], figure: float) -> str:
    return next(words for below, words in scale.items() if figure < below)
