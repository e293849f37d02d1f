from fractions import Fraction
from typing import Annotated

import numpy as np

from ...base.decimals import Number, exact
from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import counted, quoted
from ...columns.numbers import Array
from ...settings.parameters import About, Kind
from ..mode import RankMode
from ..sample import RankedSample
from ..search.quantiles import quantile_edges
from ..typed_edges import read_rising_numbers


def _read_percentiles(raw: object) -> list[Number]:
    points = read_rising_numbers(raw.replace("%", "") if isinstance(raw, str) else raw)
    if not all(0 < point < 100 for point in points):
        raise StudioError(Code.UNREADABLE, "each must be above 0 and below 100, such as 10, 90.")
    return points


class Percentiles(RankMode, frozen=True):
    """Edges at the percentiles that you choose: 10, 90 gives the bottom tenth, the middle and the
    top tenth."""

    key = "percentiles"
    label = "Chosen Percentiles"
    menu_order = 10

    percentiles: Annotated[
        list[Number] | None,
        About(
            Kind.NUMBERS,
            "Percentiles",
            "Rising numbers between 0 and 100, with commas between them.",
            required=True,
            placeholder="such as 10, 90",
            reader=_read_percentiles,
        ),
    ] = None

    def rank_shares(self) -> Array:
        return np.array(self._shares(), float)

    def find_edges(self, sample: RankedSample) -> list[Number]:
        edges, empty = quantile_edges(sample, self._shares())
        if empty:
            notify(f"Equal values in {quoted(sample.name)} leave {counted(empty, 'bin')} empty.")
        return edges

    def _shares(self) -> list[Fraction]:
        return [exact(point) / 100 for point in self.percentiles or ()]
