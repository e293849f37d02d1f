"""Fitting on a dataset that is in parts. The modes themselves are the ones used in memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import dask
import numpy as np
import pandas as pd

from ..base.decimals import Number
from ..base.notices import collect_notices
from ..binning.bin_values import totals_of
from ..binning.fit import Fitting, LoadedColumn
from ..binning.sample import Sample
from ..binning.settings import BinningOptions
from ..binning.target import MOST_NUMERIC_CLASSES, Target, classify, rarer
from ..columns.names import column_names, find_columns
from ..columns.numbers import Array, check_numbers, column_type, number_column
from .sample import PartedSample, on_each

ROWS_GLANCED_AT = 1000


class PartedFitting(Fitting):
    def __init__(
        self,
        head: pd.DataFrame,
        parts_of: Callable[[list[str]], Sequence[Any]],
        options: BinningOptions,
    ) -> None:
        """`head` is the first few rows. `parts_of` gives some columns as delayed DataFrames."""
        self._parts_of = parts_of
        super().__init__(head, options)
        needed = [self.names[place] for place in self.places]
        self.parts = dask.persist(*parts_of(list(dict.fromkeys(needed + self._target_names))))
        on_each(self.parts, _check_part, needed)

    def load(self, place: int) -> Any:
        name, options = self.names[place], self.options
        if options.method.needs_all_values:
            names = list(dict.fromkeys([name, *self._target_names]))
            whole = pd.concat(on_each(self.parts, _only, names), ignore_index=True)
            with collect_notices():
                target = self.target and Target(whole[self.target.name], self.target.event)
                return LoadedColumn.of(name, whole[name], options, target or None)
        sample = PartedSample(name, self.parts, options.closed, options.special_values or ())
        return _PartedColumn(sample, self)

    @cached_property
    def _target_names(self) -> list[str]:
        target = self.options.target
        with collect_notices():
            places = find_columns(column_names(self.dataset), [target]) if target else []
        return [self.names[place] for place in places]

    def read_target(self, place: int) -> Target:
        """A stand-in that has each class once, and the true outcome of interest."""
        name = self.names[place]
        counts = pd.concat(on_each(self._parts_of([name]), _class_counts, name))
        values = pd.Series(counts.index, name=name)
        with collect_notices():
            codes, classes = classify(values)
        event = self.options.event
        if event is None and len(classes) == 2:
            event = rarer(classes, np.bincount(codes + 1, counts.to_numpy(float), 3)[1:])
        return Target(values if len(values) else pd.Series([np.nan], name=name), event)


@dataclass(frozen=True)
class _PartedColumn:
    sample: Sample
    fitting: PartedFitting
    sparse = False

    def totals(self, edges: list[Number], options: BinningOptions, unit: float) -> Array:
        target = self.fitting.target
        facts = (target.name, target.event) if target else (None, None)
        parts = on_each(self.fitting.parts, _totals, self.sample.name, edges, options, unit, *facts)
        return np.asarray(sum(parts))


def _check_part(part: pd.DataFrame, names: list[str]) -> None:
    check_numbers([part[name] for name in names], "columns")


def _only(part: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    return part[names]


def _class_counts(part: pd.DataFrame, name: str) -> pd.Series:
    counts = part[name].value_counts()
    # Of an amount, it is enough to see that it has too many values to be classes.
    is_numeric = column_type(part[name]) == "numeric"
    return counts[counts > 0].head(2 * MOST_NUMERIC_CLASSES if is_numeric else len(counts))


def _totals(
    part: pd.DataFrame,
    name: str,
    edges: list[Number],
    options: BinningOptions,
    unit: float,
    target_name: str | None,
    event: str | None,
) -> Array:
    with collect_notices():
        target = Target(part[target_name]) if target_name else None
        return totals_of(number_column(part[name]), target, event, edges, options, unit)
