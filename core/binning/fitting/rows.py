"""One column's rows, or one group's, as fitting needs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import msgspec
import numpy as np

from ...base.decimals import Number
from ...base.notices import collect_notices
from ...columns.numbers import Array, NumberColumn
from ...kernels.thresholds import Closed
from ..fitted.bins import Binning
from ..fitted.partitions import Cells, Intervals
from ..fitted.scale import Scale
from ..measures import Totals, total_bins, totals_from
from ..sample import NO_SHARES, RankedSample
from ..target import Target
from .memory_sample import MemorySample


class Rows(Protocol):
    """All that cutting at edges asks of them, wherever they are held."""

    @property
    def name(self) -> str: ...

    @property
    def scale(self) -> Scale: ...

    @property
    def is_sparse(self) -> bool: ...

    def sample(
        self, closed: Closed, codes: Sequence[Number], shares: Array = NO_SHARES
    ) -> RankedSample:
        """Whether or not they have a target."""

    def total(self, binning: Binning, with_means: bool) -> tuple[list[Totals], Array | None]:
        """Each bin's totals and, if the rows are at hand, their places."""


@dataclass(frozen=True)
class MemoryRows:
    name: str
    scale: Scale
    cells: Cells
    target: Target | None = None
    weights: Array | None = None
    is_sparse: bool = False
    _samples: dict[tuple[object, object], MemorySample] = field(default_factory=dict, init=False)
    """Kept, so that trying other settings on the same rows does not sort them again."""

    def take(self, rows: Array) -> "MemoryRows":
        return replace(
            self,
            cells=self.cells.take(rows),
            target=self.target and self.target.take(rows),
            weights=None if self.weights is None else self.weights.take(rows),
            is_sparse=False,
        )

    def sample(
        self, closed: Closed, codes: Sequence[Number], shares: Array = NO_SHARES
    ) -> MemorySample:
        is_complete = self.target is not None and self.target.is_complete
        return self._sample(closed, codes, self.target if is_complete else None, shares)

    def labelled(self, closed: Closed, codes: Sequence[Number]) -> MemorySample:
        """Only the rows that have a target."""
        return self._sample(closed, codes, self.target, NO_SHARES)

    def total(self, binning: Binning, with_means: bool) -> tuple[list[Totals], Array]:
        # These are the very rows that were fitted, so none is unforeseen or needs looking for.
        if isinstance(binning.partition, Intervals):
            unranged = msgspec.structs.replace(binning.partition, fitted_range=None)
            binning = msgspec.structs.replace(binning, partition=unranged)
        with collect_notices():
            places = binning.place(self.cells, self.name, self.scale)
        if not (self.target or with_means) and (rows := self._known_rows(binning)) is not None:
            return totals_from({"rows": rows, "weight": rows}), places
        values = None
        if with_means and isinstance(self.cells, NumberColumn):
            # A code that is merged into a bin is still not an amount.
            values = self.cells.floats()
            values = np.where(np.isin(values, binning.special_codes), np.nan, values)
        return total_bins(places, len(binning.bins), self.target, self.weights, values), places

    def _known_rows(self, binning: Binning) -> Array | None:
        """Each bin's rows, where the sample holds them all and can tell without counting."""
        partition, sample = binning.partition, next(iter(self._samples.values()), None)
        if not (
            sample and isinstance(partition, Intervals) and isinstance(self.cells, NumberColumn)
        ):
            return None
        is_whole = sample.size == len(self.cells.values) and not sample.is_weighted
        if not is_whole or (below := sample.known_count_below(partition.edges)) is None:
            return None
        rows = np.zeros(len(binning.bins), np.intp)
        rows[binning.slot_places[: partition.parts]] = np.diff(below, prepend=0, append=sample.size)
        return rows

    def _sample(
        self, closed: Closed, codes: Sequence[Number], target: Target | None, shares: Array
    ) -> MemorySample:
        assert isinstance(self.cells, NumberColumn)
        key = closed, tuple(codes)
        if any(kept != key for kept, _ in self._samples):
            self._samples.clear()
        if (key, target) not in self._samples:
            self._samples[key, target] = MemorySample(
                self.name,
                self.cells,
                closed,
                codes,
                scale=self.scale,
                target=target,
                weights=self.weights,
                shares=shares,
            )
        return self._samples[key, target]
