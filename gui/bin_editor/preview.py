"""The edges that Run will give for one column, and the counts for any edges at all. No Qt."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from binstudio.core.base.decimals import Number, is_whole, widened
from binstudio.core.base.errors import StudioError
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning import bin_values
from binstudio.core.binning.fit import Fitting, LoadedColumn
from binstudio.core.binning.labels import extra_labels, range_labels
from binstudio.core.binning.measures import divergences
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.numbers import Array
from binstudio.core.kernels.assign import assign
from binstudio.core.kernels.thresholds import count_below
from binstudio.core.kernels.totals import bin_counts, bin_totals
from binstudio.core.settings.parameters import Values


@dataclass(frozen=True)
class Tally:
    """Regular bins first, then special codes, then blanks."""

    labels: list[str]
    counts: Array
    rates: Array | None
    information_value: float | None = None


class Profile:
    """A sorted column with running totals of the target: any bin's figures are two look-ups."""

    def __init__(self, column: LoadedColumn) -> None:
        self.column, self.name, self.closed = column, column.sample.name, column.sample.closed
        self.ascending, self.rows = column.sample.ascending, len(column.numbers.values)
        glance = self.ascending[:: len(self.ascending) // 2000 + 1]
        self.is_whole = all(is_whole(widened(value)) for value in glance)
        target, specials = column.target, column.special_values
        # One edge, at 0, makes two regular slots, and these hold the two infinities.
        codes = assign(column.numbers, [0], self.closed, specials, missing_bin=True).codes
        unfitted = (codes > 1) | np.isinf(column.numbers.values)
        slots = 3 + len(specials)
        self._other_counts = bin_counts(codes[unfitted], slots)
        self.rate_name, self._totals = "", None
        self._has_event = bool(target and target.event is not None)
        if target and (target.event is not None or target.numbers is not None):
            amounts = target.amounts(target.event, as_numbers=target.event is None)
            self.rate_name = "Target mean" if target.event is None else "Event rate"
            self._totals = np.append(0.0, column.with_target.in_order(amounts).cumsum())
            self._labelled = column.with_target.ascending
            self._other_known, self._other_sums = bin_totals(
                codes[unfitted], slots, amounts[unfitted]
            )

    def quantile(self, share: float) -> Number:
        return (
            widened(self.ascending[round(share * (len(self.ascending) - 1))])
            if len(self.ascending)
            else 0
        )

    def tally(self, edges: list[Number], computed: bool = False) -> Tally:
        labels = range_labels(
            edges, self.closed, self.column.sample.count_below if computed else None
        )
        labels += extra_labels(self.column.special_values, missing_bin=True)
        counts = _with_others(np.diff(self._stops(self.ascending, edges)), self._other_counts)
        if self._totals is None:
            return Tally(labels, counts, None)
        stops = self._stops(self._labelled, edges)
        known = _with_others(np.diff(stops), self._other_known)
        sums = _with_others(np.diff(self._totals[stops]), self._other_sums)
        worth = float(divergences(known - sums, sums).sum()) if self._has_event else None
        return Tally(labels, counts, sums / np.where(known, known, np.nan), worth)

    def _stops(self, ascending: Array, edges: list[Number]) -> Array:
        return np.concatenate([[0], count_below(ascending, edges, self.closed), [len(ascending)]])


def _with_others(regular: Array, others: Array) -> Array:
    regular = regular.astype(others.dtype)
    regular[0] += others[0]
    regular[-1] += others[1]
    return np.concatenate([regular, others[2:]])


@dataclass(frozen=True)
class Preview:
    columns: list[str]
    profile: Profile
    edges: list[Number]
    tally: Tally
    names: list[str] | None
    is_edited: bool
    error: StudioError | None
    notices: list[str]
    detected: dict[str, Any] = field(default_factory=dict)


class Previewer:
    """Keeps the last column loaded and sorted, so that a new setting costs only the fit."""

    def __init__(self) -> None:
        self._fitting: Fitting | None = None
        self._profile: Profile | None = None

    def preview(self, dataset: pd.DataFrame, values: Values, wanted: str | None) -> Preview:
        error = None
        try:
            options = BinningOptions.read({**values, "bin_values": "number"})
            fitting = self._fit_on(dataset, options)
        except StudioError as fault:
            # The histogram still helps while the edges are half typed or the target is missing.
            error = fault
            fitting = self._fit_on(dataset, BinningOptions.read({"columns": values.get("columns")}))
        columns = [fitting.names[place] for place in fitting.places]
        name = wanted if wanted in columns else columns[0]
        if self._profile is None or self._profile.name != name:
            self._profile = Profile(fitting.load(fitting.places[columns.index(name)]))
        profile, options = self._profile, fitting.options
        is_edited = bin_values.edited_edges(options, name) is not None
        with collect_notices() as notices:
            edges = [] if error else fitting.edges(profile.column)
        names = names_of(values, name)
        if names and not error:
            try:
                bin_values.check_names(names, name, len(edges) + 1, [])
            except StudioError as fault:
                error = fault
        detected: dict[str, Any] = {}
        if target := fitting.target:
            kind = "numeric" if target.is_continuous else "classes"
            detected = {"event": target.event, "target_kind": kind}
        return Preview(
            columns,
            profile,
            edges,
            profile.tally(edges, computed=options.method.from_data and not is_edited),
            names,
            is_edited,
            error,
            [] if is_edited else [notice.message for notice in notices],
            detected,
        )

    def _fit_on(self, dataset: pd.DataFrame, options: BinningOptions) -> Fitting:
        old = self._fitting
        if old and old.dataset is dataset and (retuned := old.retuned(options)):
            return retuned
        self._fitting, self._profile = Fitting(dataset, options), None
        return self._fitting


def valid_setting(values: Values, name: str) -> Any:
    """A parameter's value, or None if it is invalid or does not apply."""
    try:
        return next(
            (p.read(values.get(name)) for p in BinningOptions.shown(values) if p.name == name), None
        )
    except StudioError:
        return None


def names_of(values: Values, column: str) -> list[str] | None:
    return bin_values.bin_names(valid_setting(values, "names"), column)
