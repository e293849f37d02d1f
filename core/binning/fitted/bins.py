"""A partition with its bins: the one place that says which bins there are, and in what order."""

import math
from typing import Literal

import msgspec
import numpy as np

from ...base.decimals import Number
from ...columns.numbers import Array
from ...columns.row_groups import GroupKey
from ...kernels.assign import recode
from ...transforms.protocol import require
from ..measures import Measures, Totals
from .partitions import Cells, Partition
from .scale import Scale

BinKind = Literal["regular", "other", "special", "blank"]


class Bin(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    kind: BinKind = "regular"
    label: str
    """What it holds, in words."""
    name: str | None = None
    """The user's own."""
    number: int | None = None
    """Its place among the bins that are written, from 1."""
    value: Number | str | None = None
    """What it is written as. With None, its rows stay blank."""
    part: int | None = None
    """Which of the partition's intervals, groups or periods it is."""
    codes: list[Number] = []
    """The special codes that it holds."""
    blanks: bool = False
    totals: Totals = Totals()
    """Of the rows that it was fitted on."""

    @property
    def title(self) -> str:
        return self.name or self.label

    def is_shown(self, rows: int) -> bool:
        """Holding so many rows, whether it belongs in a table of bins."""
        return bool(rows or (self.number is not None and self.kind != "special"))


class Binning(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    group: GroupKey = ()
    """The rows that it is for, where a column is binned separately within groups."""
    partition: Partition
    bins: list[Bin]
    """In the order shown. Every part, every special code and the blanks are in just one."""
    whole_labels: bool = False
    """Whether its labels state the whole numbers next to the edges."""

    def __post_init__(self) -> None:
        parts = sorted(each.part for each in self.bins if each.part is not None)
        require(parts == list(range(self.partition.parts)), "bins and edges do not match")
        require(sum(each.blanks for each in self.bins) == 1, "the blanks have no one place")
        codes = self.special_codes
        require(len(set(codes)) == len(codes) and all(map(math.isfinite, codes)), "bad codes")

    @property
    def special_codes(self) -> list[Number]:
        return [code for each in self.bins for code in each.codes]

    @property
    def measures(self) -> Measures:
        """Of the rows that it was fitted on."""
        return Measures([each.totals for each in self.bins])

    @property
    def slot_places(self) -> Array:
        """For each of the partition's slots, its place in `bins`."""
        numbered = list(enumerate(self.bins))
        parts = sorted((each.part, place) for place, each in numbered if each.part is not None)
        codes = [place for place, each in numbered for _ in each.codes]
        blanks = [place for place, each in numbered if each.blanks]
        return np.array([*(place for _, place in parts), *codes, *blanks])

    def place(self, cells: Cells, name: str, scale: Scale) -> Array:
        """Each row's place in `bins`."""
        return recode(
            self.partition.slots(cells, self.special_codes, name, scale), self.slot_places
        )
