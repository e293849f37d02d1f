"""Figures for groups of rows, laid out as a list or as a pivot table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..base import limits
from ..base.errors import Code, StudioError
from ..base.progress import tracked
from ..columns.names import free_names
from ..columns.numbers import Array
from ..columns.weights import read_weights
from ..shaping.columns import Columns, Grouping
from .figures import Figure
from .groups import Division, Groups, find_groups, paired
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
    if not top and any(each.take == "row_share" for each in measures):
        raise StudioError(
            Code.EMPTY, "A share of a row needs a column across the top. Choose one.", "across"
        )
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
    layout = _Layout(down, across if top else None, options.totals, options.totals and bool(side))
    headings = [*_headings(top[0], across), TOTAL] if top else []
    made = []
    for measure in tracked(measures):
        figure = Figure(measure, columns, weights)
        before = f"{figure.name}, " if len(measures) > 1 else ""
        for at, values in enumerate(layout.columns(figure)):
            name = before + headings[at] if top else figure.name
            made.append(
                FigureColumn(name, figure.name, figure.take, values, at == len(headings) - 1)
            )
    # One column may be grouped twice, such as by year and by month.
    keys = [
        f"{g.name} {each.period}" if each.period else g.name
        for g, each in zip(side, by, strict=True)
    ]
    names = free_names([*keys, *(each.name for each in made)], ())
    made = [replace(each, name=name) for each, name in zip(made, names[len(side) :], strict=True)]
    table = {names[at]: each.column(down.members[:, at]) for at, each in enumerate(side)}
    table |= {each.name: each.values[: len(down.listed)] for each in made if not each.is_total}
    title = top[0].name if top else None
    return Summary(pd.DataFrame(table), side, down.members, title, made, options)


def _headings(grouping: Grouping, across: Groups) -> list[str]:
    """A bare 1, 2 or 3 over a column would not say what it is."""
    labels = grouping.labels(across.members[:, 0])
    is_text = all(isinstance(value, str) for value in grouping.values[:1])
    return labels if is_text else [f"{grouping.name} {label}" for label in labels]


class _Layout:
    """Each total is worked out from the rows, and not from the cells."""

    def __init__(
        self, down: Groups, across: Groups | None, has_totals: bool, has_total_row: bool
    ) -> None:
        self._down, self._has_total_row = down, has_total_row
        self._has_last = has_totals or not across
        self._whole = Division(np.zeros(len(down.rows.codes), np.int8), 1)
        self._across = across
        if across:
            self._width = len(across.listed)
            codes = paired(down.places(), across.places(), self._width)
            self._cells = Division(codes, len(down.listed) * self._width + 1)

    def columns(self, figure: Figure) -> list[Any]:
        parts, feet = [], []

        def of(rows: Division, **wholes: Callable[[Array], Array]) -> Any:
            number = wholes.get(figure.take)
            return figure.of_groups(rows, number(np.arange(rows.size)) if number else None)

        if self._across:
            cells = of(
                self._cells,
                row_share=lambda cell: cell // self._width,
                column_share=lambda cell: cell % self._width,
            )[:-1]
            parts = [cells[at :: self._width] for at in range(self._width)]
            if self._has_total_row:
                below = of(self._across.rows, column_share=lambda column: column)
                feet = [below[at : at + 1] for at in self._across.listed]
        if self._has_last:
            parts.append(of(self._down.rows, row_share=lambda row: row)[self._down.listed])
        if not self._has_total_row:
            return parts
        pairs = zip(parts, [*feet, figure.of_groups(self._whole)], strict=True)
        return [pd.concat(map(pd.Series, pair)).array for pair in pairs]
