"""The tables of columns and bins."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..binning.measures import Measures
from ..binning.transform import mode_label
from ..columns.names import free_names
from ..columns.numbers import Array
from . import wording as w
from .columns import BinsReport, ColumnReport, rates_of
from .measures import Report
from .wording import Heading, Table

RANK, NUMBER, BINS = (Heading(each, "count") for each in ("Rank", "Bin", "Bins"))
MADE_BY = Heading("Made by")
ORDER = Heading(
    "Order of rates",
    meaning="Whether the bins' rates come in the same order in the second dataset. It breaks down "
    "where chance would upset it so far less than one time in twenty.",
)
SCORE_LABEL = "The score"


def rate_heading(report: Report) -> Heading:
    return w.EVENT_RATE if report.has_event else w.TARGET_MEAN


def overall_figures(column: ColumnReport) -> dict[Heading, Any]:
    """Those that it has."""
    worth, stability = column.information_value, column.stability
    strength = None if worth is None else w.strength(worth)
    figures = {
        w.INFORMATION_VALUE: worth,
        w.INFORMATION_VALUE.second: column.second_information_value,
        Heading("Strength"): "Likely a leak" if column.is_leak else strength,
        ORDER: column.order and column.order.value,
        w.VARIATION_EXPLAINED: column.variation_explained,
        w.STABILITY: stability,
        Heading("Drift"): None if stability is None else w.drift(stability),
        w.INFORMATION_GAIN: column.information_gain,
    }
    return {heading: each for heading, each in figures.items() if each is not None}


def ranking(report: Report) -> Table:
    rows = [
        {
            RANK: rank,
            w.COLUMN: column.name,
            BINS: sum(len(each.shown) for each in column.groups),
            **overall_figures(column),
            MADE_BY: mode_label(column.fitted),
        }
        for rank, column in enumerate(report.columns, 1)
    ]
    return Table("Columns", {heading: [row[heading] for row in rows] for heading in rows[0]})


def bins_table(report: Report, groups: Sequence[BinsReport] | None = None) -> Table:
    """Of these sets of bins, or of all."""
    sets = groups or [each for column in report.columns for each in column.groups]

    def gathered(figure: Callable[[BinsReport], Any]) -> Array:
        return np.concatenate([np.asarray(figure(each))[each.shown] for each in sets])

    table = _naming(sets)
    table |= _figures(report, lambda take: gathered(lambda each: take(each.first)), True)
    if report.has_event:
        table[w.EVIDENCE] = gathered(lambda each: each.first.weights_of_evidence)
        parts = gathered(lambda each: each.first.information_parts)
        table[Heading("Part of information value", "ratio")] = parts
    if sets[0].entropies is not None:
        table[w.ENTROPY] = gathered(lambda each: each.entropies)
    if sets[0].second:
        second = _figures(
            report, lambda take: gathered(lambda each: take(each.second)), report.has_hold_out
        )
        table |= {heading.second: each for heading, each in second.items() if heading != w.EVENTS}
        parts = gathered(lambda each: each.second and each.first.stability_parts(each.second))
        table[Heading("Part of stability index", "ratio")] = parts
    # The two rates, or else the two shares, are there to be compared, so they stand side by side.
    paired, order = rate_heading(report) if report.has_hold_out else w.SHARE, list(table)
    if paired.second in table:
        order.insert(order.index(paired) + 1, order.pop(order.index(paired.second)))
    if report.scores:
        table[w.POINTS] = [each.value for own in sets for each in own.bins]
        order.insert(order.index(w.ROWS), w.POINTS)
    return Table("Bins", {heading: table[heading] for heading in order})


def flat_table(report: Report) -> pd.DataFrame:
    """One row for each bin, with its column's figures repeated at the right."""
    overall = ranking(report).without(RANK, BINS, MADE_BY).frame
    return bins_table(report).frame.merge(overall, "left", w.COLUMN.title)


