"""Which columns a scorecard uses, and why it leaves out the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..binning.fitted.column import FittedColumn
from ..binning.measures import Measures, information_within
from ..columns.numbers import Array
from .card import LeftOut, Why
from .regression import Design, Model, refit_without, regress

# The share of a column's variance that is its own. A tenth is the usual limit: a variance
# inflation factor of 10. With next to none, even a column that must be kept cannot be fitted.
_LEAST_OWN_SHARE, _NONE_OF_ITS_OWN = 0.1, 1e-8
_NO_VARIANCE = 1e-14


@dataclass(frozen=True)
class Candidate:
    fitted: FittedColumn
    places: Array
    measures: list[Measures]
    """For each of its binnings."""
    is_leak: bool
    is_wanted: bool | None
    """Where the user has said."""

    @cached_property
    def evidence(self) -> Array:
        """For each of a row's possible places, -1 too."""
        return np.concatenate([*(each.weights_of_evidence for each in self.measures), [0]])

    @cached_property
    def information_value(self) -> float:
        return information_within(self.measures)

    def left_out(self, why: Why, like: str | None = None) -> LeftOut:
        return LeftOut(self.fitted.name, self.information_value, why, like)


def choose(
    candidates: Sequence[Candidate], design: Design, min_iv: float
) -> tuple[list[Candidate], Model, list[LeftOut]]:
    """Those that are kept, in their own order; their model; and the others."""
    out = {
        at: each.left_out(why)
        for at, each in enumerate(candidates)
        if (why := _fault_alone(each, min_iv))
    }

    def remaining() -> list[int]:
        return [at for at in range(len(candidates)) if at not in out]

    best_first = sorted(
        remaining(),
        key=lambda at: (not candidates[at].is_wanted, -candidates[at].information_value),
    )
    repeats = _repeats([candidates[at] for at in best_first], design.only(best_first).covariance())
    out |= {best_first[place]: each for place, each in repeats.items()}
    kept = remaining()
    model = regress(design.only(kept))
    while kept:
        # Evidence is against the event, so a coefficient that agrees with its bins is negative.
        contrary = model.coefficients[1:] * [not candidates[at].is_wanted for at in kept]
        if contrary[worst := int(contrary.argmax())] > 0:
            dropped = kept.pop(worst)
            out[dropped] = candidates[dropped].left_out("contrary")
            model = refit_without(model, worst, design.only(kept))
        elif model.has_settled:
            break
        else:
            model = regress(design.only(kept), model.coefficients)
    return [candidates[at] for at in kept], model, [out[at] for at in sorted(out)]


def _fault_alone(candidate: Candidate, min_iv: float) -> Why | None:
    if candidate.is_wanted is not None:
        return None if candidate.is_wanted else "chosen"
    if candidate.is_leak:
        return "leak"
    return "weak" if candidate.information_value < min_iv else None


def _repeats(candidates: Sequence[Candidate], covariance: Array) -> dict[int, LeftOut]:
    """Of those that add next to nothing to the ones before them."""
    found: dict[int, LeftOut] = {}
    kept: list[int] = []
    variances, own = covariance.diagonal(), covariance.copy()
    for at, each in enumerate(candidates):
        least = _NONE_OF_ITS_OWN if each.is_wanted else _LEAST_OWN_SHARE
        if variances[at] < _NO_VARIANCE:
            found[at] = each.left_out("flat")
        elif own[at, at] < least * variances[at]:
            likeness = covariance[at, kept] ** 2 / variances[kept]
            found[at] = each.left_out("repeats", candidates[kept[likeness.argmax()]].fitted.name)
        else:
            kept.append(at)
            own[at:, at:] -= np.outer(own[at, at:], own[at, at:] / own[at, at])
    return found
