"""A filter's conditions: a column, a test that suits it, and what to compare with."""

from typing import Any

from qtpy.QtWidgets import QSizePolicy, QWidget

from binstudio.core.columns.dates import moment_kind
from binstudio.core.shaping.columns import BLANK_LABEL, Columns
from binstudio.core.shaping.filter import TESTS, tests_for, values_needed

from ...widgets.basic import button, label, menu_text
from .base import KeyedChoice, ListEditor, Record, Row, TypedField
from .value_ticker import ValueTicker

_EXAMPLES = {"date": "2026-01-31", "time": "13:30", "duration": "1:30"}


class ConditionRow(Row):
    def build(self) -> tuple[list[QWidget], list[QWidget]]:
        self.test, self._and = KeyedChoice("Test"), label("and", "quiet")
        self.ends = TypedField("Value"), TypedField("Second value")
        self.tick = button("", self._tick)
        self.tick.setAccessibleName("Tick values")
        self.tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.test.chosen.connect(self._choose_test)
        for each in self.ends:
            each.typed.connect(self._type)
        return [self.column, self.test], [self.ends[0], self._and, self.ends[1], self.tick]

    def display(self) -> None:
        super().display()
        column = self.editor.column_named(self.record.get("column"))
        test, values = str(self.record.get("test", "equals")), self._values()
        self.test.offer_keys({**TESTS} if column is None else {**tests_for(column)}, test)
        needed = values_needed(test)
        example = _EXAMPLES.get(str(column is not None and moment_kind(column)), "Value")
        for at, each in enumerate(self.ends):
            each.setVisible(at < (needed or 0))
            each.setPlaceholderText(example)
            each.show_value(values[at] if at < len(values) else None)
        self._and.setVisible(needed == 2)
        self.tick.setVisible(needed is None)
        self.tick.setEnabled(column is not None)
        ticked = ", ".join(each or BLANK_LABEL for each in values[:20])
        brief = ticked if len(ticked) < 34 else f"{len(values):,}: {ticked[:28]}…"
        self.tick.setText(menu_text(brief) or "Tick values...")

    def choose_column(self, name: str | None) -> None:
        self.changed.emit(self.editor.new_record(name), None)

    def first_to_fill(self) -> QWidget | None:
        return self.tick if self.tick.isVisibleTo(self) else self.ends[0]

    def _values(self) -> list[str]:
        value = self.record.get("value")
        given = [] if value is None else value if isinstance(value, list) else [value]
        return ["" if each is None else str(each) for each in given]

    def _choose_test(self, test: str) -> None:
        kept = self._values()[: values_needed(test)]
        self.change(test=test, value=[each for each in kept if each] or None)

    def _type(self, text: str, token: object) -> None:
        texts: list[Any] = [each.text() for each in self.ends if each.isVisibleTo(self)]
        self.change(token, value=texts if len(texts) > 1 else text)

    def _tick(self) -> None:
        column = self.editor.column_named(self.record.get("column"))
        dataset = self.editor.context.dataset
        if column is not None and dataset is not None:
            ticker = ValueTicker(self, Columns(dataset), column, self._values())
            ticker.accepted.connect(lambda: self.change(value=ticker.ticked() or None))
            ticker.open()


class ConditionsEditor(ListEditor):
    row_type = ConditionRow
    invitation = "Add a condition on..."
    has_order = False

    def new_record(self, name: str | None) -> Record:
        column = self.column_named(name)
        return {
            "column": name,
            "test": "equals" if column is None else next(iter(tests_for(column))),
        }
