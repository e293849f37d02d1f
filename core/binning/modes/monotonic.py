from typing import Annotated, Literal

import numpy as np

from ...base.decimals import Number
from ...base.progress import checkpoint
from ...columns.numbers import Array
from ...settings.parameters import About, Kind
from ..mode import MinBinShare, Mode, MostBins
from ..sample import Sample
from ..search.class_splits import GiniSplitter
from ..search.splits import rows_in_share
from ..target import Target

_CANDIDATES = 120
_TREE_LEAVES = 20
_MOST_ROUNDS = 6


class Monotonic(Mode, frozen=True):
    """The bins with the highest information value whose event rate only rises or only falls, as
    a credit scorecard needs. The target must have two classes."""

    key = "monotonic"
    label = "Monotonic (scorecard)"
    menu_order = 8
    supervised = True

    n_bins: MostBins = 10
    min_bin_share: MinBinShare = 0.05
    trend: Annotated[
        Literal["auto", "ascending", "descending"],
        About(
            Kind.CHOICE,
            "Event rate",
            "Which way the event rate must go from the first bin to the last.",
            choices={"auto": "Whichever is better", "ascending": "Rises", "descending": "Falls"},
        ),
    ] = "auto"

    def check_target(self, target: Target) -> None:
        target.require_two_classes("Monotonic binning", "The Decision Tree mode suits any target.")

    def find_edges(self, sample: Sample) -> list[Number]:
        least_rows = rows_in_share(self.min_bin_share, sample.size)
        search = _Search(sample, least_rows, self.n_bins)
        # A tree finds the sharp changes that an even grid steps over.
        leaves = {least_rows, rows_in_share(1 / _TREE_LEAVES, sample.size)}
        sharp = [
            rank
            for rows in leaves
            for rank in GiniSplitter(sample).grow(_TREE_LEAVES, least_rows=rows)
        ]
        sharp += [least_rows, sample.size - least_rows]
        signs = {"auto": (1, -1), "ascending": (1,), "descending": (-1,)}[self.trend]
        _, ranks = max((search.best(sign, sharp) for sign in signs), key=lambda found: found[0])
        return sample.cuts_before(ranks)


class _Search:
    """Exact among some candidate cuts, then again among finer ones near the winners."""

    def __init__(self, sample: Sample, least_rows: int, most_bins: int) -> None:
        assert sample.target and sample.target.event is not None
        self.sample, self.event = sample, sample.target.classes.index(sample.target.event)
        self.size, self.least_rows = sample.size, least_rows
        self.most_bins = min(most_bins, self.size // least_rows, _CANDIDATES)

    def best(self, sign: int, sharp: list[int]) -> tuple[float, Array]:
        if self.sample.distinct <= 2 * _CANDIDATES:
            return self._solve(self.sample.steps.astype(np.intp), sign)
        spacing = self.size / _CANDIDATES
        grid = np.concatenate([np.arange(_CANDIDATES) * spacing, sharp])
        value, ranks = self._solve(self._candidates(grid), sign)
        for _ in range(_MOST_ROUNDS):
            if not len(ranks) or spacing < 1:
                break
            reach = max(2, min(16, _CANDIDATES // (3 * len(ranks))))
            spacing *= 1.5 / (reach + 1)
            around = (ranks[:, None] + np.arange(-reach, reach + 1) * spacing).ravel()
            ends = np.concatenate([[0], ranks, [self.size]])
            tight = np.concatenate([ends + self.least_rows, ends - self.least_rows])
            value, ranks = self._solve(self._candidates(np.concatenate([around, tight])), sign)
        return value, ranks

    def _candidates(self, wished: Array) -> Array:
        """The possible cuts on either side of each wished rank, and the two ends."""
        ranks = wished.clip(0, self.size - 1).astype(np.intp)
        starts, stops = self.sample.tie_spans(ranks)
        return np.unique(np.concatenate([[0, self.size], starts, stops[starts < ranks]]))

    def _solve(self, ranks: Array, sign: int) -> tuple[float, Array]:
        checkpoint()
        worth, rates = self._pieces(ranks, sign)
        count = len(ranks)
        # best[i, j, k]: the most that k + 1 bins can be worth if the last runs from i to j.
        best = np.full((count, count, self.most_bins), -np.inf)
        best[0, :, 0] = worth[0]
        for middle in range(1, count - 1):
            order = rates[:middle, middle].argsort()
            so_far = np.maximum.accumulate(best[order, middle, :-1])
            lower = rates[order, middle].searchsorted(rates[middle, middle + 1 :])
            gained = np.where(lower > 0, worth[middle, middle + 1 :], -np.inf)
            best[middle, middle + 1 :, 1:] = so_far[lower - 1] + gained[:, None]
        stop = count - 1
        start, earlier = divmod(int(best[:, stop].argmax()), self.most_bins)
        value, cuts = float(best[start, stop, earlier]), []
        for bins_before in reversed(range(earlier)):
            cuts.append(ranks[start])
            allowed = rates[:start, start] < rates[start, stop]
            options = np.where(allowed, best[:start, start, bins_before], -np.inf)
            start, stop = int(options.argmax()), start
        return value, np.array(cuts[::-1], np.intp)

    def _pieces(self, ranks: Array, sign: int) -> tuple[Array, Array]:
        """For the bin between each two ranks: its information value, and its signed event rate."""
        rows = ranks - ranks[:, None]
        below = self.sample.classes.below(ranks)[:, self.event]
        events = below - below[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            event_share = events / below[-1]
            other_share = (rows - events) / (self.size - below[-1])
            worth = (other_share - event_share) * np.log(other_share / event_share)
            allowed = (rows >= self.least_rows) & (events > 0) & (events < rows)
            return np.where(allowed, worth, -np.inf), sign * events / rows
