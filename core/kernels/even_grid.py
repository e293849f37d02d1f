"""Equal cells over a range of values: a quick, rough sort."""

from dataclasses import dataclass

import numpy as np

from ..columns.numbers import Array

_FLOAT32_STEPS = 2**22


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
        if not 1e-30 < span < 1e30:
            return None
        return cls(cells, low - 2 * span / cells, (cells - 5) / span)

    def cell_of(self, values: Array, out: Array | None = None) -> Array:
        """NaN gets any number."""
        out = np.empty(len(values), np.intp) if out is None else out
        with np.errstate(over="ignore", invalid="ignore"):
            # Narrow floats are quicker, but far from zero they would run the values together.
            is_near = abs(self.origin) * self.scale < _FLOAT32_STEPS
            position: Array = values.astype(np.float32 if is_near else np.float64)
            position -= self.origin
            position *= self.scale
            out[:] = position.clip(0.0, self.cells - 1.0, out=position)
        return out
