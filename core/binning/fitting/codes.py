"""Noticing numbers such as 99 or -1 that stand for "unknown", before they pass for amounts."""

from collections.abc import Sequence

import numpy as np

from ...base.decimals import Number, written
from ...base.notices import notify
from ...base.words import joined, quoted
from ...columns.numbers import Array, NumberColumn
from ..sample import RankedSample
from .parts import Offer

_ROWS_GLANCED, _FEWEST_AMOUNTS = 20_000, 3
_REPEATED = {int(digit * length) for digit in "789" for length in range(2, 10)}
_HIGH = _REPEATED | {10**length - below for length in range(2, 10) for below in (2, 3, 4)}
_USUAL = frozenset({*_HIGH, *(-each for each in _HIGH), *range(-9, 0)})


def notify_of_codes(
    sample: RankedSample, cells: NumberColumn, known: Sequence[Number], offer: Offer
) -> None:
    if _USUAL.isdisjoint((sample.low, sample.high)):
        return
    rows = len(cells.values)
    values = np.unique(cells.take(np.arange(0, rows, rows // _ROWS_GLANCED + 1)).floats())
    if codes := _standing_apart(values[np.isfinite(values) & ~np.isin(values, known)]):
        said, label = "looks like a code, but counts as an amount", "Make it a special code"
        if len(codes) > 1:
            said, label = "look like codes, but count as amounts", "Make them special codes"
        notify(
            f"In {quoted(sample.name)}, {joined(list(map(written, codes)))} {said}.",
            "special_values",
            offer(label, {"special_values": [*known, *codes]}),
        )


def _standing_apart(values: Array) -> list[int]:
    """Of distinct values, the usual codes that are far from the rest or the only negative ones."""
    is_usual = np.isin(values, list(_USUAL))
    if len(amounts := values[~is_usual]) < _FEWEST_AMOUNTS:
        return []
    low, high = amounts[0], amounts[-1]
    reach = high / 2 - low / 2
    is_code = is_usual & (
        (values - reach > high) | (values + reach < low) | ((values < 0) & (low >= 0))
    )
    # A scale from -5 to 5 runs on without a gap.
    touches = np.isin(values[is_code] + 1, values[~is_code]).any()
    return [] if touches else values[is_code].astype(int).tolist()
