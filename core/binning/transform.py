"""Fitted bins: what is saved, and how it is applied."""

import math
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from ..base import limits
from ..base.decimals import Number, written
from ..base.notices import notify_count
from ..base.progress import tracked
from ..base.words import listed, quoted
from ..columns.names import OutputMode, with_columns
from ..columns.numbers import Array, NumberColumn, find_numbers, is_sparse, number_column
from ..kernels.assign import BLANK, assign
from ..transforms.protocol import SavedTransform, require, require_names
from .exact_edges import Closed
from .labels import Counter, extra_labels, range_labels
from .modes import MODES
from .settings import BinValues

SUFFIX = "_quantized"


class ColumnBins(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    edges: list[Number]
    fitted_range: tuple[Number, Number] | None
    values: list[Number | str]
    """What each bin is written as: regular bins, special codes, then the blanks' bin."""


class BinningTransform(SavedTransform, frozen=True, kw_only=True, tag="bins"):
    mode: str
    output_mode: OutputMode
    closed: Closed
    categorical: bool
    bin_values: BinValues
    special_values: list[Number]
    missing_bin: bool
    target: str | None
    event: str | None
    input_columns: list[str]
    columns: list[ColumnBins]

    def __post_init__(self) -> None:
        require_names([bins.name for bins in self.columns])
        extras = len(self.special_values) + self.missing_bin
        for column in self.columns:
            edges, values = column.edges, column.values
            limits.check(len(edges) + 1, limits.BINS, f"{quoted(column.name)} has", "bins")
            numbers = [*edges, *self.special_values, *(column.fitted_range or ())]
            require(all(map(math.isfinite, numbers)), "a number is not finite")
            require(all(low <= high for low, high in pairwise(edges)), "edges are out of order")
            require(len(values) == len(edges) + 1 + extras, "bins and edges do not match")
            kinds = {type(value) for value in values}
            require(kinds == {str} if self.writes_text else str not in kinds, "wrong bin values")
            require(self.writes_amounts or len(set(values)) == len(values), "bins are repeated")
            require(int not in kinds or max(map(abs, values)) < 2**53, "a bin value is too large")  # type: ignore[arg-type]

    @property
    def edges(self) -> dict[str, list[Number]]:
        """The inner edges of each column, ascending."""
        return {column.name: list(column.edges) for column in self.columns}

    @property
    def writes_text(self) -> bool:
        return self.bin_values in ("range", "name")

    @property
    def writes_amounts(self) -> bool:
        return self.bin_values in ("mean", "target_mean", "woe")

    def columns_used(self) -> list[str]:
        return [bins.name for bins in self.columns]

    def apply_in_memory(self, dataset: pd.DataFrame) -> pd.DataFrame:
        found, made = find_numbers(dataset, [bins.name for bins in self.columns]), {}
        for bins, (place, column) in zip(tracked(self.columns), found, strict=True):
            binned = self._bin_sparse if is_sparse(column) else self._bin_dense
            made[place, self.output_name(bins)] = binned(bins, column)
        return with_columns(dataset, made, self.output_mode)

    def output_name(self, bins: ColumnBins) -> str:
        return bins.name if self.output_mode == "inplace" else bins.name + SUFFIX

    def codes(self, bins: ColumnBins, numbers: NumberColumn, times: int = 1) -> Array:
        """Each value's place in `bins.values`, or BLANK."""
        assigned = assign(
            numbers,
            bins.edges,
            self.closed,
            self.special_values,
            self.missing_bin,
            bins.fitted_range,
        )
        if bins.fitted_range and (outside := assigned.outside * times):
            low, high = map(written, bins.fitted_range)
            after = f" of {quoted(bins.name)} lay outside the fitted range, {low} to {high}."
            notify_count(outside, "value", after=f"{after} The end bins are open-ended.")
        return assigned.codes

    def labels(self, bins: ColumnBins, count_below: Counter | None = None) -> list[str]:
        if self.bin_values == "range":
            return [str(value) for value in bins.values]
        ranges = range_labels(bins.edges, self.closed, count_below)
        return ranges + extra_labels(self.special_values, self.missing_bin)

    def describe(self) -> str:
        mode = MODES[self.mode].label if self.mode in MODES else self.mode
        side = "lower" if self.closed == "right" else "upper"
        text = f"{mode} bins for {listed(self.edges, most=8)}."
        if self.target:
            event = f", outcome of interest {quoted(self.event)}" if self.event else ""
            text += f" Target {quoted(self.target)}{event}."
        return f"{text} A value on an edge goes to the {side} bin."

    def details(self) -> pd.DataFrame:
        rows = []
        for bins in self.columns:
            ends = [None, *bins.edges, *[None] * (len(bins.values) - len(bins.edges))]
            for number, (label, value) in enumerate(
                zip(self.labels(bins), bins.values, strict=True)
            ):
                rows.append((bins.name, number + 1, label, *ends[number : number + 2], value))
        headings = ["Column", "Bin", "Range", "Lower edge", "Upper edge", "Written as"]
        return pd.DataFrame(rows, columns=headings, dtype=object)

    def _bin_dense(self, bins: ColumnBins, column: pd.Series) -> Any:
        codes = self.codes(bins, number_column(column))
        if self.categorical and not self.writes_amounts:
            dtype = pd.CategoricalDtype(pd.Index(bins.values), ordered=True)
            return pd.Categorical.from_codes(codes, dtype=dtype, validate=False)
        if self.writes_text:
            return pd.Series(bins.values, dtype="str").array.take(codes, allow_fill=True)
        if all(isinstance(value, int) for value in bins.values):
            return pd.arrays.IntegerArray(np.array(bins.values, np.int64)[codes], codes == BLANK)
        return np.array([*bins.values, np.nan])[codes]

    def _bin_sparse(self, bins: ColumnBins, column: pd.Series) -> Any:
        """Only the stored values are binned, and zero's bin becomes the fill."""
        sparse: Any = column.array
        zeros = len(sparse) - len(sparse.sp_values)
        (zero_code,) = self.codes(bins, NumberColumn(np.zeros(1)), times=zeros)
        codes = self.codes(bins, number_column(pd.Series(sparse.sp_values)))
        written_as = [*bins.values, np.nan] if (codes == BLANK).any() else bins.values
        table = np.array(written_as, dtype=object if self.writes_text else None)
        places, fill = sparse.sp_index.to_int_index().indices, table.item(zero_code)
        return type(sparse).from_indices(table[codes], places, len(sparse), fill, dtype=table.dtype)
