"""A report's one or two datasets, each with its target and weights."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from ..binning.fitted.column import Inputs
from ..binning.target import Target
from ..binning.transform import BinningTransform
from ..columns.names import check_dataset, column_names, find_columns
from ..columns.numbers import Array
from ..columns.weights import read_weights
from ..scorecard.card import Scorecard
from .settings import ReportOptions

Reported: TypeAlias = BinningTransform | Scorecard


@dataclass(frozen=True)
class ReportedRows:
    inputs: Inputs
    target: Target | None
    weights: Array | None

    @property
    def dataset(self) -> pd.DataFrame:
        return self.inputs.dataset

    @property
    def worth(self) -> float:
        """What one of its rows is worth as evidence. Unequal weights make that less than 1."""
        if self.weights is None:
            return 1.0
        weights = self.weights[self.weights > 0] / self.weights.max()
        return float(weights.mean() ** 2 / np.mean(weights**2))


def read_rows(
    transform: Reported,
    dataset: pd.DataFrame,
    options: ReportOptions,
    first: ReportedRows | None = None,
) -> ReportedRows:
    """Given the `first`, these are the second dataset's."""
    check_dataset(dataset, needs_rows=True)
    with options.offering(transform, dataset):
        inputs = Inputs(transform.as_read(dataset := options.completed(dataset)), transform.fitted)
    weights, which = None, "The second dataset" if first else "The dataset"
    if (column := column_if_any(dataset, transform.weight)) is not None:
        if not (weights := read_weights(column)).any():
            message = f"{which} has a weight of 0 in every row of {quoted(column.name)}."
            raise StudioError(Code.TOO_FEW_ROWS, f"{message} There is nothing to measure.")
    elif transform.weight:
        notify(f"{which} has no column {quoted(transform.weight)}, so each row of it counts as 1.")
    if first:
        return ReportedRows(inputs, first.target and _second_target(first.target, dataset), weights)
    return ReportedRows(inputs, _first_target(transform, dataset, options, weights), weights)


def column_if_any(dataset: pd.DataFrame, name: str | None) -> pd.Series | None:
    names = column_names(dataset)
    if name is None or folded(name) not in map(folded, names):
        return None
    return dataset.iloc[:, find_columns(names, [name])[0]]


def _first_target(
    transform: Reported, dataset: pd.DataFrame, options: ReportOptions, weights: Array | None
) -> Target | None:
    find_columns(column_names(dataset), [*filter(None, [options.target])], "target")
    name = options.target or transform.target
    if (column := column_if_any(dataset, name)) is None:
        if name:
            notify(f"The dataset has no column {quoted(name)}, so there are no target figures.")
        return None
    fitted_event = transform.event if folded(name) == folded(transform.target) else None
    target = Target(column, options.event or fitted_event, weights)
    if not target.known.any():
        notify(f"{quoted(name)} is blank in every row, so there are no target figures.")
        return None
    return target


def _second_target(first: Target, dataset: pd.DataFrame) -> Target | None:
    """Outcomes that are spelt another way must not pass for non-events."""
    column = column_if_any(dataset, first.name)
    if column is None or column.isna().all():
        return None
    second, fault = first.read_alike(column), None
    if first.event is not None:
        known = set(map(folded, first.classes))
        if strange := [name for name in second.classes if folded(name) not in known]:
            fault = f"holds {listed(strange, most=3)}, which the first does not"
    elif first.numbers is not None and second.numbers is None:
        fault = "does not hold numbers"
    if fault:
        notify(
            f"In the second dataset {quoted(first.name)} {fault}, so its rates were not checked."
        )
    return None if fault or not second.known.any() else second
