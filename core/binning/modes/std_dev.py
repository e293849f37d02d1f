import math
import sys
from fractions import Fraction
from typing import Annotated

import numpy as np

from ...base.decimals import Number, as_float64, exact, rounded, widened
from ...settings.parameters import About, Kind
from ..mode import EdgeMode
from ..sample import Sample
from ..typed_edges import read_rising_numbers

_SURE_DIGITS, _ROUNDING = 10, Fraction(1, 10**14)


class StdDev(EdgeMode, frozen=True):
    """Edges at the mean, and at so many standard deviations below and above it."""

    key = "std_dev"
    label = "Standard Deviations"
    menu_order = 11

    steps: Annotated[
        tuple[Number, ...],
        About(
            Kind.NUMBERS,
            "Standard deviations from the mean",
            "Rising numbers with commas between them. The deviation is the population's.",
            required=True,
            reader=read_rising_numbers,
        ),
    ] = (-2, -1, 0, 1, 2)

    def find_edges(self, sample: Sample) -> list[Number]:
        low, high = exact(sample.low), exact(sample.high)
        values = sample.ascending[sample.steps[:-1]]
        weights = np.diff(sample.weight_below(sample.steps)) / sample.weight
        # From 0 to 1, where no square overflows.
        if values.dtype.kind == "f":
            wide = as_float64(values)
            wide = np.ldexp(wide, -np.frexp(abs(wide).max())[1])
        else:
            wide = values.astype(np.uint64)
        shares = (wide - wide[0]) / (wide[-1:] - wide[0])
        mean = (weights * shares).sum()
        deviation = math.sqrt((weights * (shares - mean) ** 2).sum())
        places = (exact(widened(mean)) + exact(step) * exact(deviation) for step in self.steps)
        edges = (_as_on_paper(low + place * (high - low), high - low) for place in places)
        return sorted({rounded(edge) for edge in edges if abs(edge) < sys.float_info.max})


def _as_on_paper(edge: Fraction, span: Fraction) -> Fraction:
    """An edge within rounding of a short decimal is that decimal, for values may lie on it."""
    digits = _SURE_DIGITS - math.floor(math.log10(span.numerator) - math.log10(span.denominator))
    short = round(edge, digits)
    return short if abs(short - edge) < span * _ROUNDING else edge
