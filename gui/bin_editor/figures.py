"""The figures that the editor shows, picked out of a fit's measures. No Qt."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from binstudio.core.base.decimals import shortened, written
from binstudio.core.binning.fitted.bins import Bin, Binning
from binstudio.core.binning.fitting.rows import MemoryRows
from binstudio.core.binning.measures import Measures, total_bins
from binstudio.core.binning.target import Target
from binstudio.core.charts.description import Chart, Scale, Series, Style
from binstudio.core.columns.classes import Classes
from binstudio.core.columns.numbers import Array

EVENT_RATE, TARGET_MEAN, EVIDENCE = "Event rate", "Target mean", "Weight of evidence"
SHORT_HEADINGS = {EVENT_RATE: "Rate", TARGET_MEAN: "Mean", EVIDENCE: "WoE"}


def rate_name(target: Target | None) -> str:
    """What is drawn as a line, or "" if the target gives nothing."""
    if target and target.event is not None:
        return EVENT_RATE
    return TARGET_MEAN if target and target.numbers is not None else ""


def rate_style(name: str) -> Style:
    return "percent" if name == EVENT_RATE else "number"


def by_heading(measures: Measures, rows: MemoryRows) -> dict[str, Array]:
    """Those that these rows have a use for."""
    found = {"Rows": measures.rows}
    if rows.weights is not None:
        found["Weight"] = measures.weights
    found["Share"] = measures.shares
    if (name := rate_name(rows.target)) == EVENT_RATE:
        found["Events"], found[name] = measures.events, measures.event_rates
        found[EVIDENCE] = measures.weights_of_evidence
    elif name:
        found[name] = measures.target_means
    return found


def written_text(each: Bin) -> str:
    if isinstance(each.value, float):
        return written(shortened(each.value, 6))
    return "stays blank" if each.value is None else str(each.value)


@dataclass(frozen=True)
class BinFigures:
    """The bins that belong in a table, in their order, with one figure each under each heading."""

    binning: Binning
    bins: list[Bin]
    columns: dict[str, Array]
    rate_name: str

    @classmethod
    def of(cls, binning: Binning, rows: MemoryRows) -> "BinFigures":
        places = [at for at, each in enumerate(binning.bins) if each.is_shown(each.totals.rows)]
        columns = {name: each[places] for name, each in by_heading(binning.measures, rows).items()}
        return cls(binning, [binning.bins[at] for at in places], columns, rate_name(rows.target))

    @cached_property
    def information_value(self) -> float | None:
        return self.binning.measures.information_value if self.rate_name == EVENT_RATE else None

    @property
    def size_name(self) -> str:
        return "Weight" if "Weight" in self.columns else "Rows"

    @cached_property
    def place_of_part(self) -> dict[int, int]:
        return {each.part: at for at, each in enumerate(self.bins) if each.part is not None}

    def chart(self) -> Chart:
        size, rate = self.size_name, self.rate_name
        series = [Series(size, self.columns[size])]
        if rate:
            series.append(Series(rate, self.columns[rate], "line", tone="line", on_right=True))
        return Chart(
            "",
            series,
            [each.title for each in self.bins],
            left=Scale(size, "whole" if size == "Rows" else "number"),
            right=Scale(rate, rate_style(rate)),
        )


@dataclass(frozen=True)
class CategoryFigures:
    """Every category that the rows hold."""

    names: list[str]
    columns: dict[str, Array]

    @classmethod
    def of(cls, rows: MemoryRows) -> "CategoryFigures":
        classes = rows.cells
        assert isinstance(classes, Classes)
        measures = Measures(
            total_bins(classes.codes, len(classes.names), rows.target, rows.weights)
        )
        wanted = ("Rows", "Weight", EVENT_RATE, TARGET_MEAN)
        return cls(
            classes.names, {n: v for n, v in by_heading(measures, rows).items() if n in wanted}
        )

    def places_in(self, binning: Binning, rows: MemoryRows) -> Array:
        """Each category's place in the bins."""
        each_once = Classes(np.arange(len(self.names)), self.names)
        return binning.place(each_once, rows.name, rows.scale)
