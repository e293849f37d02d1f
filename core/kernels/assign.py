"""Which bin each value falls in. Every mode and every route goes through here."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base.decimals import Number, widened
from ..columns.numbers import Array, NumberColumn
from .chunks import CHUNK, looked_up, map_chunks, sum_chunks
from .even_grid import EvenGrid
from .thresholds import Closed, equals, thresholds

_FEW_EDGES, _FEW_CHANGES = 20, 3
_BLOCK = 8192
_CELLS_PER_EDGE = 64
_MOST_CELLS = 1 << 19


@dataclass(frozen=True)
class Assigned:
    slots: Array
    """Counted from 0: the intervals, then each special code, then blanks."""
    outside: int


def plain_assign(
    column: NumberColumn, edges: Sequence[Number], closed: Closed, special_values: Sequence[Number]
) -> list[int]:
    """The slots that `assign` gives, one value at a time."""
    slots = []
    for row, value in enumerate(map(widened, column.values)):
        if value != value or (column.blanks is not None and column.blanks[row]):
            slots.append(len(edges) + 1 + len(special_values))
        elif value in special_values:
            slots.append(len(edges) + 1 + special_values.index(value))
        else:
            slots.append((bisect_left if closed == "right" else bisect_right)(edges, value))
    return slots


def assign(
    column: NumberColumn,
    edges: Sequence[Number],
    closed: Closed,
    special_values: Sequence[Number] = (),
    fitted_range: tuple[Number, Number] | None = None,
) -> Assigned:
    values = column.values
    first_special = len(edges) + 1
    blank_code = first_special + len(special_values)
    codes = np.empty(len(values), code_type(first_special + len(special_values) + 1))
    below_all, limits = thresholds(edges, values.dtype, closed)
    count_limits_below = _locator(limits, codes.dtype, len(values))
    is_outside = _outside_test(fitted_range, values.dtype) if fitted_range else None

    def work(piece: slice) -> int:
        chunk, out = values[piece], codes[piece]
        count_limits_below(chunk, out)
        if below_all:
            out += below_all
        for offset, special in enumerate(special_values):
            _mark(out, equals(chunk, special), first_special + offset)
        has_nan = np.isnan(top := chunk.max())
        if has_nan or column.blanks is not None:
            _mark(
                out, np.isnan(chunk) if column.blanks is None else column.blanks[piece], blank_code
            )
        if is_outside and (has_nan or is_outside(np.array([chunk.min(), top])).any()):
            return int(np.count_nonzero(is_outside(chunk) & (out < first_special)))
        return 0

    return Assigned(codes, sum_chunks(work, len(values)))


def recode(codes: Array, table: Array) -> Array:
    """`table[codes]`. A table mostly keeps codes as they are, and then this may be `codes`."""
    dtype = code_type(int(table.max()) + 1)
    changed = np.flatnonzero(table != np.arange(len(table))).tolist()
    if len(changed) > _FEW_CHANGES or dtype != codes.dtype:
        return looked_up(table.astype(dtype), codes)
    if not changed or changed[0] > codes.max(initial=0):
        return codes
    recoded = codes.copy()

    def work(piece: slice) -> None:
        for code in changed:
            _mark(recoded[piece], codes[piece] == code, int(table[code]))

    map_chunks(work, len(codes))
    return recoded


def code_type(bins: int) -> np.dtype[Any]:
    """The width that pandas gives a categorical's codes, so that it takes ours without a copy."""
    return np.dtype(np.int8 if bins < 127 else np.int16 if bins < 32_767 else np.int32)


def _locator(limits: Array, dtype: np.dtype[Any], length: int) -> Callable[[Array, Array], None]:
    """A function that writes, for each value of a chunk, how many limits lie below it."""

    def by_comparing(chunk: Array, out: Array) -> None:
        # A block stays in the processor's nearest cache while it meets all the limits.
        block = len(chunk) if len(chunk) % _BLOCK else _BLOCK
        above = (chunk.reshape(-1, 1, block) > limits[:, None]).view(np.int8)
        np.add.reduce(above, axis=1, dtype=dtype, out=out.reshape(len(above), -1))

    def by_searching(chunk: Array, out: Array) -> None:
        out[:] = limits.searchsorted(chunk)

    if len(limits) <= _FEW_EDGES:
        return by_comparing
    return (length > CHUNK and _by_grid(limits, dtype)) or by_searching


def _by_grid(limits: Array, dtype: np.dtype[Any]) -> Callable[[Array, Array], None] | None:
    """Look the answer up by cell, and compare only in the cells that hold a limit."""
    cells = min(_MOST_CELLS, max(1 << 14, _CELLS_PER_EDGE * len(limits)))
    if (grid := EvenGrid.over(float(limits[0]), float(limits[-1]), cells)) is None:
        return None
    held = np.bincount(grid.cell_of(limits), minlength=cells)
    below = held.cumsum() - held
    # Such a cell's entry is its first limit's place, complemented to set it apart.
    table = np.where(held, ~below, below).astype(dtype)
    is_crowded = np.zeros(len(limits), bool)
    is_crowded[below[held > 1]] = True
    any_crowded = is_crowded.any()

    def look_up(chunk: Array, out: Array) -> None:
        table.take(grid.cell_of(chunk), out=out, mode="clip")
        unsure = np.flatnonzero(out < 0)
        values, places = chunk.take(unsure), ~out.take(unsure)
        out[unsure] = places + (values > limits.take(places))
        if any_crowded:
            searched = unsure.compress(is_crowded.take(places))
            out[searched] = limits.searchsorted(chunk.take(searched))

    return look_up


def _mark(codes: Array, where: Array, code: int) -> None:
    # Arithmetic, because a masked write stalls on every unpredictable branch.
    codes += (code - codes) * where.view(np.int8)


def _outside_test(fitted: tuple[Number, Number], dtype: np.dtype[Any]) -> Callable[[Array], Array]:
    _, under = thresholds(fitted[:1], dtype, "left")
    _, top = thresholds(fitted[1:], dtype, "right")

    def is_outside(values: Array) -> Array:
        above = values > top[0] if len(top) else np.ones(len(values), bool)
        return np.asarray(above | (values <= under[0]) if len(under) else above)

    return is_outside