def stability_table(report: Report) -> Table:
    """Each column in each segment, after the score if there is one."""
    assert report.segments
    names = [each.name for each in report.segmented_columns]
    figures = [each.segment_stabilities for each in report.segmented_columns]
    if scores := report.scores:
        names.insert(0, SCORE_LABEL)
        figures.insert(0, np.array([*map(scores.stability, scores.bands_by_segment)]))
    titles = free_names(report.segments.labels, [w.COLUMN.title])
    by_segment = zip(titles, np.transpose(figures), strict=True)
    return Table("Stability", {w.COLUMN: names} | {Heading(t, "ratio"): f for t, f in by_segment})


def segment_table(report: Report, bins: BinsReport) -> Table:
    """A row for each segment, with each bin's rate in it or, with no target, its share."""
    assert report.segments
    style = rate_heading(report).style if has_segment_rates(report) else "percent"
    first, *titles = free_names(
        [report.segments.name, *(each.title for each in bins.bins)], [w.ROWS.title]
    )
    table: dict[Heading, Any] = {
        Heading(first): report.segments.labels,
        w.ROWS: [int(each.rows.sum()) for each in bins.by_segment],
    }
    table |= zip((Heading(t, style) for t in titles), segment_figures(report, bins), strict=True)
    return Table(bins.title, table)


def segment_bins_table(report: Report) -> Table:
    """A row for each bin in each segment."""
    assert report.segments
    sets, labels = [each for c in report.columns for each in c.groups], report.segments.labels

    def gathered(take: Callable[[Measures], Array]) -> Array:
        by_bin = (np.transpose([*map(take, each.by_segment)])[each.shown] for each in sets)
        return np.concatenate([each.ravel() for each in by_bin])

    table = {h: np.repeat(np.array(each, object), len(labels)) for h, each in _naming(sets).items()}
    table[Heading("Segment")] = np.resize(np.array(labels, object), len(table[w.COLUMN]))
    table[NUMBER] = table[NUMBER].astype(np.int64)
    return Table("Bins by segment", table | _figures(report, gathered, has_segment_rates(report)))


def has_segment_rates(report: Report) -> bool:
    return bool(report.has_rates and report.segments and report.segments.target)


def segment_figures(report: Report, bins: BinsReport) -> Array:
    """For each bin that is shown, its rate in each segment or, with no target, its share."""
    target = report.target if has_segment_rates(report) else None
    figures = [rates_of(each, target) if target else each.shares for each in bins.by_segment]
    return np.transpose(figures)[bins.shown]


def _naming(sets: Sequence[BinsReport]) -> dict[Heading, Any]:
    pairs = [(own, each) for own in sets for each in own.bins]
    table: dict[Heading, Any] = {w.COLUMN: [own.column for own, _ in pairs]}
    if sets[0].binning.group:
        table[w.GROUP] = [own.group for own, _ in pairs]
    table[NUMBER] = [own.binning.bins[at].number or at + 1 for own in sets for at in own.shown]
    table[Heading("Range")] = [each.label for _, each in pairs]
    if any(each.name for _, each in pairs):
        table[Heading("Name")] = [each.title for _, each in pairs]
    return table


def _figures(
    report: Report, gathered: Callable[[Callable[[Any], Array]], Array], with_rates: bool
) -> dict[Heading, Any]:
    """Weighted where rows are, with the count of rows beside them."""
    table = {w.ROWS: gathered(lambda each: each.rows)}
    if report.is_weighted:
        table[w.WEIGHT] = gathered(lambda each: each.weights)
    table[w.SHARE] = gathered(lambda each: each.shares)
    if with_rates and report.has_event:
        events = gathered(lambda each: each.events)
        table[w.EVENTS] = events if report.is_weighted else events.astype(np.int64)
    if with_rates and report.has_rates and (target := report.target):
        table[rate_heading(report)] = gathered(lambda each: rates_of(each, target))
    return table
