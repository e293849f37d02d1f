"""Logistic regression by Newton's method, on columns that hold one figure for each bin."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..base.progress import checkpoint
from ..columns.numbers import Array

_ROWS_AT_ONCE = 4096
_MOST_STEPS = 20
# Each step squares the error, so about 1e-8 remains after one this small.
_SETTLED = 1e-4
# As strong as one row: it decides a coefficient only where the rows would let it grow for ever.
_RESTRAINT = 1.0


@dataclass(frozen=True)
class Design:
    """The rows stay as places in bins, an eighth of the size of their figures."""

    places: Sequence[Array]
    figures: Sequence[Array]
    """For each column, the figure of each of its bins."""
    is_event: Array
    weights: Array
    """Averaging 1."""

    def only(self, columns: Sequence[int]) -> "Design":
        places, figures = ([each[at] for at in columns] for each in (self.places, self.figures))
        return replace(self, places=places, figures=figures)

    def covariance(self) -> Array:
        moments = self.shape_at(np.zeros(len(self.places) + 1))[2]
        moments /= moments[0, 0]
        return np.asarray(moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:]))

    def shape_at(self, coefficients: Array) -> tuple[float, Array, Array]:
        """The log likelihood, its slope, and its curvature with the sign changed."""
        size = len(coefficients)
        height, slope, curvature = 0.0, np.zeros(size), np.zeros((size, size))
        for start in range(0, len(self.weights), _ROWS_AT_ONCE):
            checkpoint()
            piece = slice(start, start + _ROWS_AT_ONCE)
            weights, is_event = self.weights[piece], self.is_event[piece]
            block = np.empty((size, len(weights)))
            block[0] = 1
            for row, places, figures in zip(block[1:], self.places, self.figures, strict=True):
                figures.take(places[piece], out=row, mode="wrap")
            log_odds = coefficients @ block
            log_chances = -np.logaddexp(0, -log_odds)
            chances, others = np.exp(log_chances), np.exp(log_chances - log_odds)
            height += float(weights @ (log_chances - log_odds * ~is_event))
            slope += block @ (weights * np.where(is_event, others, -chances))
            block *= np.sqrt(weights * chances * others)
            curvature += block @ block.T
        return height, slope, curvature


@dataclass(frozen=True)
class Model:
    coefficients: Array
    """The intercept, then one for each column, giving the log odds of the event."""
    curvature: Array
    has_settled: bool
    is_restrained: bool
    """Whether some rows are told apart perfectly, so that no finite fit is the most likely."""

    def start_without(self, column: int) -> Array | None:
        """Where the others go when this column is dropped, to within a step or two."""
        if self.is_restrained:
            return None
        at = column + 1
        shift = np.linalg.solve(self.curvature, np.arange(len(self.curvature)) == at)
        return np.delete(self.coefficients - shift * self.coefficients[at] / shift[at], at)


def regress(design: Design, start: Array | None = None) -> Model:
    rate = np.average(design.is_event, weights=design.weights)
    neutral = np.append(np.log(rate / (1 - rate)), np.zeros(len(design.places)))
    model = _climb(design, neutral if start is None else start, 0)
    return model if model.has_settled else _climb(design, neutral, _RESTRAINT)


def _climb(design: Design, start: Array, restraint: float) -> Model:
    pull = np.append(0, np.full(len(start) - 1, restraint))

    def shape_at(point: Array) -> tuple[float, Array, Array]:
        height, slope, curvature = design.shape_at(point)
        return height - pull @ point**2 / 2, slope - pull * point, curvature + np.diag(pull)

    point, (height, slope, curvature) = start, shape_at(start)
    for _ in range(_MOST_STEPS):
        try:
            step = np.linalg.solve(curvature, slope)
        except np.linalg.LinAlgError:
            break
        if abs(step).max() < _SETTLED:
            return Model(point + step, curvature, True, restraint > 0)
        while (there := shape_at(point + step))[0] < height and abs(step).max() > _SETTLED:
            step /= 2
        point, (height, slope, curvature) = point + step, there
    return Model(point, curvature, False, restraint > 0)
