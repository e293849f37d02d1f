"""The bins that Run will give for one column, from the very same fit. No Qt."""

import datetime
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from binstudio.core.base.decimals import Number
from binstudio.core.base.errors import StudioError
from binstudio.core.base.notices import Notice, collect_notices
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.fitted.column import FittedColumn
from binstudio.core.binning.fitted.partitions import Intervals
from binstudio.core.binning.fitting.rows import MemoryRows
from binstudio.core.binning.mode import GroupingMode, PeriodMode
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.names import column_names
from binstudio.core.columns.numbers import Array, column_type
from binstudio.core.columns.row_groups import GroupKey, group_title
from binstudio.core.columns.selection import select
from binstudio.core.settings.parameters import Values

from .figures import BinFigures, CategoryFigures
from .keeping import is_identifier, with_kept
from .spread import Spread

_HOW_READ = ("as_of", "time_unit", "day_first")


@dataclass(frozen=True)
class Preview:
    columns: list[str]
    """Those that are binned. The one shown may be another, as it would be if it were kept."""
    name: str
    fitting: Fitting | None = None
    candidates: list[str] = field(default_factory=list)
    """Every column but the target, the weight and those that make the groups."""
    left_out: list[str] = field(default_factory=list)
    """The text and date columns that are not binned, but for likely identifiers."""
    groups: list[GroupKey] = field(default_factory=list)
    group_titles: list[str] = field(default_factory=list)
    group: GroupKey = ()
    spread: Spread | None = None
    categories: CategoryFigures | None = None
    error: StudioError | None = None
    """Why Run would refuse. There are then none of the fields below."""
    fitted: FittedColumn | None = None
    figures: BinFigures | None = None
    category_places: Array | None = None
    notices: list[Notice] = field(default_factory=list)

    @property
    def detected(self) -> dict[str, Any]:
        if not (self.fitting and (target := self.fitting.target)):
            return {}
        return {
            "event": target.event,
            "target_kind": "numeric" if target.is_continuous else "classes",
        }

    @property
    def has_picture(self) -> bool:
        return bool(self.figures or self.spread)

    @property
    def intervals(self) -> Intervals | None:
        partition = self.figures.binning.partition if self.figures else None
        return partition if isinstance(partition, Intervals) else None

    @property
    def edges(self) -> list[Number]:
        """As the ranges state them: among whole numbers, 26.5 is 26."""
        if not (self.figures and (intervals := self.intervals)):
            return []
        return [*intervals.whole_edges()] if self.figures.binning.whole_labels else intervals.edges


class _Loaded:
    """One column's rows, or one group's, with what has been worked out from them alone."""

    def __init__(self, rows: MemoryRows) -> None:
        self.rows = rows
        self.categories = CategoryFigures.of(rows) if rows.scale.holds == "category" else None
        self.spread: Spread | None = None

    def spread_under(self, options: BinningOptions) -> Spread | None:
        if not self.categories:
            codes = self.rows.scale.suitable(options.special_values or ())
            sample = self.rows.sample(options.closed, codes)
            if self.spread is None or self.spread.sample is not sample:
                self.spread = Spread(self.rows, sample, codes)
        return self.spread


