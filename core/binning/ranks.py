"""The values at a few ranks of a long column, without sorting all of it."""

import numpy as np

from ..chunks import map_chunks, sum_chunks
from ..number_column import Array
from .even_grid import EvenGrid

_WORTH_IT_FROM = 1 << 19
_VALUES_GLANCED_AT = 1 << 13
_CELLS_PER_RANK, _LEAST_CELLS, _MOST_CELLS = 8, 1 << 10, 1 << 14


def select_ranks(values: Array, ranks: Array) -> Array | None:
    """Count the values in each cell of a grid, then sort only the cells that hold a wanted rank.

    A glance at some values places the grid, which affects the speed and never the result.
    None where a plain sort is as quick.
    """
    cells = max(_LEAST_CELLS, _CELLS_PER_RANK * len(ranks))
    if len(values) < _WORTH_IT_FROM or not len(ranks) or cells > _MOST_CELLS:
        return None
    glance = np.sort(values[:: len(values) // _VALUES_GLANCED_AT])
    shares = np.array([ranks.min() / len(values) - 0.02, ranks.max() / len(values) + 0.02])
    low, high = glance[(shares.clip(0.001, 0.999) * len(glance)).astype(np.intp)].tolist()
    if (grid := EvenGrid.over(low, high, cells)) is None:
        return None
    cell_of, every_cell = np.empty(len(values), np.int16), np.arange(cells + 1, dtype=np.int16)

    def count(piece: slice) -> Array:
        cell_of[piece] = grid.position_of(values[piece])
        # A sort, unlike bincount, lets the other threads run, and is as quick for 16-bit numbers.
        return np.asarray(np.sort(cell_of[piece]).searchsorted(every_cell))

    counts = np.diff(sum_chunks(count, len(values)))
    holding = counts.cumsum().searchsorted(ranks, "right")
    wanted = np.zeros(cells, bool)
    wanted[holding] = True

    def gather(piece: slice) -> Array:
        return values[piece].compress(wanted.take(cell_of[piece], mode="clip"))

    gathered = np.concatenate(map_chunks(gather, len(values)))
    gathered.sort()
    return np.asarray(gathered[ranks - np.where(wanted, 0, counts).cumsum()[holding]])
