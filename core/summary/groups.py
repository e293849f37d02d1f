"""The combinations of some columns' values, and which of them a summary lists."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ..base import lazy_polars as pl
from ..base import limits
from ..base.notices import notify
from ..columns.numbers import Array
from ..kernels.chunks import looked_up, map_chunks
from ..kernels.decimal_sums import group_counts
from ..shaping.columns import Grouping

_ALWAYS_NUMBERED_IN_FULL = 10_000


@dataclass(eq=False)
class Division:
    """The rows in numbered groups. It remembers what several figures have in common."""

    codes: Array
    size: int
    sums: dict[str, tuple[Array, float]] = field(default_factory=dict)
    """By column, as `group_sums` gives them."""

    @cached_property
    def counts(self) -> Array:
        return group_counts(self.codes, self.size)


@dataclass(frozen=True)
class Groups:
    rows: Division
    """Its last group has no rows, and stands for each listed combination that has none."""
    listed: Array
    """The groups to show, in order."""
    members: Array
    """For each of those, its code in each grouping."""

    def places(self) -> Array:
        """Each row's place among the listed groups."""
        count = len(self.listed)
        if np.array_equal(self.listed, np.arange(count)):
            return self.rows.codes
        places = np.zeros(self.rows.size, np.int32)
        places[self.listed] = np.arange(count)
        return looked_up(places, self.rows.codes)


def find_groups(groupings: Sequence[Grouping], rows: int) -> Groups:
    codes: Array = np.zeros(rows, np.int8)
    members = np.zeros((1, 0), np.intp)
    for each in groupings:
        codes = paired(codes, each.codes, each.size) if members.size else each.codes
        pairs = len(members) * each.size
        if pairs <= max(_ALWAYS_NUMBERED_IN_FULL, each.size, rows // 4):
            used: Array = np.arange(pairs)
        else:
            codes, used = pd.factorize(codes, sort=True)
        members = np.column_stack([members[used // each.size], used % each.size])
    division = Division(codes, len(members) + 1)
    listed = np.flatnonzero(division.counts) if groupings else np.zeros(1, np.intp)
    groups = Groups(division, listed, members[listed])
    return _with_empty_bins(groups, groupings) if any(e.is_bins for e in groupings) else groups


def paired(first: Array, second: Array, second_size: int) -> Array:
    codes = np.empty(len(first), np.intp)

    def pair(rows: slice) -> None:
        np.multiply(first[rows], second_size, out=codes[rows], dtype=np.intp)
        codes[rows] += second[rows]

    map_chunks(pair, len(codes))
    return codes


def _with_empty_bins(groups: Groups, groupings: Sequence[Grouping]) -> Groups:
    """Every bin is listed under each combination of the other columns that has rows."""
    keys = [str(at) for at in range(len(groupings))]
    found = pl.DataFrame(dict(zip(keys, groups.members.T, strict=True)))
    bins = {key: len(e.values) for key, e in zip(keys, groupings, strict=True) if e.is_bins}
    wanted = found.drop(*bins).unique() if len(bins) < len(keys) else None
    if math.prod(bins.values()) * (1 if wanted is None else len(wanted)) > limits.EMPTY_GROUPS:
        notify("There are so many combinations of bins that the empty ones were left out.", "by")
        return groups
    for key, count in bins.items():
        every = pl.DataFrame({key: np.arange(count)})
        wanted = every if wanted is None else wanted.join(every, how="cross")
    assert wanted is not None
    found = found.with_columns(group=groups.listed)
    whole = found.join(wanted, keys, "full", coalesce=True).sort(keys)
    listed = whole["group"].fill_null(groups.rows.size - 1).to_numpy()
    return Groups(groups.rows, listed, whole.select(keys).to_numpy())
