"""Measuring bins. Whatever shows or writes a count, rate or score of a bin gets it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from ..columns.numbers import Array
from ..kernels.totals import bin_counts, bin_means, bin_sums
from .target import Target

# Stands in for a count of zero, whose logarithm would be infinite.
_HALF_A_ROW = 0.5


class Totals(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one bin holds. With no weight column, every row weighs 1."""

    rows: int = 0
    weight: float = 0
    target_rows: int = 0
    """Those that have a target and some weight."""
    target_weight: float = 0
    events: float = 0
    """The weight of those with the outcome of interest."""
    target_mean: float | None = None
    """Where that is not just the event's rate."""
    mean: float | None = None
    """Of its own values, where that was asked for."""
    mean_weight: float = 0


def total_bins(
    places: Array,
    bins: int,
    target: Target | None = None,
    weights: Array | None = None,
    values: Array | None = None,
) -> list[Totals]:
    """`places` has each row's bin, or -1 for none."""

    def count(rows: Array) -> Array:
        # The other rows become -1. Picking these out would take eight bytes for each.
        return bin_counts((places + 1) * rows - 1, bins)

    def weigh(rows: Array) -> Array:
        return count(rows) if weights is None else bin_sums(places, bins, weights * rows)

    rows = bin_counts(places, bins)
    weight = rows if weights is None else bin_sums(places, bins, weights)
    found: dict[str, Array] = {"rows": rows, "weight": weight}
    if target:
        is_complete = (known := target.known).all()
        found["target_weight"] = counted = weight if is_complete else weigh(known)
        found["target_rows"] = counted if weights is None else count(known & (weights > 0))
        if target.event is not None:
            found["events"] = weigh(target.is_event)
        if not target.averages_event and (numbers := target.numbers) is not None:
            found["target_mean"] = bin_means(places, bins, numbers, weights)
    if values is not None:
        found["mean"] = bin_means(places, bins, values, weights)
        found["mean_weight"] = weigh(np.isfinite(values))
    return totals_from(found)


def totals_from(figures: dict[str, Array]) -> list[Totals]:
    """From an array for each field. NaN stands for none."""
    return [
        Totals(**{name: value for name, value in zip(figures, row, strict=True) if value == value})
        for row in zip(*(each.tolist() for each in figures.values()), strict=True)
    ]


def combined(parts: Sequence[Totals]) -> Totals:
    """Of the same bin in several parts of a dataset, or of several bins."""

    def mean(name: str, weight: str) -> float | None:
        pairs = [(getattr(p, name), getattr(p, weight)) for p in parts]
        means, weights = np.array([p for p in pairs if p[0] is not None], float).reshape(-1, 2).T
        (found,) = bin_means(np.zeros(len(means), np.int8), 1, means, weights)
        return None if np.isnan(found) else float(found)

    summed = ("rows", "weight", "target_rows", "target_weight", "events", "mean_weight")
    return Totals(
        **{name: sum(getattr(part, name) for part in parts) for name in summed},
        target_mean=mean("target_mean", "target_weight"),
        mean=mean("mean", "mean_weight"),
    )


@dataclass(frozen=True)
class Measures:
    """The figures of a set of bins that between them hold every row, blanks too.

    Each array has one entry for each bin. A rate or a mean is NaN where no row gives one.
    """

    totals: Sequence[Totals]

    @cached_property
    def rows(self) -> Array:
        return self._each("rows", np.int64)

    @cached_property
    def weights(self) -> Array:
        return self._each("weight")

    @property
    def shares(self) -> Array:
        return _shares(self.weights)

    @cached_property
    def target_weights(self) -> Array:
        return self._each("target_weight")

    @cached_property
    def target_rows(self) -> Array:
        return self._each("target_rows", np.int64)

    @cached_property
    def events(self) -> Array:
        return self._each("events")

    @property
    def non_events(self) -> Array:
        return np.asarray(self.target_weights - self.events).clip(0)

    @property
    def event_rates(self) -> Array:
        return _ratios(self.events, self.target_weights)

    @property
    def target_means(self) -> Array:
        """The event's rate, unless the target has numbers of its own to average."""
        means = self._each("target_mean")
        return self.event_rates if np.isnan(means).all() else means

    @property
    def means(self) -> Array:
        return self._each("mean")

    @cached_property
    def overall(self) -> "Measures":
        """Of all the rows, as one bin."""
        return Measures([combined(self.totals)])

    @cached_property
    def weights_of_evidence(self) -> Array:
        row = self.target_weights.sum() / max(self.target_rows.sum(), 1)
        return _log_ratios(self.non_events, self.events, row, row)

    @property
    def information_parts(self) -> Array:
        difference = _shares(self.non_events) - _shares(self.events)
        return np.asarray(abs(difference * self.weights_of_evidence))

    @property
    def information_value(self) -> float:
        return float(self.information_parts.sum())

    @property
    def separates(self) -> bool:
        """Whether no bin holds both outcomes."""
        return not ((self.events > 0) & (self.non_events > 0)).any()

    def stability_parts(self, later: "Measures") -> Array:
        """Each bin's part of the population stability index, against other rows."""
        rows = (each.weights.sum() / max(each.rows.sum(), 1) for each in (self, later))
        ratios = _log_ratios(self.weights, later.weights, *rows)
        return np.asarray(abs((self.shares - later.shares) * ratios))

    def _each(self, name: str, dtype: Any = np.float64) -> Array:
        return np.array([getattr(each, name) for each in self.totals], dtype)


