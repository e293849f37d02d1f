"""The figures behind Visualize, over all rows. No Qt."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd

from binstudio.core.base.decimals import is_whole, rounded, widened
from binstudio.core.base.errors import StudioError
from binstudio.core.charts.axis import Axis, brief, round_step
from binstudio.core.charts.description import Chart, Scale, Series, ShadedTable, Style
from binstudio.core.charts.ticks import labelled_ticks, written_value
from binstudio.core.columns.dates import read_moments
from binstudio.core.columns.numbers import Array, column_type, number_column
from binstudio.core.kernels.thresholds import count_below
from binstudio.core.kernels.totals import bin_counts
from binstudio.core.tables.plain_columns import plain_frame

from .table_model import cell_text

_MOST_GROUPS, _MOST_ACROSS = 24, 10
_FEW_NUMBERS = 10
_BARS, _SCATTER_CELLS, _DEPTHS = 24, 110, 5
_ROWS = Scale(style="whole")


@dataclass(frozen=True)
class Statistics:
    figures: dict[str, str]
    chart: Chart


@dataclass(frozen=True)
class CrossTab(ShadedTable):
    names: tuple[str, str]
    counts: Array

    def table(self) -> pd.DataFrame:
        down, across = self.names
        table = pd.DataFrame(self.counts, columns=[f"{across}: {x}" for x in self.column_labels])
        table.insert(0, down, list(self.row_labels), allow_duplicates=True)
        return table


@dataclass(frozen=True)
class _Amounts:
    """A column that has a scale: numbers, dates as days, or times as seconds."""

    values: Array
    style: Style


def statistics_of(column: pd.Series, table: pd.DataFrame) -> Statistics:
    title, figures = f"Rows by {column.name}", {}
    missing = int(column.isna().sum())
    if amounts := _amounts(column, table):
        ascending = np.sort(amounts.values[np.isfinite(amounts.values)])
        if column_type(column) == "date":
            missing = len(column) - len(ascending)
        starts = np.flatnonzero(np.append(True, ascending[1:] != ascending[:-1])[: len(ascending)])
        distinct = len(starts)
        figures = _figures(ascending, amounts.style) if distinct else {}
        if distinct > _FEW_NUMBERS:
            chart = _histogram(title, ascending, amounts.style)
        else:
            labels = [_written(value, amounts.style) for value in ascending[starts]]
            chart = _counts_chart(title, labels, np.diff(starts, append=len(ascending)))
    else:
        codes, labels, distinct = _groups(column)
        chart = _counts_chart(title, labels, bin_counts(codes, len(labels)))
    figures |= {
        "Unique values": f"{distinct:,}",
        "Missing values": f"{missing:,}",
        "Type": column_type(column).title(),
    }
    return Statistics(figures, chart)


def compare(first: pd.Series, second: pd.Series, table: pd.DataFrame) -> Chart | CrossTab:
    across, up = (None if _has_few(c) else _amounts(c, table) for c in (first, second))
    if across and up:
        return _scatter(f"{first.name} (across) against {second.name} (up)", across, up)
    if amounts := across or up:
        title = f"{first.name} and {second.name}: least, quartiles and greatest"
        return _boxes(title, second if across else first, amounts)
    return _cross_tab(first, second)


def sorted_rows(column: pd.Series, descending: bool, table: pd.DataFrame) -> Array:
    """Bins sort in bin order and dates in time order, and blanks come last either way."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.codes.where(column.notna())
    elif column_type(column) == "date" and (amounts := _amounts(column, table)):
        column = pd.Series(amounts.values)
    rows = plain_frame(column.to_frame()).rename({"0": "key"}).with_row_index("row")
    return rows.sort("key", descending=descending, nulls_last=True, maintain_order=True)[
        "row"
    ].to_numpy()


def _amounts(column: pd.Series, table: pd.DataFrame) -> _Amounts | None:
    kind = column_type(column)
    if kind == "numeric":
        numbers = number_column(column)
        return _Amounts(numbers.values if numbers.blanks is None else numbers.floats(), "number")
    if kind != "date":
        return None
    try:
        moments = read_moments(column, table=table)
    except StudioError:
        return None  # It is shown as the text that it is, and not as a guess.
    if moments.kind == "date":
        return _Amounts((moments.values - np.datetime64(0, "D")) / np.timedelta64(1, "D"), "date")
    return _Amounts(moments.values / np.timedelta64(1, "s"), "time")


def _written(value: float, style: Style) -> str:
    return brief(widened(value)) if style == "number" else written_value(value, style)


