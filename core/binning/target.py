"""The column that supervised modes try to predict, as classes, as numbers, or as both."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..base.decimals import widened, written
from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from ..columns.diagnosis import diagnose, mostly_numbers
from ..columns.numbers import Array, check_numbers, column_type, number_column
from ..kernels.assign import assign, code_type
from ..kernels.chunks import map_chunks

MOST_NUMERIC_CLASSES = 20


class Target:
    def __init__(self, column: pd.Series, event: str | None = None) -> None:
        self.name = str(column.name)
        self._column = column
        self._asked_event = event
        self._type = column_type(column)
        is_amount = mostly_numbers(column) and len(self.classes) > MOST_NUMERIC_CLASSES
        if is_amount and not diagnose(column).may_be_codes:
            # A few typing slips must not turn an amount into thousands of classes.
            check_numbers([column], "target")

    @cached_property
    def numbers(self) -> Array | None:
        """Its values, NaN where missing, if they are numbers or true and false."""
        if self._type == "boolean":
            return self._column.astype("boolean").to_numpy(np.float64, na_value=np.nan)
        if self._type != "numeric":
            return None
        values = number_column(self._column).floats()
        return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values

    @cached_property
    def is_continuous(self) -> bool:
        if self._type != "numeric":
            return False
        # The first rows usually settle it, which spares listing millions of "classes".
        if len(classify(self._column.head(200))[1]) > MOST_NUMERIC_CLASSES:
            return True
        return len(self.classes) > MOST_NUMERIC_CLASSES

    @property
    def known(self) -> Array:
        if self.is_continuous and self.numbers is not None:
            return np.asarray(~np.isnan(self.numbers))
        return self.codes >= 0

    @cached_property
    def is_complete(self) -> bool:
        return bool(self.known.all())

    @property
    def codes(self) -> Array:
        """Each row's place in `classes`, or -1."""
        return self._classified[0]

    @property
    def classes(self) -> list[str]:
        return self._classified[1]

    @cached_property
    def event(self) -> str | None:
        """The outcome of interest, where there are just two."""
        if self.is_continuous or len(self.classes) != 2:
            return None
        if self._asked_event is None:
            return rarer(self.classes, [np.count_nonzero(self.codes == code) for code in (0, 1)])
        for name in self.classes:
            if folded(name) == folded(self._asked_event):
                return name
        raise StudioError(
            Code.UNREADABLE,
            f"Outcome of interest: {quoted(self._asked_event)} does not occur in "
            f"{quoted(self.name)}. Choose {listed(self.classes, 'or')}.",
            "event",
        )

    def amounts(self, event: str | None, as_numbers: bool = False) -> Array:
        """For averaging: its numbers, or 1 for the event and 0 for the rest. NaN where missing."""
        if as_numbers and self.numbers is not None:
            return self.numbers
        is_event = [float(folded(name) == folded(event)) for name in self.classes]
        return np.asarray(np.array([*is_event, np.nan])[self.codes])

    def require_two_classes(self, needed_by: str, advice: str) -> None:
        if self.event is None:
            found = "many values" if self.is_continuous else len(self.classes)
            raise StudioError(
                Code.WRONG_TYPE,
                f"{needed_by} needs a target with exactly two classes, such as good and bad, but "
                f"{quoted(self.name)} has {found}. {advice}",
                "target",
            )

    @cached_property
    def _classified(self) -> tuple[Array, list[str]]:
        return classify(self._column)


def rarer(classes: list[str], counts: Any) -> str:
    """Of two. On a tie the later one, such as yes, 1 or true."""
    return classes[int(counts[1] <= counts[0])]


def classify(column: pd.Series) -> tuple[Array, list[str]]:
    """Each row's class (-1 if blank) and the class names, in an order that ignores row order.

    Spellings that differ only in letter case or outer spaces are one class.
    """
    if column_type(column) == "numeric":
        numbers = number_column(column)
        known = numbers.values if numbers.blanks is None else numbers.values[~numbers.blanks]
        pieces = map_chunks(lambda piece: _distinct(known[piece]), len(known))
        distinct = np.unique(np.concatenate([known[:0], *pieces]))
        classes = [widened(value) for value in distinct[np.isfinite(distinct)]]
        codes = assign(numbers, classes[:-1], "right").codes
        if len(classes) < len(distinct):
            codes[~np.isfinite(numbers.values)] = -1
        return codes, [written(value) for value in classes]
    try:
        codes, uniques = pd.factorize(column)
    except (TypeError, NotImplementedError):
        message = f"Column {quoted(column.name)} holds lists or records, not classes."
        raise StudioError(Code.WRONG_TYPE, f"{message} Choose another.") from None
    spellings = [str(value) for value in uniques.tolist()]
    names: dict[str, str] = {}
    for spelling in sorted(spellings, key=lambda text: (folded(text), text != text.strip(), text)):
        if folded(spelling):
            names.setdefault(folded(spelling), spelling.strip())
    if merged := [s for s in spellings if folded(s) and s != names[folded(s)]]:
        notify(
            f"In {quoted(column.name)}, letter case and outer spaces were ignored: "
            f"{quoted(merged[0])} counts as {quoted(names[folded(merged[0])])}."
        )
    places = {key: place for place, key in enumerate(names)}
    renumbered = [*(places.get(folded(spelling), -1) for spelling in spellings), -1]
    return np.array(renumbered, code_type(len(names)))[codes], list(names.values())


def _distinct(values: Array) -> Array:
    """Most targets have two values, which comparing shows far sooner than hashing."""
    ends = np.array([values.min(), values.max()])
    return ends if (values == ends[:, None]).any(axis=0).all() else pd.unique(values)
