"""A bin's range in plain words."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ..base.decimals import Number, is_whole, shortened, written
from ..columns.numbers import Array
from .exact_edges import Closed

Counter = Callable[[Sequence[Number]], Array]
"""How many values lie on the lower side of each of some edges."""

BLANK_LABEL = "blank"

_SHORT_DIGITS = 6
# A decimal that anyone worked out or typed is shorter than this; a third or a seventh is not.
_LONG_FRACTION_DIGITS = 12


def range_labels(
    edges: Sequence[Number], closed: Closed, count_below: Counter | None = None
) -> list[str]:
    """One distinct label for each regular bin. Given a way to count the values, long fractions
    are shortened as far as leaves every one of those values in the bin that its label claims."""
    if not edges:
        return ["any value"]
    texts = [written(edge) for edge in edges]
    if count_below:
        texts = _shortened(edges, count_below)
    # No label starts with a minus sign, which a spreadsheet would take for a formula.
    if closed == "right":
        first = f"at most {texts[0]}" if edges[0] < 0 else f"{texts[0]} or less"
        between, last = "over {} up to {}", f"over {texts[-1]}"
    else:
        last = f"at least {texts[-1]}" if edges[-1] < 0 else f"{texts[-1]} or more"
        first, between = f"under {texts[0]}", "from {} to under {}"
    middle = [
        between.format(low, high) if low != high else f"empty bin {number} at {low}"
        for number, (low, high) in enumerate(pairwise(texts), 2)
    ]
    return [first, *middle, last]


def extra_labels(special_values: Sequence[Number], missing_bin: bool) -> list[str]:
    return [f"code {written(code)}" for code in special_values] + [BLANK_LABEL] * missing_bin


def _shortened(edges: Sequence[Number], count_below: Counter) -> list[str]:
    distinct = sorted(set(edges))
    texts = {edge: written(edge) for edge in distinct}
    pending = [
        place
        for place, edge in enumerate(distinct)
        if not is_whole(edge) and shortened(edge, _LONG_FRACTION_DIGITS) != edge
    ]
    if not pending:
        return [texts[edge] for edge in edges]
    # Staying nearer to its own edge than to the next keeps the labels distinct and in order.
    halfway = [-np.inf, *(low / 2 + high / 2 for low, high in pairwise(distinct)), np.inf]
    true_counts = count_below(distinct)
    for digits in range(_SHORT_DIGITS, 16):
        shorts = {place: shortened(distinct[place], digits) for place in pending}
        shorts = {p: short for p, short in shorts.items() if halfway[p] < short < halfway[p + 1]}
        counts = count_below(list(shorts.values()))
        done = {p for p, count in zip(shorts, counts, strict=True) if count == true_counts[p]}
        for place in done:
            if shorts[place] != distinct[place]:
                texts[distinct[place]] = f"about {written(shorts[place])}"
        if not (pending := [place for place in pending if place not in done]):
            break
    return [texts[edge] for edge in edges]
