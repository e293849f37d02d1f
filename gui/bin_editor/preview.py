"""The edges that Run will give for one column, and the counts for any edges at all. No Qt."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from binstudio.core.base.decimals import Number, widened
from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.fitted.bins import Binning
from binstudio.core.binning.fitted.partitions import Intervals
from binstudio.core.binning.fitting.rows import MemoryRows
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.numbers import Array
from binstudio.core.settings.parameters import Values


@dataclass(frozen=True)
class Tally:
    """Regular bins first, then special codes, then blanks."""

    labels: list[str]
    counts: Array
    rates: Array | None
    information_value: float | None = None


class Profile:
    """A loaded column, sorted."""

    def __init__(self, fitting: Fitting, column: MemoryRows) -> None:
        options = fitting.options.for_column(column.name)
        self.fitting, self.column, self.name, self.closed = (
            fitting,
            column,
            column.name,
            options.closed,
        )
        sample = column.sample(self.closed, column.scale.suitable(options.special_values or ()))
        self.ascending, self.is_whole = sample.ascending, sample.is_whole
        self.rows, target = len(fitting.dataset), column.target
        self.rate_name = ""
        if target and (target.event is not None or target.numbers is not None):
            self.rate_name = "Target mean" if target.event is None else "Event rate"

    def quantile(self, share: float) -> Number:
        return (
            widened(self.ascending[round(share * (len(self.ascending) - 1))])
            if len(self.ascending)
            else 0
        )

    def tally(self, edges: list[Number]) -> Tally:
        own = {self.name: {"edited_edges": edges, "names": None, "bin_values": "number"}}
        values = self.fitting.options.values
        options = BinningOptions.read({**values, **column_settings.changed(values, own)})
        with collect_notices():
            fitted, _ = (self.fitting.retuned(options) or self.fitting).fit(self.column, ())
        return self.tally_of(fitted.binnings[0])

    def tally_of(self, binning: Binning) -> Tally:
        measures, labels = binning.measures, [each.label for each in binning.bins]
        if self.rate_name == "Event rate":
            return Tally(labels, measures.rows, measures.event_rates, measures.information_value)
        return Tally(labels, measures.rows, measures.target_means if self.rate_name else None)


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
            options = BinningOptions.read(values)
            fitting = self._fit_on(dataset, options)
        except StudioError as fault:
            # The histogram still helps while the edges are half typed or the target is missing.
            error = fault
            fitting = self._fit_on(dataset, BinningOptions.read({"columns": values.get("columns")}))
        columns = [fitting.names[place] for place in fitting.places]
        name = wanted if wanted in columns else columns[0]
        kept = self._profile.column if self._profile and self._profile.name == name else None
        rows = kept or fitting.load(fitting.places[columns.index(name)])
        assert isinstance(rows, MemoryRows)
        if rows.scale.holds != "number" or fitting.within:
            raise StudioError(Code.FAILED, "Run the flow to see these bins.")
        profile = self._profile = Profile(fitting, rows)
        is_edited = fitting.options.for_column(name).edited_edges is not None
        with collect_notices() as notices:
            (binning,) = fitting.fit(rows)[0].binnings
        assert isinstance(binning.partition, Intervals)
        edges, names = [] if error else binning.partition.edges, names_of(values, name)
        detected: dict[str, Any] = {}
        if target := fitting.target:
            kind = "numeric" if target.is_continuous else "classes"
            detected = {"event": target.event, "target_kind": kind}
        return Preview(
            columns,
            profile,
            edges,
            profile.tally([]) if error else profile.tally_of(binning),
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
    return valid_setting(column_settings.values_for(values, column), "names")  # type: ignore[no-any-return]
