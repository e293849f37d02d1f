"""The tables of a scorecard, and of how it performs."""

from typing import Any

import numpy as np

from ..scorecard.card import Scorecard
from . import wording as w
from .measures import Report
from .scores import ScoreReport
from .wording import Heading, Table

GINI = Heading(
    "Gini", "ratio", "How well the scores rank: 0 is no better than chance, and 1 is perfect."
)
KS = Heading(
    "KS",
    "ratio",
    "The widest gap, at any cut-off, between the shares of events and of non-events refused.",
)
COEFFICIENT = Heading(
    "Coefficient",
    "ratio",
    "Of the column's weight of evidence, in the log odds of the event. Near -1 it counts in full; "
    "near 0, other columns already tell the same.",
)
PREDICTED = Heading("Predicted rate", "percent", "The average probability of the rows' scores.")
CAUGHT = Heading("Events so far", "percent", "The share of all events in this band or a lower one.")


def points_table(card: Scorecard) -> Table:
    frame = card.details()
    known = {each.title: each for each in (w.POINTS, w.ROWS, w.EVIDENCE)}
    return Table("Points", {known.get(t, Heading(t)): frame[t] for t in frame.columns})


def terms_table(card: Scorecard) -> Table:
    """Every column that was binned: those with points, then those left out."""
    points, gaps = [each.points[:-1] for each in card.columns], [np.nan] * len(card.left_out)
    return Table(
        "Scorecard columns",
        {
            w.COLUMN: [each.name for each in card.fitted] + [each.name for each in card.left_out],
            w.INFORMATION_VALUE: [each.information_value for each in card.columns]
            + [each.information_value for each in card.left_out],
            COEFFICIENT: [each.coefficient for each in card.columns] + gaps,
            Heading("Range of points"): [
                *(f"{each.min():,} to {each.max():,}" for each in points),
                *(f"Left out. {each.reason}" for each in card.left_out),
            ],
        },
    )


def performance_table(report: Report, scores: ScoreReport) -> Table:
    table: dict[Heading, Any] = {
        w.DATASET: [each.title for each in report.datasets],
        w.ROWS: [each.rows for each in report.datasets],
    }
    if report.has_event:
        table[GINI] = [each.gini for each in scores.performances]
        table[KS] = [each.ks for each in scores.performances]
        table[w.EVENT_RATE] = [each.overall.event_rates[0] for each in scores.bands]
    table[PREDICTED] = [each.overall.means[0] for each in scores.bands]
    if scores.bands[1:]:
        table[w.STABILITY] = [np.nan, scores.stability(scores.bands[1])]
    return Table("Performance", table)


def cut_off_table(report: Report, scores: ScoreReport) -> Table:
    accepted = [each.accepted(scores.cut_off) for each in scores.performances]
    table: dict[Heading, Any] = {
        w.DATASET: [each.title for each in report.datasets],
        Heading("Cut-off", "count"): [scores.cut_off] * len(accepted),
        Heading("Share accepted", "percent"): [each.share for each in accepted],
    }
    if report.has_event:
        table[Heading("Event rate if accepted", "percent")] = [each.event_rate for each in accepted]
        refused = [each.refused_event_rate for each in accepted]
        table[Heading("Event rate if refused", "percent")] = refused
    return Table("Cut-off", table)


def gains_table(report: Report, scores: ScoreReport) -> Table:
    """The lowest band first. The first dataset's scores set the bands for both."""
    parts = []
    for dataset, bands in zip(report.datasets, scores.bands, strict=True):
        part: dict[Heading, Any] = {
            w.DATASET: [dataset.title] * len(bands.rows),
            Heading("Score"): scores.band_labels,
            w.ROWS: bands.rows,
        }
        part |= {w.WEIGHT: bands.weights} if report.is_weighted else {}
        part |= {w.SHARE: bands.shares, Heading("Share so far", "percent"): bands.shares.cumsum()}
        part[PREDICTED] = bands.means
        if report.has_event:
            part[w.EVENT_RATE] = bands.event_rates
            part[CAUGHT] = bands.events.cumsum() / (bands.events.sum() or np.nan)
        parts.append(part)
    return Table("Gains", {h: np.concatenate([each[h] for each in parts]) for h in parts[0]})
