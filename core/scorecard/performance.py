"""How well scores rank rows: Gini, KS, bands of scores, and what a cut-off accepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from ..binning.measures import Measures, total_bins
from ..binning.target import Target
from ..columns.numbers import Array


@dataclass(frozen=True)
class Accepted:
    """Of the rows that score the cut-off or more. A rate is NaN where no row gives one."""

    share: float
    event_rate: float
    refused_event_rate: float


@dataclass(frozen=True)
class Performance:
    scores: Array
    """Each that occurs, rising."""
    measures: Measures
    """With a bin for each of them."""

    @classmethod
    def of(cls, scores: Array, target: Target | None, weights: Array | None) -> Self:
        places, distinct = pd.factorize(scores, sort=True)
        return cls(distinct, Measures(total_bins(places, len(distinct), target, weights)))

    @property
    def has_both_classes(self) -> bool:
        return bool(self.measures.events.any() and self.measures.non_events.any())

    @property
    def roc(self) -> tuple[Array, Array]:
        """The shares of the non-events and of the events refused, as the cut-off rises."""
        others, events = (
            np.append(0, each.cumsum() / (each.sum() or np.nan))
            for each in (self.measures.non_events, self.measures.events)
        )
        return others, events

    @property
    def gini(self) -> float:
        others, events = self.roc
        return float(2 * np.trapezoid(events, others) - 1)

    @property
    def ks(self) -> float:
        return float(abs(np.subtract(*self.roc)).max())

    @property
    def usual_cut_off(self) -> int:
        """Where the classes are furthest apart or, with none, the middle score."""
        if not self.has_both_classes:
            return int(self.scores[self.measures.shares.cumsum().searchsorted(0.5)])
        return int(self.scores[abs(np.subtract(*self.roc))[:-1].argmax()])

    def accepted(self, cut_off: float) -> Accepted:
        measures, is_accepted = self.measures, self.scores >= cut_off
        accepted, refused = (
            float(measures.events[side].sum() / (measures.target_weights[side].sum() or np.nan))
            for side in (is_accepted, ~is_accepted)
        )
        return Accepted(float(measures.shares[is_accepted].sum()), accepted, refused)

    def band_starts(self, bands: int) -> list[int]:
        """The least score of each band but the first. Bands are as equal as ties allow."""
        below = self.measures.shares.cumsum() - self.measures.shares
        places = {int(abs(below - nth / bands).argmin()) for nth in range(1, bands)}
        return [int(self.scores[place]) for place in sorted(places - {0})]


def band_labels(starts: Sequence[int]) -> list[str]:
    if not starts:
        return ["any score"]
    between = [f"{low} to {high - 1}" for low, high in pairwise(starts)]
    return [f"under {starts[0]}", *between, f"{starts[-1]} or more"]
