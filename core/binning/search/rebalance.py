"""Near-equal bins for a column in which many rows share a value."""

import heapq
from itertools import pairwise

import numpy as np

from ...columns.numbers import Array
from ...kernels.least_cost import improve_cuts, strictly_rising
from ..sample import RankedSample

_LEAST_PROBES = 2048
_REACH = 24


def rebalanced_ranks(sample: RankedSample, bins: int) -> Array:
    """The ranks to cut at for min(bins, distinct values) bins, none of them empty.

    It asks the sample only about chosen ranks, so its work depends on the bins and not the rows.
    """
    steps, tied = _explore(sample, max(_LEAST_PROBES, 8 * bins))
    if len(steps) - 1 <= bins:
        return steps[1:-1]
    walls = _walls_around_heavy_values(sample, steps, tied, bins)
    at_walls = sample.weight_below(walls)
    shares = _share_out(np.diff(at_walls), np.diff(steps.searchsorted(walls)), bins)
    ideals = [
        sample.ranks_holding(
            np.array([low + (high - low) * part // share for part in range(1, share)], np.int64)
        )
        for (low, high), share in zip(pairwise(at_walls.tolist()), shares, strict=True)
    ]
    steps = np.union1d(steps, np.concatenate(sample.tie_spans(np.concatenate(ideals))))
    wall_places = steps.searchsorted(walls)
    inner = [
        strictly_rising(steps.searchsorted(ideal), start, stop)
        for ideal, (start, stop) in zip(ideals, pairwise(wall_places), strict=True)
    ]
    cuts = np.sort(np.concatenate([wall_places[1:-1], *inner]))
    next_wall = np.append(walls, walls[-1])[walls.searchsorted(steps, "right")]
    below = sample.weight_below(steps)

    def unevenness(starts: Array, stops: Array) -> Array:
        excess = (below[stops] - below[starts]).astype(np.float64) ** 2
        return np.where(steps[stops] > next_wall[starts], np.inf, excess)

    return np.asarray(steps[improve_cuts(cuts, len(steps) - 1, unevenness, _REACH)])


def _explore(sample: RankedSample, probes: int) -> tuple[Array, Array]:
    """Ranks where the value changes (all of them, or plenty), and which pieces are one value."""
    steps, starts = np.array([0, sample.size]), np.empty(0, np.intp)
    while True:
        tied = np.isin(steps[:-1], starts)
        unseen = np.cumsum(np.where(tied, 0, np.diff(steps)))
        if not unseen[-1] or len(starts) >= probes // 2:
            return steps, tied
        picks = np.unique(np.arange(probes) * unseen[-1] // probes)
        pieces = unseen.searchsorted(picks, "right")
        # Probes at even weights cannot miss a heavy value, however few its rows.
        even = sample.ranks_holding(np.arange(probes) * (sample.weight // probes))
        ranks = steps[pieces + 1] - (unseen[pieces] - picks)
        found, stops = sample.tie_spans(np.append(ranks, even) if sample.is_weighted else ranks)
        starts = np.union1d(starts, found)
        steps = np.union1d(steps, np.concatenate([found, stops]))


def _walls_around_heavy_values(sample: RankedSample, steps: Array, tied: Array, bins: int) -> Array:
    """A value that fills a bin's share gets its own bin, heaviest first, while bins allow."""
    counts = np.diff(sample.weight_below(steps))
    heavy = np.flatnonzero(tied & (counts >= -(-sample.weight // bins) - sample.weight_slack))
    walls = {0, sample.size}
    for piece in heavy[np.argsort(-counts[heavy], kind="stable")]:
        sides = {int(steps[piece]), int(steps[piece + 1])}
        if len(walls) + len(sides - walls) - 1 <= bins:
            walls |= sides
    return np.array(sorted(walls))


def _share_out(sizes: Array, capacities: Array, bins: int) -> list[int]:
    """How many bins each stretch gets: one by one, to where it evens things out most."""
    shares = [1] * len(sizes)
    queue = [(-(float(size) ** 2) / 2, at) for at, size in enumerate(sizes) if capacities[at] > 1]
    heapq.heapify(queue)
    for _ in range(bins - len(sizes)):
        _, at = heapq.heappop(queue)
        shares[at] += 1
        if shares[at] < capacities[at]:
            heapq.heappush(queue, (-(float(sizes[at]) ** 2) / shares[at] / (shares[at] + 1), at))
    return shares
