"""A scorecard's own figures, in each dataset and each segment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..binning.measures import Measures, stability_within, total_bins
from ..columns.numbers import Array
from ..scorecard.card import Scorecard
from ..scorecard.performance import Performance, band_labels
from .rows import ReportedRows
from .segments import Segments

_BANDS = 10


@dataclass(frozen=True)
class ScoreReport:
    card: Scorecard
    performances: list[Performance]
    """One for each dataset."""
    band_labels: list[str]
    bands: list[Measures]
    """For each dataset. Their `means` are the rates that the scores predict."""
    bands_by_segment: Sequence[Measures]
    cut_off: int

    def stability(self, later: Measures) -> float:
        return stability_within(self.bands[:1], [later])


def measure_scores(
    card: Scorecard,
    datasets: Sequence[ReportedRows],
    scores: Sequence[Array],
    segments: Segments | None,
    cut_off: int | None,
) -> ScoreReport:
    targets = [r.target if r.target and r.target.event is not None else None for r in datasets]
    performances = list(map(Performance.of, scores, targets, (each.weights for each in datasets)))
    starts = performances[0].band_starts(_BANDS)
    places = [np.searchsorted(starts, each, "right") for each in scores]
    bands = []
    for rows, target, own_scores, own in zip(datasets, targets, scores, places, strict=True):
        predicted = card.scaling.probabilities(own_scores)
        if target:  # Predicted and actual rates must be of the same rows.
            predicted[~target.known] = np.nan
        bands.append(Measures(total_bins(own, len(starts) + 1, target, rows.weights, predicted)))
    cut_off = card.cut_off if cut_off is None else cut_off
    return ScoreReport(
        card,
        performances,
        band_labels(starts),
        bands,
        segments.measure(places, [len(starts) + 1])[0] if segments else (),
        performances[0].usual_cut_off if cut_off is None else cut_off,
    )
