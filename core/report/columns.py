"""One column's figures: in each dataset and segment, and for each group it was binned within."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.notices import collect_notices
from ..binning.fitted.bins import Bin, Binning
from ..binning.fitted.column import FittedColumn
from ..binning.leaks import gives_away
from ..binning.measures import Measures, Variation, information_within, stability_within
from ..binning.target import Target
from ..columns.numbers import Array
from ..columns.row_groups import group_title
from ..kernels.totals import bin_means
from .order import Order, Rates, order_of
from .rows import ReportedRows
from .segments import Segments


@dataclass(frozen=True)
class BinsReport:
    """One set of bins. A column has just one, unless it was binned within groups."""

    column: str
    binning: Binning
    first: Measures
    second: Measures | None
    by_segment: Sequence[Measures]
    entropies: Array | None

    @property
    def group(self) -> str:
        return group_title(self.binning.group)

    @property
    def title(self) -> str:
        return f"{self.column} ({self.group})" if self.binning.group else self.column

    @cached_property
    def shown(self) -> list[int]:
        """The places of the bins that belong in a table or a chart."""
        held = self.first.rows + (self.second.rows if self.second else 0)
        return [at for at, each in enumerate(self.binning.bins) if each.is_shown(held[at])]

    @property
    def bins(self) -> list[Bin]:
        return [self.binning.bins[at] for at in self.shown]


@dataclass(frozen=True)
class ColumnReport:
    """A figure is None where the target or the datasets do not give it. Within groups, each is
    the average of the groups' own, by their size."""

    fitted: FittedColumn
    groups: list[BinsReport]
    information_value: float | None = None
    is_leak: bool = False
    information_gain: float | None = None
    variation_explained: float | None = None
    second_information_value: float | None = None
    order: Order | None = None

    @property
    def name(self) -> str:
        return self.fitted.name

    @cached_property
    def stability(self) -> float | None:
        later = [each.second for each in self.groups if each.second]
        return stability_within([each.first for each in self.groups], later) if later else None

    @cached_property
    def segment_stabilities(self) -> Array:
        """Against the whole of the first dataset."""
        firsts = [each.first for each in self.groups]
        segments = zip(*(each.by_segment for each in self.groups), strict=True)
        return np.array([stability_within(firsts, each) for each in segments])

    @property
    def merit(self) -> tuple[float, ...]:
        """To rank by: how well it predicts or, with no target, how far it has drifted."""
        figures = self.information_value, self.information_gain, self.variation_explained
        return tuple(each or 0 for each in (*figures, self.stability))


def rates_of(measures: Measures, target: Target) -> Array:
    """Of the event, if there is one, and otherwise the target's means."""
    return measures.target_means if target.event is None else measures.event_rates


def measure_column(
    column: FittedColumn, datasets: Sequence[ReportedRows], segments: Segments | None
) -> tuple[ColumnReport, list[Array]]:
    """With the places of each dataset's rows."""
    with collect_notices():  # What fitting did not foresee shows in the figures.
        cells = [rows.inputs.cells(column) for rows in datasets]
        places = [column.place(rows.inputs, own) for rows, own in zip(datasets, cells, strict=True)]
    first, *later = (
        column.measures_of(own, rows.target, rows.weights)
        for rows, own in zip(datasets, places, strict=True)
    )
    sizes = [len(each.bins) for each in column.binnings]
    target, weights = datasets[0].target, datasets[0].weights
    variation = Variation(places[0], first, target, weights) if target else None
    by_class = variation if variation and not variation.target.is_continuous else None
    by_segment = segments.measure(places, sizes) if segments else None
    entropies = np.split(by_class.entropies, np.cumsum(sizes)) if by_class else None
    groups = [
        BinsReport(
            column.name,
            binning,
            first[at],
            later[0][at] if later else None,
            by_segment[at] if by_segment else (),
            entropies[at] if entropies else None,
        )
        for at, binning in enumerate(column.binnings)
    ]
    if target is None or variation is None:
        return ColumnReport(column, groups), places
    has_event, is_held_out = target.event is not None, bool(later and datasets[1].target)
    return ColumnReport(
        column,
        groups,
        information_value=information_within(first) if has_event else None,
        is_leak=has_event and gives_away(cells[0], target, weights),
        information_gain=by_class.information_gain if by_class else None,
        variation_explained=None if by_class else variation.variation_explained,
        second_information_value=information_within(*later) if has_event and is_held_out else None,
        order=_order(first, later[0], datasets[1]) if is_held_out else None,
    ), places


def _order(
    first: Sequence[Measures], second: Sequence[Measures], rows: ReportedRows
) -> Order | None:
    target, variance = rows.target, None
    assert target
    if target.event is None:
        if (numbers := target.numbers) is None:
            return None
        as_one = np.zeros(len(numbers), np.int8)
        mean = bin_means(as_one, 1, numbers, rows.weights)
        variance = float(bin_means(as_one, 1, (numbers - mean) ** 2, rows.weights)[0])
    rates = [
        Rates(rates_of(before, target), rates_of(after, target), (before, after))
        for before, after in zip(first, second, strict=True)
    ]
    return order_of(rates, rows.worth, variance)
