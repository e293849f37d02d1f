"""Learning the bins of a dataset's columns."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from ..base.decimals import Number
from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.progress import tracked
from ..base.words import folded, listed, quoted
from ..columns.names import check_dataset, column_names, find_columns
from ..columns.numbers import Array, NumberColumn, is_sparse, number_column
from ..columns.selection import select_numbers
from ..transforms.protocol import is_dask_frame
from . import bin_values
from .sample import Sample
from .settings import BinningOptions
from .target import Target
from .transform import BinningTransform, ColumnBins


def group_data_into_bins(
    dataset: pd.DataFrame, /, **keywords: Any
) -> tuple[pd.DataFrame, BinningTransform]:
    """Bin columns of `dataset`, and give the transform that bins new data in the same way.

    The keywords are the parameters of the Group Data into Bins node: `mode`, `columns`,
    `n_bins` and so on. Bad input raises StudioError; notices are issued as warnings.
    Given a Dask DataFrame, it gives one back.
    """
    options = BinningOptions.from_keywords(keywords)
    if is_dask_frame(dataset):
        from ..distributed.frames import fit_frame

        transform = fit_frame(dataset, options)
    else:
        transform = Fitting(dataset, options).transform()
    return transform.apply(dataset), transform


@dataclass(frozen=True)
class LoadedColumn:
    numbers: NumberColumn
    sample: Sample
    sparse: bool
    special_values: Sequence[Number]
    target: Target | None

    @classmethod
    def of(
        cls, name: str, column: pd.Series, options: BinningOptions, target: Target | None
    ) -> "LoadedColumn":
        numbers, specials = number_column(column), options.special_values or ()
        return cls(
            numbers,
            Sample(name, numbers, options.closed, specials, shares=options.method.rank_shares()),
            is_sparse(column),
            specials,
            target,
        )

    @cached_property
    def with_target(self) -> Sample:
        """Only the rows that have a target."""
        if self.target and self.target.is_complete:
            self.sample.target = self.target
            return self.sample
        name, closed = self.sample.name, self.sample.closed
        return Sample(name, self.numbers, closed, self.special_values, self.target)

    def totals(self, edges: list[Number], options: BinningOptions, unit: float) -> Array:
        event = self.target.event if self.target else None
        return bin_values.totals_of(self.numbers, self.target, event, edges, options, unit)


class Fitting:
    """A dataset checked against the options. Run fits every column; the editor fits one."""

    def __init__(self, dataset: pd.DataFrame, options: BinningOptions) -> None:
        check_dataset(dataset, needs_rows=True)
        self.dataset, self.options = dataset, options
        self.names = column_names(dataset)
        target_place = (
            find_columns(self.names, [options.target], "target") if options.target else []
        )
        if options.method.supervised and len(self.names) == 1:
            message = "The dataset holds only the target. It needs a column to bin as well."
            raise StudioError(Code.TOO_FEW_COLUMNS, message, "columns")
        self.target = self._target(target_place[0]) if target_place else None
        # A target that is named outright, and that the edges do not depend on, can be binned too.
        may_bin_target = isinstance(options.columns, list) and not options.method.supervised
        self.places = select_numbers(
            dataset, options.columns, () if may_bin_target else target_place
        )

    def retuned(self, options: BinningOptions) -> "Fitting | None":
        """The same columns under other settings, or None if they would need loading again."""

        def basis(o: BinningOptions) -> tuple[object, ...]:
            return o.columns, o.target, o.event, o.closed, o.special_values, o.method.supervised

        if basis(options) != basis(self.options):
            return None
        if self.target:
            options.method.check_target(self.target)
        retuned = copy(self)
        retuned.options = options
        return retuned

    def transform(self) -> BinningTransform:
        options, target = self.options, self.target
        binned = {folded(self.names[place]) for place in self.places}
        if unused := [name for name in options.edited_edges or () if folded(name) not in binned]:
            notify(f"The edited edges of {listed(unused)} were not used: it is not being binned.")
        return BinningTransform(
            mode=options.mode,
            output_mode=options.output_mode,
            closed=options.closed,
            categorical=options.categorical,
            bin_values=options.bin_values,
            special_values=options.special_values or [],
            missing_bin=options.missing_bin,
            target=target.name if target else None,
            event=target.event if target else None,
            input_columns=self.names,
            columns=[self._fit(self.load(place)) for place in tracked(self.places)],
        )

    def load(self, place: int) -> LoadedColumn:
        return LoadedColumn.of(
            self.names[place], self.dataset.iloc[:, place], self.options, self.target
        )

    def read_target(self, place: int) -> Target:
        return Target(self.dataset.iloc[:, place], self.options.event)

    def edges(self, column: LoadedColumn) -> list[Number]:
        method, sample = self.options.method, column.sample
        name = quoted(sample.name)
        if (edited := bin_values.edited_edges(self.options, sample.name)) is not None:
            notify(f"The edges of {name} were edited by hand, so the mode does not set them.")
            return edited
        if not method.from_data:
            return method.find_edges(sample)
        if not sample.size:
            notify(f"{name} has no values to find edges from. Its blanks stay blank.")
            return []
        if method.supervised:
            sample = column.with_target
        if sample.low == sample.high:
            notify(f"{name} has the same value in every row that counts, so it gets one bin.")
            return []
        edges = method.find_edges(sample)
        if method.supervised and not edges:
            notify(f"No edge in {name} helps to predict the target, so it gets one bin.")
        return edges

    def _fit(self, column: LoadedColumn) -> ColumnBins:
        edges, sample = self.edges(column), column.sample
        return ColumnBins(
            name=sample.name,
            edges=edges,
            fitted_range=(sample.low, sample.high) if sample.size else None,
            values=bin_values.bin_values(self.options, edges, column),
        )

    def _target(self, place: int) -> Target:
        target = self.read_target(place)
        if self.options.method.supervised and not target.known.any():
            message = f"The target {quoted(target.name)} is blank in every row. Choose another."
            raise StudioError(Code.TOO_FEW_ROWS, message, "target")
        self.options.method.check_target(target)
        bin_values.check_target(self.options, target)
        return target
