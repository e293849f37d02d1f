"""Figures for groups of rows, laid out as a list or as a pivot table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..base import limits
from ..base.progress import tracked
from ..columns.names import free_names
from ..columns.weights import read_weights
from ..kernels.chunks import looked_up
from ..shaping.columns import Columns, Grouping
from .figures import Figure
from .groups import Groups, find_groups, paired
from .settings import Group, Measure, SummaryOptions, Take, usual_groups

TOTAL = "Total"


@dataclass(frozen=True)
class FigureColumn:
    name: str
    figure: str
    take: Take
    values: Any
    """One for each row, and then one for all the rows if there are totals."""
    is_total: bool = False


@dataclass(frozen=True, eq=False)
class Summary:
    table: pd.DataFrame
    """The dataset that goes on: the grouping columns, then the figures, and no totals."""
    down: list[Grouping]
    members: Any
    """For each row, its code in each of `down`."""
    across: str | None
    columns: list[FigureColumn]
    options: SummaryOptions

    @property
    def has_total_row(self) -> bool:
        return self.options.totals and bool(self.down)

    @cached_property
    def reading(self) -> pd.DataFrame:
        """With the totals, and with a word for the blank group."""
        parts = {}
        for at, (name, each) in enumerate(zip(self.table.columns, self.down, strict=False)):
            column = self.table[name]
            if self.has_total_row or column.hasnans:
                foot = ["" if at else TOTAL] * self.has_total_row
                column = pd.Series(each.labels(self.members[:, at]) + foot, dtype="str")
            parts[name] = column
        return pd.DataFrame(parts | {each.name: each.values for each in self.columns})


def summarize(dataset: pd.DataFrame, **options: Any) -> pd.DataFrame:
    """One row for each group. The keywords are the Summarize by Group node's:

    summarize(table, by=["region"], measures=[{"take": "sum", "of": "amount", "name": "owed"}])

    With `totals=True` the table is for reading: it has the totals, and its groups are text.
    """
    summary = make_summary(dataset, SummaryOptions.from_keywords(options))
    return summary.reading if summary.options.totals else summary.table


def make_summary(dataset: pd.DataFrame, options: SummaryOptions) -> Summary:
    columns = Columns(dataset, options.day_first)
    by = list(map(Group, usual_groups(dataset))) if options.by is None else options.by
    by = [each for each in dict.fromkeys(by) if each not in (options.across or ())]

    def groupings(groups: list[Group], field: str) -> list[Grouping]:
        return [
            columns.grouping(columns.named(each.column, field), each.period, options.year_starts)
            for each in groups
        ]

    top = groupings(options.across or [], "across")
    across = find_groups(top, len(dataset))
    measures = options.measures or [Measure()]
    width = len(across.listed) * len(measures)
    limits.check(width, limits.PIVOT_COLUMNS, "The summary would have", "columns", "across")
    side = groupings(by, "by")
    down = find_groups(side, len(dataset))
    if top:
        cells = len(down.listed) * width
        limits.check(cells, limits.PIVOT_CELLS, "The pivot table would have", "cells", "across")
    weights = None
    if options.weight is not None:
        weights = read_weights(columns.named(options.weight, "weight"))
    made = []
    for measure in tracked(measures):
        figure = Figure(measure, columns, weights)
        parts = _cells(figure, down, across if top else None, options.totals, bool(side))
        headings = _headings(top[0], across) if top else [""]
        for at, (heading, values) in enumerate(zip([*headings, TOTAL], parts, strict=False)):
            name = heading if top and len(measures) == 1 else f"{figure.name}, {heading}"
            name = name if top else figure.name
            made.append((name, figure.name, figure.take, values, at == len(headings)))
    # One column may be grouped twice, such as by year and by month.
    keys = [
        f"{g.name} {each.period}" if each.period else g.name
        for g, each in zip(side, by, strict=True)
    ]
    names = free_names([*keys, *(each[0] for each in made)], ())
    figures = [FigureColumn(n, *each[1:]) for n, each in zip(names[len(side) :], made, strict=True)]
    table = {names[at]: each.column(down.members[:, at]) for at, each in enumerate(side)}
    table |= {each.name: each.values[: len(down.listed)] for each in figures if not each.is_total}
    title = top[0].name if top else None
    return Summary(pd.DataFrame(table), side, down.members, title, figures, options)


def _headings(grouping: Grouping, across: Groups) -> list[str]:
    """A bare 1, 2 or 3 over a column would not say what it is."""
    labels = grouping.labels(across.members[:, 0])
    is_text = all(isinstance(value, str) for value in grouping.values[:1])
    return labels if is_text else [f"{grouping.name} {label}" for label in labels]


def _cells(
    figure: Figure, down: Groups, across: Groups | None, totals: bool, has_rows: bool
) -> list[Any]:
    """The figure's columns. Each total is worked out from the rows, and not from the cells."""

    def with_total(cells: Any, total: Any) -> Any:
        return pd.concat([pd.Series(cells), pd.Series(total)]).array

    parts, foot = [], totals and has_rows
    if across:
        (down_codes, rows), (across_codes, width) = _renumbered(down), _renumbered(across)
        cells = figure.of_groups(paired(down_codes, across_codes, width), rows * width + 1)
        parts = [cells[at : rows * width : width] for at in range(width)]
        if foot:
            below = figure.of_groups(across_codes, width + 1)
            parts = [with_total(part, below[at : at + 1]) for at, part in enumerate(parts)]
    if totals or not across:
        last = figure.of_groups(down.codes, down.size)[down.listed]
        if foot:
            last = with_total(last, figure.of_groups(np.zeros(len(down.codes), np.int8), 1))
        parts.append(last)
    return parts


def _renumbered(groups: Groups) -> tuple[Any, int]:
    """Each row's place among the listed groups, and their number."""
    count = len(groups.listed)
    if np.array_equal(groups.listed, np.arange(count)):
        return groups.codes, count
    places = np.zeros(groups.size, np.int32)
    places[groups.listed] = np.arange(count)
    return looked_up(places, groups.codes), count
