"""The three ways to divide a column into parts. Each gives every row a slot.

Slots count from 0: the partition's own parts, then each special code, then blanks.
"""

import math
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

import msgspec
import numpy as np

from ...base.decimals import Number, written
from ...base.notices import notify_count
from ...base.words import folded, quoted
from ...columns.classes import Classes
from ...columns.matching import matched
from ...columns.numbers import Array, NumberColumn
from ...columns.periods import Period, period_labels, period_numbers
from ...kernels.assign import assign, code_type
from ...kernels.thresholds import Closed
from ...transforms.protocol import require
from .scale import Scale

Cells: TypeAlias = NumberColumn | Classes

OTHER_LABEL = "Other"


class _Partition(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    tag_field="kind",
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    @property
    def parts(self) -> int:
        raise NotImplementedError

    def slots(self, cells: Cells, codes: Sequence[Number], name: str, scale: Scale) -> Array:
        """With a notice of whatever fitting did not foresee."""
        raise NotImplementedError


class Intervals(_Partition, frozen=True, kw_only=True, tag="intervals"):
    edges: list[Number]
    closed: Closed
    fitted_range: tuple[Number, Number] | None = None

    def __post_init__(self) -> None:
        numbers = [*self.edges, *(self.fitted_range or ())]
        require(all(map(math.isfinite, numbers)), "a number is not finite")
        require(all(low <= high for low, high in pairwise(self.edges)), "edges are out of order")

    @property
    def parts(self) -> int:
        return len(self.edges) + 1

    def slots(self, cells: Cells, codes: Sequence[Number], name: str, scale: Scale) -> Array:
        assert isinstance(cells, NumberColumn)
        assigned = assign(cells, self.edges, self.closed, codes, self.fitted_range)
        self.notify_outside(assigned.outside, name, scale)
        return assigned.slots

    def notify_outside(self, count: int, name: str, scale: Scale) -> None:
        if self.fitted_range and count:
            low, high = map(scale.shown, self.fitted_range)
            after = f" of {quoted(name)} lay outside the fitted range, {low} to {high}."
            notify_count(count, "value", after=f"{after} The end bins are open-ended.")

    def parts_of(self, values: Iterable[Number]) -> list[int]:
        return [
            (bisect_left if self.closed == "right" else bisect_right)(self.edges, v) for v in values
        ]

    def whole_edges(self) -> list[int]:
        """Those that divide whole numbers just as the edges do."""
        return list(map(math.floor if self.closed == "right" else math.ceil, self.edges))


class CategoryGroups(_Partition, frozen=True, kw_only=True, tag="categories"):
    groups: list[list[str]]
    other: int
    """The part that takes every category that is not listed."""
    seen_others: str | None = ""
    """A checksum of each unlisted category that fitting saw. None where they may be identifiers,
    which must not travel with a transform: a short one can be worked out from its checksum."""

    def __post_init__(self) -> None:
        require(0 <= self.other < len(self.groups), "no group takes the other categories")

    @property
    def parts(self) -> int:
        return len(self.groups)

    @property
    def listed(self) -> list[str]:
        return [name for group in self.groups for name in group]

    def slots(self, cells: Cells, codes: Sequence[Number], name: str, scale: Scale) -> Array:
        assert isinstance(cells, Classes)
        slot_of = {folded(each): part for part, group in enumerate(self.groups) for each in group}
        slot_of |= {written(code): self.parts + place for place, code in enumerate(codes)}
        known, seen = [*self.listed, *map(written, codes)], set((self.seen_others or "").split())
        keys = matched(cells.names, known, scale.matching, scale.day_first, name)
        unseen = [c for c, key in enumerate(keys) if key not in slot_of and _sum(key) not in seen]
        if unseen:
            names = (cells.names[code] for code in unseen)
            rare = "rare or " * (self.seen_others is None)
            before = f"{quoted(name)} has categories that were {rare}not seen in fitting, in "
            notify_count(int(np.isin(cells.codes, unseen).sum()), "row", before, names=names)
        blanks = self.parts + len(codes)
        table = [*(slot_of.get(key, self.other) for key in keys), blanks]
        return np.array(table, code_type(blanks + 1)).take(cells.codes)


class Periods(_Partition, frozen=True, kw_only=True, tag="periods"):
    period: Period
    year_starts: int
    numbers: list[int] = []
    """Of the periods that have a part each, rising. One more part takes any other."""

    def __post_init__(self) -> None:
        require(1 <= self.year_starts <= 12, "the year starts in no month")
        require(all(low < high for low, high in pairwise(self.numbers)), "periods are out of order")

    @property
    def parts(self) -> int:
        return len(self.numbers) + 1

    @property
    def labels(self) -> list[str]:
        return period_labels(self.numbers, self.period, self.year_starts)

    def held_by(self, column: NumberColumn, codes: Sequence[Number]) -> list[int]:
        """The numbers of the periods that these days are in."""
        days, places = _every_day(column)
        is_held = np.zeros(len(days) + 1, bool)
        is_held[places] = True
        held = np.setdiff1d(days[is_held[:-1]], np.array(codes, np.int64))
        return list(np.unique(self._numbers_of(held)).tolist())

    def slots(self, cells: Cells, codes: Sequence[Number], name: str, scale: Scale) -> Array:
        assert isinstance(cells, NumberColumn)
        days, places = _every_day(cells)
        periods = self._numbers_of(days)
        table = np.searchsorted(self.numbers, periods)
        table[~np.isin(periods, self.numbers)] = len(self.numbers)
        for place, code in enumerate(codes):
            table[days == code] = self.parts + place
        blanks = self.parts + len(codes)
        return np.append(table, blanks).astype(code_type(blanks + 1)).take(places)

    def _numbers_of(self, days: Array) -> Array:
        return period_numbers(days.astype("M8[D]"), self.period, self.year_starts)


Partition: TypeAlias = Intervals | CategoryGroups | Periods


def _every_day(column: NumberColumn) -> tuple[Array, Array]:
    """Every day from the first to the last, and each row's place among them: -1 for a blank."""
    known = column.values if column.blanks is None else column.values[~column.blanks]
    first, last = (int(known.min()), int(known.max())) if len(known) else (0, -1)
    places = column.values - first
    if column.blanks is not None:
        places[column.blanks] = -1
    return np.arange(first, last + 1), places


def checksums(categories: Iterable[str]) -> str:
    return " ".join(sorted(_sum(folded(each)) for each in categories))


def _sum(key: str) -> str:
    return f"{zlib.crc32(key.encode(errors='replace')):x}"
