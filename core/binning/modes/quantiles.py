from fractions import Fraction
from typing import Annotated, Literal

import numpy as np

from ...base.decimals import Number
from ...base.notices import notify
from ...base.words import counted, quoted
from ...columns.numbers import Array
from ...settings.parameters import About, Kind
from ..mode import BinCount, RankMode
from ..sample import RankedSample, cuts_before
from ..search.quantiles import quantile_edges
from ..search.rebalance import rebalanced_ranks


class Quantiles(RankMode, frozen=True):
    """Every bin gets about the same number of rows: quartiles with 4 bins, deciles with 10."""

    key = "quantiles"
    label = "Quantiles"
    menu_order = 1
    aims_at_even_bins = True

    n_bins: BinCount = 10
    normalization: Annotated[
        Literal["quantile_index", "pquantile", "percent"],
        About(
            Kind.CHOICE,
            "Quantile normalization",
            "How bin i of k is numbered: i, i / (k + 1), or that as a percentage.",
            choices={
                "quantile_index": "Quantile index (1, 2, 3, ...)",
                "pquantile": "PQuantile (0 to 1)",
                "percent": "Percent (0 to 100)",
            },
        ),
    ] = "quantile_index"
    ties: Annotated[
        Literal["rebalance", "keep_ranks"],
        About(
            Kind.CHOICE,
            "When many rows share a value",
            "Equal values always share a bin, which can leave other bins empty. Either spread the "
            "other rows evenly, or keep the empty bins so that bin 10 is always the top decile.",
            choices={"rebalance": "Spread the others evenly", "keep_ranks": "Keep empty bins"},
            advanced=True,
        ),
    ] = "rebalance"

    def rank_shares(self) -> Array:
        return np.arange(1, self.n_bins) / self.n_bins

    def find_edges(self, sample: RankedSample) -> list[Number]:
        shares = [Fraction(step, self.n_bins) for step in range(1, self.n_bins)]
        edges, empty = quantile_edges(sample, shares)
        if empty and self.ties == "rebalance":
            return self._rebalanced(sample)
        if empty:
            notify(f"Equal values in {quoted(sample.name)} leave {counted(empty, 'bin')} empty.")
        return edges

    def bin_number(self, index: int, regular_bins: int) -> Number:
        if self.normalization == "quantile_index":
            return index
        return (100 if self.normalization == "percent" else 1) * index / (regular_bins + 1)

    def _rebalanced(self, sample: RankedSample) -> list[Number]:
        edges = cuts_before(sample, rebalanced_ranks(sample, self.n_bins))
        bins, name = len(edges) + 1, quoted(sample.name)
        if bins < self.n_bins:
            message = f"{name} has only {bins} different values, so it gets {bins} bins"
            notify(f"{message} and not {self.n_bins}.", "n_bins")
        else:
            message = f"Many rows of {name} share a value. They were kept together"
            notify(f"{message}, and the others spread as evenly as possible.", "ties")
        return edges
