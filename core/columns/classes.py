"""A column as categories. Spellings that differ only in letter case or outer spaces are one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.decimals import widened, written
from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, quoted
from ..kernels.assign import assign, code_type, recode
from ..kernels.chunks import looked_up, map_chunks
from .distinct import distinct_texts, text_cells
from .numbers import Array, column_type, number_column


@dataclass(frozen=True)
class Classes:
    codes: Array
    """Each row's place in `names`, or -1 for a blank."""
    names: list[str]
    """In an order that ignores the order of the rows."""
    are_numbers: bool = False

    def take(self, rows: Array) -> "Classes":
        """Just these rows, and the names that they use."""
        used, codes = np.unique(np.append(-1, self.codes[rows]), return_inverse=True)
        return Classes(codes[1:] - 1, [self.names[code] for code in used[1:]], self.are_numbers)


def classify(column: pd.Series) -> Classes:
    if column_type(column) == "numeric":
        return _classify_numbers(column)
    codes, spellings = _spellings(column)
    keys = list(map(folded, spellings))
    # Of several spellings, the commonest names the category.
    is_mixed = len(set(keys)) < len(keys)
    rows = np.bincount(codes[codes >= 0], minlength=len(keys)) if is_mixed else [0] * len(keys)
    names: dict[str, str] = {}
    for key, *_, spelling in sorted(
        (key, -count, text != text.strip(), text)
        for key, count, text in zip(keys, rows, spellings, strict=True)
        if key
    ):
        names.setdefault(key, spelling.strip())
    if merged := [s for key, s in zip(keys, spellings, strict=True) if key and s != names[key]]:
        notify(
            f"In {quoted(column.name)}, letter case and outer spaces were ignored: "
            f"{quoted(merged[0])} counts as {quoted(names[folded(merged[0])])}."
        )
    places = {key: place for place, key in enumerate(names)}
    renumbered = np.array([*(places.get(key, -1) for key in keys), -1], code_type(len(names)))
    return Classes(looked_up(renumbered, codes), list(names.values()))


def class_name(value: object) -> str:
    """1, 1.0 and "1" are one category."""
    is_number = isinstance(value, int | float | np.number) and not isinstance(value, bool)
    return written(widened(value)) if is_number else str(value)


def _spellings(column: pd.Series) -> tuple[Array, list[str]]:
    if isinstance(column.dtype, pd.StringDtype):
        return distinct_texts(text_cells(column))
    try:
        codes, uniques = pd.factorize(column)
    except (TypeError, NotImplementedError):
        message = f"Column {quoted(column.name)} holds lists or records, not classes."
        raise StudioError(Code.WRONG_TYPE, f"{message} Choose another.") from None
    return codes, list(map(class_name, uniques.tolist()))


def _classify_numbers(column: pd.Series) -> Classes:
    numbers = number_column(column)
    known = numbers.values if numbers.blanks is None else numbers.values[~numbers.blanks]
    pieces = map_chunks(lambda piece: _distinct(known[piece]), len(known))
    distinct = np.unique(np.concatenate([known[:0], *pieces]))
    classes = [widened(value) for value in distinct[np.isfinite(distinct)]]
    slots = assign(numbers, classes[:-1], "right").slots
    codes = recode(slots, np.append(np.arange(max(len(classes), 1)), -1))
    if np.isinf(distinct).any():
        codes[np.isinf(numbers.values)] = -1
    return Classes(codes, [written(value) for value in classes], are_numbers=True)


def _distinct(values: Array) -> Array:
    """Most targets have two values, which comparing shows far sooner than hashing."""
    ends = np.array([values.min(), values.max()])
    return ends if (values == ends[:, None]).any(axis=0).all() else pd.unique(values)