class Previewer:
    """Keeps the last column loaded and sorted, so that a new setting costs only the fit."""

    def __init__(self, dataset: pd.DataFrame) -> None:
        self.dataset = dataset
        self._fitting: Fitting | None = None
        self._checked: tuple[Values, Fitting] | None = None
        self._read_by: tuple[object, ...] = ()
        self._rows: MemoryRows | None = None
        self._loaded: dict[GroupKey, _Loaded] = {}

    def preview(self, values: Values, wanted: str | None, group: GroupKey = ()) -> Preview:
        with collect_notices():  # Those about the whole dataset are for the pane.
            try:
                if self._checked is None or self._checked[0] is not values:
                    self._checked = values, self._fit_on(values)
                fitting = self._checked[1]
            except StudioError as error:
                return self._refused(values, wanted, error)
            found = self._listed(fitting, wanted)
            try:
                if found.name not in found.columns:
                    kept = with_kept(values, fitting, [found.name])
                    fitting = self._fit_on({**values, **kept})
                found = self._load(found, fitting, group)
                return self._fit(found, fitting)
            except StudioError as error:
                return replace(found, error=error)

    def alone(self, values: Values, name: str, group: GroupKey) -> Preview:
        """Without checking the other columns, which is quick enough for each step of a drag."""
        own = {name: column_settings.own_values(values, name)}
        narrowed = {**values, **column_settings.changed(values, {}), "per_column": own}
        return self.preview({**narrowed, "columns": [name]}, name, group)

    def _fit_on(self, values: Values) -> Fitting:
        options = BinningOptions.read(values)
        if self._fitting and (retuned := self._fitting.retuned(options)):
            return retuned
        self._fitting, self._checked, self._read_by = Fitting(self.dataset, options), None, ()
        return self._fitting

    def _listed(self, fitting: Fitting, wanted: str | None) -> Preview:
        columns = [fitting.names[place] for place in fitting.places]
        roles = {fitting.target and fitting.target.name, fitting.weight, *fitting.within}
        kept, taken = set(columns), {*columns, *roles}
        candidates = [
            name for name in dict.fromkeys(fitting.names) if name in kept or name not in roles
        ]
        left_out = [name for name in self._words_and_dates if name not in taken]
        name = wanted if wanted and wanted in candidates else columns[0]
        return Preview(columns, name, fitting, candidates, left_out)

    @cached_property
    def _words_and_dates(self) -> list[str]:
        return [
            name
            for place, name in enumerate(column_names(self.dataset))
            if column_type(column := self.dataset.iloc[:, place]) != "numeric"
            and not is_identifier(column)
        ]

    def _load(self, found: Preview, fitting: Fitting, group: GroupKey) -> Preview:
        options = fitting.options.for_column(found.name)
        kinds = [isinstance(options.method, kind) for kind in (GroupingMode, PeriodMode)]
        how = (getattr(options, each) for each in _HOW_READ)
        read_by: tuple[object, ...] = (found.name, *how, *kinds)
        read_by += (datetime.date.today(),)
        if read_by != self._read_by or self._rows is None:
            rows = fitting.load(fitting.names.index(found.name))
            assert isinstance(rows, MemoryRows)
            self._read_by, self._rows, self._loaded = read_by, rows, {}
        rows_of = self._fitting.groups if self._fitting and fitting.within else {}
        group = group if group in rows_of else next(iter(rows_of), ())
        if group not in self._loaded:
            self._loaded = {
                group: _Loaded(self._rows.take(rows_of[group]) if group else self._rows)
            }
        loaded = self._loaded[group]
        return replace(
            found,
            groups=list(rows_of),
            group_titles=list(map(group_title, rows_of)),
            group=group,
            spread=loaded.spread_under(options),
            categories=loaded.categories,
        )

    def _fit(self, found: Preview, fitting: Fitting) -> Preview:
        rows = self._loaded[found.group].rows
        with collect_notices() as notices:
            fitted, _ = fitting.fit(rows, found.group)
        (binning,) = fitted.binnings
        return replace(
            found,
            fitted=fitted,
            figures=BinFigures.of(binning, rows),
            category_places=found.categories.places_in(binning, rows) if found.categories else None,
            notices=notices,
        )

    def _refused(self, values: Values, wanted: str | None, error: StudioError) -> Preview:
        """The histogram still helps while the edges are half typed or the target is missing."""
        try:
            columns = self._columns_meant(values)
        except StudioError:
            raise error from None
        name = wanted if wanted and wanted in columns else columns[0]
        found = Preview(columns, name, error=error)
        own = column_settings.values_for(values, name)
        reading = {each: BinningOptions.valid_value(own, each) for each in _HOW_READ}
        if self._read_by[:4] == (name, *reading.values()) and self._loaded:
            return replace(found, spread=next(iter(self._loaded.values())).spread)
        with suppress(StudioError):
            return self._load(found, self._fit_on({"columns": [name], **reading}), ())
        return found

    def _columns_meant(self, values: Values) -> list[str]:
        names = column_names(self.dataset)
        if selection := BinningOptions.valid_value(values, "columns"):
            return [names[place] for place in select(self.dataset, selection)]
        fitting = self._fitting
        if not fitting or fitting.options.columns is not None:
            fitting = Fitting(self.dataset, BinningOptions.read({}))
        return [names[place] for place in fitting.places]
