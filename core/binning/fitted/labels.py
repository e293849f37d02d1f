"""What a bin holds, in plain words."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ...base.decimals import Number, is_whole, shortened, written
from ...base.words import joined
from ...columns.numbers import Array
from ...kernels.thresholds import Closed
from .scale import NUMBERS, Scale

Counter = Callable[[Sequence[Number]], Array]
"""How many values lie on the lower side of each of some edges."""

BLANK_LABEL = "blank"

_SHORT_DIGITS = 6
# A decimal that anyone worked out or typed is shorter than this; a third or a seventh is not.
_LONG_FRACTION_DIGITS = 12
_CATEGORIES_NAMED = 6

# The first bin, those between, and the last.
_AMOUNTS = {
    "right": ("{} or less", "over {} up to {}", "over {}"),
    "left": ("under {}", "from {} to under {}", "{} or more"),
}
_MOMENTS = {
    "right": ("{} or earlier", "after {} up to {}", "after {}"),
    "left": ("before {}", "from {} to before {}", "{} or later"),
}


def range_labels(
    edges: Sequence[Number],
    closed: Closed,
    scale: Scale = NUMBERS,
    count_below: Counter | None = None,
) -> list[str]:
    """One distinct label for each interval. Given a way to count the values, long fractions
    are shortened as far as leaves every one of those values in the bin that its label claims."""
    if not edges:
        return ["any value"]
    is_plain = scale.edge_kind == "number"
    texts = (
        _shortened(edges, count_below) if count_below and is_plain else [*map(scale.shown, edges)]
    )
    first, between, last = (_AMOUNTS if is_plain or scale.holds == "duration" else _MOMENTS)[closed]
    # No label starts with a minus sign, which a spreadsheet would take for a formula.
    if first.format(texts[0]).startswith("-"):
        first = "at most {}"
    if last.format(texts[-1]).startswith("-"):
        last = "at least {}"
    middle = [
        between.format(low, high) if low != high else f"empty bin {number} at {low}"
        for number, (low, high) in enumerate(pairwise(texts), 2)
    ]
    return [first.format(texts[0]), *middle, last.format(texts[-1])]


def counted_labels(whole_edges: Sequence[Number], closed: Closed, units: str) -> list[str]:
    """Completed days, months or years have no fractions, so each label can name both its ends."""

    def amount(count: Number) -> str:
        return f"{count} {units.removesuffix('s') if abs(count) == 1 else units}"

    if not (starts := [int(edge) + (closed == "right") for edge in whole_edges]):
        return ["any value"]
    labels = [f"{amount(starts[0] - 1)} or less"]
    for number, (start, stop) in enumerate(pairwise(starts), 2):
        span = f"{start} to " * (stop - start > 1) + amount(stop - 1)
        labels.append(span if start < stop else f"empty bin {number} at {start}")
    labels.append(f"{amount(starts[-1])} or more")
    # A spreadsheet would take a label that starts with a minus sign for a formula.
    return [f"minus {each[1:]}" if each.startswith("-") else each for each in labels]


def group_label(categories: Sequence[str]) -> str:
    is_long = len(categories) > _CATEGORIES_NAMED + 1
    return joined(categories, most=_CATEGORIES_NAMED) if is_long else ", ".join(categories)


def code_label(code: Number, scale: Scale = NUMBERS) -> str:
    return f"code {scale.shown(code)}"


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
