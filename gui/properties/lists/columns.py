"""A calculation's columns and values, and new places and names for columns."""

from typing import Any

from qtpy.QtWidgets import QWidget

from binstudio.core.settings.records import MOST_RECORDS
from binstudio.core.shaping.calculate import SIGNS

from ...widgets.basic import label
from .base import ListEditor, Record, Row, TypedField

_FIXED = "(a number, date or text)"
_EXAMPLES = {"time_between": "2026-12-31", "join": "Text"}


class OperandRow(Row):
    def build(self) -> tuple[list[QWidget], list[QWidget]]:
        self.value, self.sign = TypedField("Value"), label(role="quiet")
        self.value.typed.connect(lambda text, token: self.change(token, value=text))
        return [self.sign, self.column, self.value], []

    def display(self) -> None:
        name = self.record.get("column")
        self.column.offer_keys(self.editor.columns | {None: "(a value)"}, name)
        operation = str(self.editor.context.values.get("operation"))
        signs = ("from", "to") if operation == "time_between" else ("", SIGNS.get(operation, ""))
        self.sign.setText(signs[self is not self.editor.rows[0]])
        self.sign.setFixedWidth(max(map(self.sign.fontMetrics().horizontalAdvance, signs)) + 2)
        self.value.setPlaceholderText(_EXAMPLES.get(operation, "Such as 12"))
        self.value.setVisible(name is None)
        self.value.show_value(self.record.get("value"))

    def choose_column(self, name: str | None) -> None:
        self.changed.emit(self.editor.new_record(name), None)

    def first_to_fill(self) -> QWidget | None:
        return self.value if self.value.isVisibleTo(self) else None


class OperandsEditor(ListEditor):
    row_type = OperandRow
    invitation = "Add a column or a value..."
    besides_columns = _FIXED

    def display(self) -> None:
        self.most = 2 if self.context.values.get("operation") == "time_between" else MOST_RECORDS
        super().display()

    def new_record(self, name: str | None) -> Record:
        return {"value": ""} if name is None else {"column": name}


class OrderEditor(ListEditor):
    def packed(self, records: list[Record]) -> Any:
        return list(dict.fromkeys(str(each.get("column")) for each in records)) or None


class NewNameRow(Row):
    def build(self) -> tuple[list[QWidget], list[QWidget]]:
        self.name = TypedField("New name", "New name")
        self.name.typed.connect(lambda text, token: self.change(token, name=text))
        return [self.column, self.name], []

    def display(self) -> None:
        super().display()
        self.name.show_value(self.record.get("name"))

    def first_to_fill(self) -> QWidget | None:
        return self.name


class NewNamesEditor(ListEditor):
    row_type = NewNameRow
    has_order = False

    def records(self) -> list[Record]:
        names = self.raw if isinstance(self.raw, dict) else {}
        return [{"column": old, "name": new} for old, new in names.items()]

    def packed(self, records: list[Record]) -> Any:
        return {each["column"]: each.get("name", "") for each in records} or None
