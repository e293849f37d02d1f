"""Logistic regression by Newton's method, on columns that hold one figure for each bin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..base.progress import checkpoint
from ..columns.numbers import Array

_ROWS_AT_ONCE = 8192
_MOST_STEPS = 20
# Each step squares the error, so about 1e-8 remains after one this small.
_SETTLED = 1e-4
# After a correction this small, what remains is too little to change which column is worst.
_NEAR = 0.02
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

    def slope_at(self, coefficients: Array) -> Array:
        """Of the log likelihood. It is much less work than `shape_at`."""
        slope = np.zeros(len(coefficients))
        for block, weights, is_event in self._blocks():
            slope += block @ (weights * (is_event - (1 + np.tanh(coefficients @ block / 2)) / 2))
        return slope

    def shape_at(self, coefficients: Array) -> tuple[float, Array, Array]:
        """The log likelihood, its slope, and its curvature with the sign changed."""
        size = len(coefficients)
        height, slope, curvature = 0.0, np.zeros(size), np.zeros((size, size))
        for block, weights, is_event in self._blocks():
            # Against what happened, so that a chance near 1 is never taken from 1.
            signs = np.where(is_event, 1.0, -1.0)
            against = -signs * (coefficients @ block)
            surprises = np.maximum(against, 0) + np.log1p(np.exp(-abs(against)))
            misses = np.exp(against - surprises)
            height -= float(weights @ surprises)
            slope += block @ (weights * signs * misses)
            block *= np.sqrt(weights * misses * np.exp(-surprises))
            curvature += block @ block.T
        return height, slope, curvature

    def _blocks(self) -> Iterator[tuple[Array, Array, Array]]:
        """A few rows' figures, after a 1 for the intercept, with their weights and outcomes."""
        for start in range(0, len(self.weights), _ROWS_AT_ONCE):
            checkpoint()
            piece = slice(start, start + _ROWS_AT_ONCE)
            block = np.empty((len(self.places) + 1, len(self.weights[piece])))
            block[0] = 1
            for row, places, figures in zip(block[1:], self.places, self.figures, strict=True):
                figures.take(places[piece], out=row, mode="wrap")
            yield block, self.weights[piece], self.is_event[piece]


@dataclass(frozen=True)
class Model:
    coefficients: Array
    """The intercept, then one for each column, giving the log odds of the event."""
    curvature: Array
    has_settled: bool
    is_restrained: bool = False
    """Whether some rows are told apart perfectly, so that no finite fit is the most likely."""


def regress(design: Design, start: Array | None = None) -> Model:
    rate = np.average(design.is_event, weights=design.weights)
    neutral = np.append(np.log(rate / (1 - rate)), np.zeros(len(design.places)))
    model = _climb(design, neutral if start is None else start, 0)
    if model.has_settled:
        return model
    return replace(_climb(design, neutral, _RESTRAINT), has_settled=True, is_restrained=True)


def refit_without(model: Model, column: int, others: Design) -> Model:
    """The curvature says where the others go, and the rows correct that. It may not be settled."""
    if model.is_restrained:
        return regress(others)
    at = column + 1
    shift = np.linalg.solve(model.curvature, np.arange(len(model.curvature)) == at)
    point = np.delete(model.coefficients - shift * model.coefficients[at] / shift[at], at)
    curvature = np.delete(np.delete(model.curvature, at, 0), at, 1)
    step = np.linalg.solve(curvature, others.slope_at(point))
    return (
        Model(point + step, curvature, False) if abs(step).max() < _NEAR else regress(others, point)
    )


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
            return Model(point + step, curvature, True)
        while (there := shape_at(point + step))[0] < height and abs(step).max() > _SETTLED:
            step /= 2
        point, (height, slope, curvature) = point + step, there
    return Model(point, curvature, False)
