"""What each bin holds, how well each column predicts, and how far new data has drifted."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.notices import collect_notices, notify
from ..base.progress import tracked
from ..base.words import folded, quoted
from ..binning.labels import BLANK_LABEL
from ..binning.measures import divergences, entropy, log_ratios
from ..binning.sample import Sample
from ..binning.settings import EventParameter
from ..binning.target import Target
from ..binning.transform import BinningTransform, ColumnBins
from ..columns.names import check_dataset, column_names, find_columns
from ..columns.numbers import Array, find_numbers, number_column
from ..kernels.assign import BLANK
from ..kernels.totals import bin_counts, bin_totals, means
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
    target = _target(transform, dataset, options)
    names = list(transform.edges)
    found = [
        find_numbers(_with_rows(each), names) for each in (dataset, second) if each is not None
    ]
    columns = [
        _column_report(transform, bins, [each[at][1] for each in found], target)
        for at, bins in enumerate(tracked(transform.columns))
    ]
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


def _target(bins: BinningTransform, dataset: pd.DataFrame, options: ReportOptions) -> Target | None:
    name, names = options.target or bins.target, column_names(dataset)
    if name is None:
        return None
    if options.target is None and folded(name) not in map(folded, names):
        notify(f"The dataset has no column {quoted(name)}, so the report has no target figures.")
        return None
    (place,) = find_columns(names, [name], "target")
    fitted_event = bins.event if folded(name) == folded(bins.target) else None
    target = Target(dataset.iloc[:, place], options.event or fitted_event)
    if not target.known.any():
        notify(f"{quoted(name)} is blank in every row, so the report has no target figures.")
        return None
    return target


def _column_report(
    transform: BinningTransform, bins: ColumnBins, columns: list[pd.Series], target: Target | None
) -> ColumnReport:
    with collect_notices():  # Values outside the fitted range are what a drift check is for.
        numbers = [number_column(column) for column in columns]
        codes = [transform.codes(bins, each) for each in numbers]
    labels = transform.labels(bins, Sample(bins.name, numbers[0], transform.closed).count_below)
    if any((each == BLANK).any() for each in codes):
        codes = [np.where(each == BLANK, len(labels), each) for each in codes]
        labels = [*labels, BLANK_LABEL]
    counts = [bin_counts(each, len(labels)) for each in codes]
    table: dict[str, Any] = {"Column": bins.name, "Bin": range(1, len(labels) + 1), "Range": labels}
    if transform.bin_values == "name":
        table["Name"] = [*bins.values, BLANK_LABEL][: len(labels)]
    table |= {"Rows": counts[0], "Share": counts[0] / len(codes[0])}
    overall: dict[str, Any] = {}
    if target:
        _add_target_figures(table, overall, codes[0], target)
    if len(codes) == 2:
        table |= {"Second rows": counts[1], "Second share": counts[1] / len(codes[1])}
        table["Part of stability index"] = parts = divergences(*counts)
        overall |= {"Stability index": parts.sum(), "Drift": _verdict(DRIFTS, parts.sum())}
    return ColumnReport(bins.name, pd.DataFrame(table), overall)


def _add_target_figures(
    table: dict[str, Any], overall: dict[str, Any], codes: Array, target: Target
) -> None:
    count, has_target = len(table["Range"]), target.known
    known = bin_counts(codes[has_target], count)
    if target.event is not None:
        events = bin_totals(codes, count, target.amounts(target.event))[1].astype(np.int64)
        others = known - events
        table |= {"Events": events, "Event rate": events / np.where(known, known, np.nan)}
        table["Weight of evidence"] = log_ratios(others, events)
        table["Part of information value"] = parts = divergences(others, events)
        overall |= {"Information value": parts.sum(), "Strength": _verdict(STRENGTHS, parts.sum())}
    elif target.numbers is not None:
        bin_means = means(*bin_totals(codes, count, target.numbers))
        table["Target mean"] = np.where(known, bin_means, np.nan)
        if target.is_continuous:
            amounts = target.numbers[has_target]
            between = np.average((bin_means - amounts.mean()) ** 2, weights=known)
            overall["Variation explained"] = between / amounts.var()
    if not target.is_continuous:
        classes = target.codes[has_target]
        pairs = codes[has_target].astype(np.int64) * len(target.classes) + classes
        present, sizes = np.unique(pairs, return_counts=True)
        by_bin = np.split(sizes, present.searchsorted(np.arange(1, count) * len(target.classes)))
        table["Entropy"] = entropies = np.array([entropy(each) for each in by_bin])
        gain = entropy(np.bincount(classes)) - np.average(entropies, weights=known)
        overall["Information gain"] = max(gain, 0.0)


def _verdict(scale: dict[float, str], figure: float) -> str:
    return next(words for below, words in scale.items() if figure < below)