def _figures(ascending: Array, style: Style) -> dict[str, str]:
    values, size = ascending.astype(np.float64), len(ascending)
    with np.errstate(all="ignore"):
        median = values[(size - 1) // 2] / 2 + values[size // 2] / 2
        found = {"Mean": values.mean(), "Median": median, "Min": ascending[0], "Max": ascending[-1]}
        found["Standard deviation"] = values.std(ddof=1) if size > 1 else 0.0
    if style == "date":
        found = {"Earliest": values[0], "Median": median, "Latest": values[-1]}
    return {name: _written(value, style) for name, value in found.items()}


def _counts_chart(title: str, labels: list[str], counts: Array) -> Chart:
    return Chart(title, [Series("", counts)], labels, left=_ROWS, sideways=True)


def _histogram(title: str, ascending: Array, style: Style) -> Chart:
    low, high = widened(ascending[0]), widened(ascending[-1])
    if style == "number":
        step = round_step(high / _BARS - low / _BARS)
        if all(is_whole(widened(value)) for value in ascending[:: len(ascending) // 200 + 1]):
            step = max(step, Fraction(1))
        multiples = range(math.floor(Fraction(low) / step), math.floor(Fraction(high) / step) + 2)
        largest = Fraction(1.7e308)
        sides = [rounded(min(max(step * at, -largest), largest)) for at in multiples]
    else:
        inner = labelled_ticks(Axis(low, high), style, 2 * _BARS)
        sides = sorted({math.floor(low), *inner, math.floor(high) + 1})
    stops = np.concatenate([[0], count_below(ascending, sides[1:-1], "left"), [len(ascending)]])
    bars = Series("", np.diff(stops), positions=np.array(sides, float))
    return Chart(title, [bars], across=Scale(style=style), left=_ROWS)


def _cross_tab(first: pd.Series, second: pd.Series) -> CrossTab:
    down, down_labels, down_count = _groups(first, True)
    across, across_labels, across_count = _groups(second, True, _MOST_ACROSS)
    if across_count > max(down_count, _MOST_ACROSS):
        return _cross_tab(second, first)
    shape = len(down_labels), len(across_labels)
    counts = np.bincount(down * shape[1] + across, minlength=shape[0] * shape[1]).reshape(shape)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    texts = [
        [(f"{count:,} ({share:.0%})", f"{count:,}") for count, share in zip(*row, strict=True)]
        for row in zip(counts, shares, strict=True)
    ]
    title = f"{first.name} (down) by {second.name}, shaded by share of each row"
    names = str(first.name), str(second.name)
    return CrossTab(title, down_labels, across_labels, shares, texts, names, counts)


def _boxes(title: str, grouped: pd.Series, amounts: _Amounts) -> Chart:
    finite = np.isfinite(amounts.values)
    codes, labels, _ = _groups(grouped, True)
    codes, values = codes[finite], amounts.values[finite].astype(np.float64)
    present = np.flatnonzero(np.bincount(codes))
    fives = [np.quantile(values[codes == code], [0, 0.25, 0.5, 0.75, 1]) for code in present]
    series, shown = [Series("", fives, "boxes")], [labels[code] for code in present]
    return Chart(title, series, shown, left=Scale(style=amounts.style), sideways=True)


def _scatter(title: str, across: _Amounts, up: _Amounts) -> Chart:
    """One dot for each cell of a fine grid, so that millions of points draw as fast as ten."""
    finite = np.isfinite(across.values) & np.isfinite(up.values)
    pair = [each.values[finite].astype(np.float64) for each in (across, up)]
    axes = [Axis.around(each.min(), each.max()) if len(each) else Axis(0, 1) for each in pair]
    x, y = (
        ((each - axis.low) / (axis.high - axis.low)).clip(0, 0.999) * _SCATTER_CELLS // 1
        for each, axis in zip(pair, axes, strict=True)
    )
    counts = np.bincount((x * _SCATTER_CELLS + y).astype(np.intp), minlength=_SCATTER_CELLS**2)
    depths = np.ceil(np.log1p(counts) / np.log1p(max(counts.max(), 1)) * _DEPTHS)
    series = []
    for depth in range(1, _DEPTHS + 1):
        xs, ys = (
            axis.low + (cells + 0.5) / _SCATTER_CELLS * (axis.high - axis.low)
            for cells, axis in zip(
                np.divmod(np.flatnonzero(depths == depth), _SCATTER_CELLS), axes, strict=True
            )
        )
        series.append(Series("", ys, "dots", xs, "accent", (depth + 1) / (_DEPTHS + 1)))
    return Chart(title, series, across=Scale(style=across.style), left=Scale(style=up.style))


def _has_few(column: pd.Series) -> bool:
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
