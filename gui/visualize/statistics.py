"""The figures behind Visualize, over all rows. No Qt."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from binstudio.core.base.decimals import Number, is_whole, rounded, widened
from binstudio.core.binning.sample import Sample
from binstudio.core.charts.axis import Axis, brief, round_step
from binstudio.core.columns.numbers import Array, column_type, number_column
from binstudio.core.kernels.thresholds import count_below
from binstudio.core.kernels.totals import bin_counts
from binstudio.core.tables.plain_columns import plain_frame

from .table_model import cell_text

_MOST_GROUPS, _MOST_ACROSS = 24, 10
_FEW_NUMBERS = 10
_BARS, _SCATTER_CELLS = 24, 110


@dataclass(frozen=True)
class Bars:
    counts: Array
    labels: list[str]
    """One under each bar for groups; one more than bars, at their sides, for numbers."""


@dataclass(frozen=True)
class Summary:
    figures: dict[str, str]
    bars: Bars


@dataclass(frozen=True)
class CrossTab:
    names: tuple[str, str]
    row_labels: list[str]
    column_labels: list[str]
    counts: Array

    def table(self) -> pd.DataFrame:
        down, across = self.names
        table = pd.DataFrame(self.counts, columns=[f"{across}: {x}" for x in self.column_labels])
        table.insert(0, down, self.row_labels, allow_duplicates=True)
        return table


@dataclass(frozen=True)
class Boxes:
    labels: list[str]
    five_numbers: list[Array]
    axis: Axis


@dataclass(frozen=True)
class Scatter:
    counts: Array
    """Rows in each cell of a fine grid, so that millions of points draw as fast as ten."""
    across: Axis
    up: Axis


def summarize(column: pd.Series) -> Summary:
    kind, figures = column_type(column), {}
    if kind == "numeric":
        sample = Sample("", number_column(column), "right")
        distinct, bars = sample.distinct if sample.size else 0, _number_bars(sample)
        if sample.size:
            values = sample.ascending.astype(np.float64)
            with np.errstate(all="ignore"):
                spread = values.std(ddof=1) if sample.size > 1 else 0.0
                median = values[(sample.size - 1) // 2] / 2 + values[sample.size // 2] / 2
                found = values.mean(), median, sample.low, sample.high, spread
            names = "Mean", "Median", "Min", "Max", "Standard deviation"
            figures = {
                name: brief(widened(value)) for name, value in zip(names, found, strict=True)
            }
    else:
        codes, labels, distinct = _groups(column)
        bars = Bars(bin_counts(codes, len(labels)), labels)
    missing = int(column.isna().sum())
    figures |= {
        "Unique values": f"{distinct:,}",
        "Missing values": f"{missing:,}",
        "Type": kind.title(),
    }
    return Summary(figures, bars)


def compare(first: pd.Series, second: pd.Series) -> CrossTab | Boxes | Scatter:
    grouped = [column for column in (first, second) if _is_grouped(column)]
    if len(grouped) == 2:
        down, down_labels, down_count = _groups(first, True)
        across, across_labels, across_count = _groups(second, True, _MOST_ACROSS)
        if across_count > max(down_count, _MOST_ACROSS):
            return compare(second, first)
        shape = len(down_labels), len(across_labels)
        counts = np.bincount(down * shape[1] + across, minlength=shape[0] * shape[1])
        return CrossTab(
            (str(first.name), str(second.name)), down_labels, across_labels, counts.reshape(shape)
        )
    amounts = [
        number_column(c).floats() for c in (first, second) if not any(c is g for g in grouped)
    ]
    finite = np.logical_and.reduce([np.isfinite(each) for each in amounts])
    amounts = [each[finite] for each in amounts]
    axes = [Axis.around(each.min(), each.max()) if len(each) else Axis(0, 1) for each in amounts]
    if grouped:
        codes, labels, _ = _groups(grouped[0], True)
        codes = codes[finite]
        present = np.flatnonzero(np.bincount(codes))
        fives = [
            np.quantile(amounts[0][codes == code], [0, 0.25, 0.5, 0.75, 1]) for code in present
        ]
        return Boxes([labels[code] for code in present], fives, axes[0])
    x, y = (
        ((each - axis.low) / (axis.high - axis.low)).clip(0, 0.999) * _SCATTER_CELLS // 1
        for each, axis in zip(amounts, axes, strict=True)
    )
    counts = np.bincount((x * _SCATTER_CELLS + y).astype(np.intp), minlength=_SCATTER_CELLS**2)
    return Scatter(counts.reshape(_SCATTER_CELLS, -1), *axes)


def sorted_rows(column: pd.Series, descending: bool) -> Array:
    """Bins sort in bin order, and blanks come last either way."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.codes.where(column.notna())
    rows = plain_frame(column.to_frame()).rename({"0": "key"}).with_row_index("row")
    return rows.sort("key", descending=descending, nulls_last=True, maintain_order=True)[
        "row"
    ].to_numpy()


def _is_grouped(column: pd.Series) -> bool:
    if column_type(column) != "numeric":
        return True
    return column.head(1000).nunique() <= _FEW_NUMBERS and column.nunique() <= _FEW_NUMBERS


def _groups(
    column: pd.Series, with_blanks: bool = False, most: int = _MOST_GROUPS
) -> tuple[Array, list[str], int]:
    """Each row's group, the groups' labels, and how many different values there are."""
    is_tagged = isinstance(column.dtype, pd.CategoricalDtype)
    codes, values = (
        (column.cat.codes.to_numpy(), column.cat.categories) if is_tagged else pd.factorize(column)
    )
    counts = bin_counts(codes, len(values))
    if is_tagged:
        order = np.arange(len(values))
    else:
        order = (
            np.argsort(values)
            if column_type(column) == "numeric"
            else np.argsort(-counts, kind="stable")
        )
    kept = order[: most - (len(order) > most)]
    labels = [cell_text(values[at]) for at in kept] + ["(others)"] * (len(kept) < len(order))
    renumbered = np.append(np.full(len(values), len(kept)), len(labels) if with_blanks else -1)
    renumbered[kept] = np.arange(len(kept))
    labels += ["(blank)"] * bool(with_blanks and (codes < 0).any())
    return renumbered[codes], labels, int(np.count_nonzero(counts))


def _number_bars(sample: Sample) -> Bars:
    if not sample.size:
        return Bars(np.zeros(0, int), [])
    if sample.distinct <= _FEW_NUMBERS:
        labels = [brief(widened(value)) for value in sample.ascending[sample.steps[:-1]]]
        return Bars(np.diff(sample.steps), labels)
    step = round_step(sample.high / _BARS - sample.low / _BARS)
    if all(is_whole(widened(value)) for value in sample.ascending[:: sample.size // 200 + 1]):
        step = max(step, Fraction(1))
    multiples = range(
        math.floor(Fraction(sample.low) / step), math.floor(Fraction(sample.high) / step) + 2
    )
    sides: list[Number] = [
        rounded(min(max(step * at, Fraction(-1.7e308)), Fraction(1.7e308))) for at in multiples
    ]
    stops = np.concatenate([[0], count_below(sample.ascending, sides[1:-1], "left"), [sample.size]])
    return Bars(np.diff(stops), [brief(side) for side in sides])
