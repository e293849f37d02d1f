"""The column that supervised modes try to predict, as classes, as numbers, or as both."""

from copy import copy
from functools import cached_property

import numpy as np
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from ..columns.classes import Classes, class_name, classify
from ..columns.diagnosis import diagnose, mostly_numbers
from ..columns.numbers import Array, check_numbers, column_type, number_column
from ..kernels.totals import bin_counts, bin_sums

MOST_NUMERIC_CLASSES = 20
_NO_OUTCOME = frozenset({"na", "n/a", "#n/a", "nan", "null", "?", "-"})


def check_not_a_mistyped_amount(column: pd.Series, classes: Classes, field: str) -> None:
    """A few typing slips must not turn an amount into thousands of categories."""
    is_amount = len(classes.names) > MOST_NUMERIC_CLASSES and mostly_numbers(column)
    if is_amount and not diagnose(column).may_be_codes:
        check_numbers([column], field)


class Target:
    def __init__(
        self, column: pd.Series, event: str | None = None, weights: Array | None = None
    ) -> None:
        """The weights settle only which class is the rarer."""
        self.name, self._whole = str(column.name), _Readings(column)
        self._rows: Array | slice = slice(None)
        self.is_continuous = self._whole.is_continuous
        self.event = self._choose_event(event, weights)
        """The outcome of interest, where there are just two."""
        self.averages_event = self.event is not None and (
            event is not None or not self._whole.is_numeric or self.classes == ["0", "1"]
        )
        """Whether its mean is the event's rate, and not that of its own numbers."""

    def take(self, rows: Array) -> "Target":
        """These rows of the whole column, with the classes and event of them all."""
        taken = copy(self)
        taken._rows = rows
        return taken

    @property
    def numbers(self) -> Array | None:
        """Its values, NaN where missing, if they are numbers or true and false."""
        return None if self._whole.numbers is None else self._whole.numbers[self._rows]

    @property
    def codes(self) -> Array:
        """Each row's place in `classes`, or -1."""
        return self._whole.classes.codes[self._rows]

    @property
    def classes(self) -> list[str]:
        return self._whole.classes.names

    @property
    def known(self) -> Array:
        if self.is_continuous and (numbers := self.numbers) is not None:
            return np.asarray(~np.isnan(numbers))
        return self.codes >= 0

    @property
    def is_complete(self) -> bool:
        return bool(self.known.all())

    @property
    def is_event(self) -> Array:
        keys = [folded(name) for name in self.classes]
        event = keys.index(folded(self.event)) if folded(self.event) in keys else -2
        return np.asarray(self.codes == event)

    def require_two_classes(self, needed_by: str, advice: str) -> None:
        if self.event is None:
            found = "many values"
            if not self.is_continuous:
                found = f"{len(self.classes) or 'none'}"
                found += f": {listed(self.classes, most=5)}" if self.classes else ""
            raise StudioError(
                Code.WRONG_TYPE,
                f"{needed_by} needs a target with exactly two classes, such as good and bad, but "
                f"{quoted(self.name)} has {found}. {advice}",
                "target",
            )

    def read_alike(self, column: pd.Series) -> "Target":
        """Other rows of the same target, which need not hold all of its classes."""
        other = copy(self)
        outcomes = None if self.event is None else self.classes
        other._whole, other._rows = _Readings(column, outcomes), slice(None)
        return other

    def _choose_event(self, asked: str | None, weights: Array | None) -> str | None:
        if self.is_continuous or len(self.classes) != 2:
            if asked is not None:
                message = f"{quoted(self.name)} does not have just two classes, so"
                notify(f"{message} {quoted(asked)} is not used as an outcome of interest.", "event")
            return None
        by_key = {folded(name): name for name in self.classes}
        if asked is None:
            sizes = (
                bin_counts(self.codes, 2) if weights is None else bin_sums(self.codes, 2, weights)
            )
            # On a tie the later one, such as yes.
            rarer = self.classes[int(sizes[1] <= sizes[0] * (1 + 1e-12))]
            return by_key.get("1") or by_key.get("true") or rarer
        if (event := by_key.get(folded(class_name(asked)))) is None:
            raise StudioError(
                Code.UNREADABLE,
                f"Outcome of interest: {quoted(asked)} does not occur in "
                f"{quoted(self.name)}. Choose {listed(self.classes, 'or')}.",
                "event",
            )
        return event


class _Readings:
    """The whole column, read once for all the groups of its rows."""

    def __init__(self, column: pd.Series, outcomes: list[str] | None = None) -> None:
        """Give the two `outcomes` if other rows have shown them: these may hold only one."""
        self._column, self._type, self._outcomes = column, column_type(column), outcomes
        self.is_numeric = self._type == "numeric"

    @cached_property
    def numbers(self) -> Array | None:
        if self._type == "boolean":
            return self._column.astype("boolean").to_numpy(np.float64, na_value=np.nan)
        if not self.is_numeric:
            return None
        values = number_column(self._column).floats()
        return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values

    @cached_property
    def classes(self) -> Classes:
        classes = classify(self._column)
        check_not_a_mistyped_amount(self._column, classes, "target")
        no_outcome = _NO_OUTCOME.difference(map(folded, self._outcomes or ()))
        outcomes = [name for name in classes.names if folded(name) not in no_outcome]
        # Among more than two, NA may be North America.
        if outcomes == classes.names or len(self._outcomes or outcomes) != 2:
            return classes
        marks = listed((name for name in classes.names if name not in outcomes), "or")
        notify(f"Rows where {quoted(self._column.name)} is {marks} count as having no target.")
        places = [outcomes.index(name) if name in outcomes else -1 for name in classes.names]
        return Classes(np.array([*places, -1], classes.codes.dtype)[classes.codes], outcomes)

    @property
    def is_continuous(self) -> bool:
        # The first rows usually settle it, which spares listing millions of "classes".
        return self.is_numeric and (
            len(classify(self._column.head(200)).names) > MOST_NUMERIC_CLASSES
            or len(self.classes.names) > MOST_NUMERIC_CLASSES
        )