def information_within(groups: Sequence[Measures]) -> float:
    """The information value of a column, from that of each group that it was binned within."""
    shares = _shares(np.array([each.target_weights.sum() for each in groups]))
    return float(shares @ [each.information_value for each in groups])


def stability_within(groups: Sequence[Measures], later: Sequence[Measures]) -> float:
    """Likewise its population stability index, against other rows."""
    shares = _shares(np.array([each.weights.sum() for each in later]))
    return float(shares @ [a.stability_parts(b).sum() for a, b in zip(groups, later, strict=True)])


@dataclass(frozen=True)
class Variation:
    """How the target varies inside each bin, which takes the rows and not only their totals."""

    places: Array
    groups: Sequence[Measures]
    """Of these same rows. What the groups alone tell of the target is not credited to the bins."""
    target: Target
    weights: Array | None

    @cached_property
    def entropies(self) -> Array:
        """In bits, for each bin of each group."""
        return self._entropies(self.places, self._bins)

    @property
    def information_gain(self) -> float:
        before = _shares(self._wholes.target_weights) @ self._entropies(self._homes, self._wholes)
        return max(float(before - _shares(self._bins.target_weights) @ self.entropies), 0.0)

    @property
    def variation_explained(self) -> float:
        before = self._variance(self._homes, self._wholes)
        return max(1 - self._variance(self.places, self._bins) / before, 0.0) if before else 0.0

    @cached_property
    def _bins(self) -> Measures:
        return Measures([totals for each in self.groups for totals in each.totals])

    @cached_property
    def _wholes(self) -> Measures:
        return Measures([each.overall.totals[0] for each in self.groups])

    @cached_property
    def _homes(self) -> Array:
        """Each row's group."""
        sizes = [len(each.totals) for each in self.groups]
        return np.append(np.arange(len(sizes)).repeat(sizes), -1).take(self.places)

    def _entropies(self, places: Array, measures: Measures) -> Array:
        classes, counted = len(self.target.classes), self.target.known & (places >= 0)
        pairs = places[counted].astype(np.int64) * classes + self.target.codes[counted]
        pair_of, present = pd.factorize(pairs)
        sizes = np.bincount(pair_of, None if self.weights is None else self.weights[counted])
        bins, sizes = present[sizes > 0] // classes, sizes[sizes > 0]
        shares = sizes / np.bincount(bins, sizes)[bins]
        return abs(np.bincount(bins, shares * np.log2(shares), len(measures.totals)))

    def _variance(self, places: Array, measures: Measures) -> float:
        errors = self.target.numbers - np.append(measures.target_means, np.nan).take(places)
        (found,) = bin_means(np.zeros(len(places), np.int8), 1, errors**2, self.weights)
        return float(np.nan_to_num(found))


def entropy(counts: Array) -> float:
    """In bits, of the classes with these counts."""
    shares = counts[counts > 0] / counts.sum()
    return abs(float((shares * np.log2(shares)).sum()))


def _log_ratios(first: Array, second: Array, first_row: float, second_row: float) -> Array:
    """ln(each bin's share of `first` / its share of `second`), always finite.

    A bin that lacks one of the two gets half an average row of each added. One with neither gets 0.
    """
    padding = np.where((first == 0) | (second == 0), _HALF_A_ROW, 0)
    above, below = (
        (counts + padding * (row or 1)) / (counts.sum() or row or 1)
        for counts, row in ((first, first_row), (second, second_row))
    )
    return np.where(first + second > 0, np.log(above / below), 0.0)


def _shares(amounts: Array) -> Array:
    return np.asarray(amounts / (amounts.sum() or 1))


def _ratios(parts: Array, wholes: Array) -> Array:
    return np.asarray(parts / np.where(wholes, wholes, np.nan))
