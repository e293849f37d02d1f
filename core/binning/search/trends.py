"""The cuts with the highest information value among those whose event rate keeps to a shape."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np

from ...base.progress import checkpoint
from ...columns.numbers import Array
from ..sample import Sample
from .class_splits import GiniSplitter

RISES, FALLS = 1, -1
Shape: TypeAlias = tuple[int, ...]
"""The directions that the rate takes in turn. Any of them may last for no bins at all."""

_CANDIDATES = 120
_TREE_LEAVES = 20
_MOST_ROUNDS = 6
# Finer cuts add a few percent at most, so a shape this far behind cannot win.
_HOPELESS = 0.6
# Rates, and information values, that are closer than this differ only by rounding.
_ROUNDING = 2.0**-42


class _Found(NamedTuple):
    worth: float
    ranks: Array


def best_cuts(sample: Sample, shapes: Sequence[Shape], least_weight: int, most_bins: int) -> Array:
    """Exact among some candidate cuts, then again among finer ones near the winners."""
    search = _Search(sample, least_weight, most_bins)
    if sample.distinct <= 2 * _CANDIDATES:
        found = [search.solve(sample.steps.astype(np.intp), shape) for shape in shapes]
    else:
        candidates = search.first_candidates()
        rough = {shape: search.solve(candidates, shape) for shape in shapes}
        least = _HOPELESS * max(each.worth for each in rough.values())
        found = [search.refine(each, shape) for shape, each in rough.items() if each.worth >= least]
    return max(found, key=lambda each: each.worth).ranks


class _Search:
    def __init__(self, sample: Sample, least_weight: int, most_bins: int) -> None:
        assert sample.target and sample.target.event is not None
        self.sample, self.event = sample, sample.target.classes.index(sample.target.event)
        self.least = least_weight
        self.most_bins = max(1, min(most_bins, sample.weight // least_weight, _CANDIDATES))

    def first_candidates(self) -> Array:
        sample = self.sample
        # A tree finds the sharp changes that an even grid steps over.
        leaf = max(1, sample.weight // _TREE_LEAVES)
        is_same = abs(leaf - self.least) <= 2 * sample.weight_slack
        sharp = [
            rank
            for least in ([self.least] if is_same else [self.least, leaf])
            for rank in GiniSplitter(sample).grow(_TREE_LEAVES, least_weight=least)
        ]
        even = np.arange(_CANDIDATES) * (sample.weight / _CANDIDATES)
        return np.union1d(
            self._candidates(even, np.array([0, sample.weight])), np.array(sharp, np.intp)
        )

    def refine(self, found: _Found, shape: Shape) -> _Found:
        sample = self.sample
        spacing = sample.weight / _CANDIDATES
        for _ in range(_MOST_ROUNDS):
            if not len(found.ranks) or spacing < sample.row_weight:
                break
            reach = max(2, min(16, _CANDIDATES // (3 * len(found.ranks))))
            spacing *= 1.5 / (reach + 1)
            ends = sample.weight_below(np.array([0, *found.ranks, sample.size]))
            around = (ends[1:-1, None] + np.arange(-reach, reach + 1) * spacing).ravel()
            found = self.solve(np.union1d(self._candidates(around, ends), found.ranks), shape)
        return found

    def solve(self, ranks: Array, shape: Shape) -> _Found:
        """A dynamic programme that adds one bin at a time."""
        checkpoint()
        worth, rates = self._pieces(ranks)
        followers = [_Followers(direction * rates) for direction in shape]
        # best[k][leg][i, j]: the most that k + 1 bins can be worth if the last runs from i to j,
        # and the rate has taken no direction of the shape past that leg.
        first = np.where(np.arange(len(ranks))[:, None] == 0, worth, -np.inf)
        best = [np.array([first] * len(shape))]
        while len(best) < self.most_bins and best[-1].max() > -np.inf:
            legs = [each.best_before(leg) for each, leg in zip(followers, best[-1], strict=True)]
            best.append(np.array([*accumulate(legs, np.maximum)]) + worth)
        stop, leg, cuts = len(ranks) - 1, len(shape) - 1, []
        finals = np.array([each[leg, :, stop] for each in best])
        earlier, start = divmod(int(finals.argmax()), len(ranks))
        for before in reversed(best[:earlier]):
            cuts.append(ranks[start])
            steps = np.outer(shape[: leg + 1], rates[start, stop] - rates[start])
            options = np.where(steps > _ROUNDING, before[: leg + 1, :, start], -np.inf)
            (leg, start), stop = divmod(int(options.argmax()), len(ranks)), start
        return _Found(float(finals.max()), np.array(cuts[::-1], np.intp))

    def _candidates(self, wished: Array, ends: Array) -> Array:
        """The possible cuts on either side of each wished running weight, and of those that make
        the smallest bins allowed next to these ends."""
        sample = self.sample
        tight = np.concatenate([ends + self.least, ends - self.least]).clip(0, sample.weight - 1)
        weights = np.append(wished.clip(0, sample.weight).astype(np.int64), tight)
        ranks = sample.ranks_holding(weights.clip(max=sample.weight - 1))
        starts, stops = sample.tie_spans(ranks)
        is_inside = sample.weight_below(starts) < weights
        return np.unique(np.concatenate([[0, sample.size], starts, stops[is_inside]]))

    def _pieces(self, ranks: Array) -> tuple[Array, Array]:
        """For the bin between each two ranks: its information value, and its event rate."""
        below = self.sample.classes.below(ranks)
        events, others = (each - each[:, None] for each in below.T[[self.event, 1 - self.event]])
        all_events, all_others = self.sample.all_classes[[self.event, 1 - self.event]]
        with np.errstate(divide="ignore", invalid="ignore"):
            event_share, other_share = events / all_events, others / all_others
            worth = (other_share - event_share) * np.log(other_share / event_share)
            rates = np.nan_to_num(events / (events + others))
        allowed = (events + others >= self.least) & (events > 0) & (others > 0)
        return np.where(allowed, (worth / _ROUNDING).round() * _ROUNDING, -np.inf), rates


class _Followers:
    """Which bins may follow which, where the rate must rise.

    Row i of the rates holds the bins that end at i, left of the diagonal, and those that start
    there. In order of rate, each that starts there may follow any that has ended before it.
    """

    def __init__(self, rates: Array) -> None:
        count = len(rates)
        order = (rates - _ROUNDING * ~np.tri(count, dtype=bool)).argsort(axis=1)
        rows = np.arange(count)[:, None]
        self._ending, self._starting = order * count + rows, rows * count + order

    def best_before(self, best: Array) -> Array:
        """For each bin, the greatest entry of the bins that it may follow."""
        found = np.empty_like(best)
        found.put(self._starting, np.maximum.accumulate(best.take(self._ending), axis=1))
        return found
