"""The rows of both datasets, divided by period or by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
import pandas as pd

from ..base import limits
from ..base.errors import Code, StudioError
from ..base.words import quoted
from ..binning.fitted.labels import BLANK_LABEL
from ..binning.measures import Measures, total_bins
from ..binning.target import Target
from ..columns.classes import categories_of
from ..columns.dates import moment_kind, read_moments
from ..columns.names import column_names, find_columns, free_names
from ..columns.numbers import Array
from ..columns.periods import NO_PERIOD, Period, period_labels, period_numbers
from .rows import ReportedRows, column_if_any
from .settings import ReportOptions

MOST_SEGMENTS = 120
_USUAL_PERIODS = 18


@dataclass(frozen=True)
class Segments:
    name: str
    period: Period | None
    labels: list[str]
    datasets: list[int]
    """Those that have the column. Their rows are taken end to end."""
    codes: Array
    target: Target | None
    weights: Array | None

    def measure(self, places: Sequence[Array], sizes: Sequence[int]) -> list[list[Measures]]:
        """For each set of bins, of these sizes, in each segment. `places` has every dataset's."""
        count, own = len(self.labels), np.concatenate([places[at] for at in self.datasets])
        cells = sum(sizes) * count
        limits.check(cells, limits.ALL_BINS, "In all its segments a column has", "bins", "over")
        pairs = np.where(own < 0, -1, own * np.int32(count) + self.codes)
        totals = total_bins(pairs, cells, self.target, self.weights)
        stops = np.cumsum(sizes) * count
        return [
            [Measures(totals[stop - size * count + at : stop : count]) for at in range(count)]
            for size, stop in zip(sizes, stops.tolist(), strict=True)
        ]


def read_segments(datasets: Sequence[ReportedRows], options: ReportOptions) -> Segments | None:
    if options.over is None:
        return None
    found = (column_if_any(each.dataset, options.over) for each in datasets)
    columns = {at: column for at, column in enumerate(found) if column is not None}
    if not columns:
        find_columns(column_names(datasets[0].dataset), [options.over], "over")
    used, whole = [datasets[at] for at in columns], pd.concat(columns.values())
    name, period = str(next(iter(columns.values())).name), None
    if any(moment_kind(each) == "date" for each in columns.values()):
        moments = [
            read_moments(column, options.day_first, rows.dataset).values.astype("M8[us]")
            for column, rows in zip(columns.values(), used, strict=True)
        ]
        period, codes, labels = _periods(np.concatenate(moments), options.period)
    else:
        classes = categories_of(whole.rename(name))
        codes, labels = classes.codes.astype(np.int32), classes.names
    if len(labels) > MOST_SEGMENTS:
        advice = "Take its dates by a longer period" if period else "Choose dates or a few groups"
        message = (
            f"{quoted(name)} makes {len(labels):,} segments, and the limit is {MOST_SEGMENTS}."
        )
        raise StudioError(Code.WRONG_COUNT, f"{message} {advice}.", "over")
    if codes.min() < 0:
        codes = np.where(codes < 0, len(labels), codes)
        labels = [*labels, *free_names([BLANK_LABEL], labels)]
    return Segments(
        name, period, labels, list(columns), codes, _target(datasets[0], used), _weights(used)
    )


def _periods(dates: Array, period: Period | None) -> tuple[Period, Array, list[str]]:
    """By default the shortest that gives few enough to read."""
    for each in [period] if period else get_args(Period)[::-1]:
        numbers = period_numbers(dates, each)
        present = np.sort(pd.unique(numbers[numbers != NO_PERIOD]))
        if len(present) <= _USUAL_PERIODS:
            break
    codes = np.where(numbers == NO_PERIOD, -1, present.searchsorted(numbers))
    return each, codes, period_labels(present, each)


def _target(first: ReportedRows, used: Sequence[ReportedRows]) -> Target | None:
    if first.target is None:
        return None
    parts = [column_if_any(r.dataset, r.target.name) if r.target else None for r in used]
    if not (known := [part for part in parts if part is not None]):
        return None
    # Rows with no target get blanks of the others' type.
    filled = [
        known[0].head(0).convert_dtypes().reindex(range(len(rows.dataset)))
        if part is None
        else part
        for part, rows in zip(parts, used, strict=True)
    ]
    return first.target.read_alike(pd.concat(filled, ignore_index=True))


def _weights(used: Sequence[ReportedRows]) -> Array | None:
    if all(each.weights is None for each in used):
        return None
    return np.concatenate(
        [np.ones(len(r.dataset)) if r.weights is None else r.weights for r in used]
    )
