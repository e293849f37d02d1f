"""Equal cells over a range of values: a quick, rough sort."""

from dataclasses import dataclass

import numpy as np

from ..number_column import Array


@dataclass(frozen=True)
class EvenGrid:
    """Rounding cannot mislead: a greater value never gets a lower cell."""

    cells: int
    origin: float
    scale: float

    @classmethod
    def over(cls, low: float, high: float, cells: int) -> "EvenGrid | None":
        """With spare cells at both ends, which take everything outside the range."""
        span = high - low
        if not 1e-290 < span < np.inf:
            return None
        return cls(cells, low - 2 * span / cells, (cells - 5) / span)

    def position_of(self, values: Array) -> Array:
        """Its whole part is the cell."""
        with np.errstate(over="ignore"):
            position = np.subtract(values, self.origin, dtype=np.float64)
            position *= self.scale
        return np.asarray(position.clip(0.0, self.cells - 1.0, out=position))

    def cell_of(self, values: Array) -> Array:
        """NaN gets a number that is no cell."""
        with np.errstate(invalid="ignore"):
            return self.position_of(values).astype(np.intp)
