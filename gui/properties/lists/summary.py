"""What a summary groups by, and the figures that it takes."""

from typing import Any

import pandas as pd
from qtpy.QtWidgets import QWidget

from binstudio.core.columns.dates import may_hold_dates, moment_kind
from binstudio.core.settings.date_parameters import PERIODS
from binstudio.core.settings.records import as_records
from binstudio.core.shaping.columns import shaping_type
from binstudio.core.summary.settings import SHARES, TAKES, TAKES_OF_DATES, usual_groups

from .base import KeyedChoice, ListEditor, Record, Row, TypedField

_ROWS = "(rows)"


class GroupRow(Row):
    def build(self) -> tuple[list[QWidget], list[QWidget]]:
        self.period = KeyedChoice("Calendar period")
        self.period.chosen.connect(lambda period: self.change(period=period))
        return [self.column, self.period], []

    def display(self) -> None:
        super().display()
        period = self.record.get("period")
        self.period.offer_keys({**PERIODS, None: "As it is"}, period)
        values = self.editor.column_named(self.record.get("column"))
        self.period.setVisible(bool(period) or (values is not None and may_hold_dates(values)))

    def choose_column(self, name: str | None) -> None:
        self.changed.emit(self.editor.new_record(name), None)


class GroupsEditor(ListEditor):
    row_type = GroupRow

    def records(self) -> list[Record]:
        if self.raw is None and self.context.dataset is not None:
            across = as_records(self.context.values.get("across"))
            usual = [{"column": name} for name in usual_groups(self.context.dataset)]
            return [each for each in usual if each not in across]
        return super().records()

    def packed(self, records: list[Record]) -> Any:
        return records

    def new_record(self, name: str | None) -> Record:
        return {"column": name} | (
            {"period": "month"} if _has_dates(self.column_named(name)) else {}
        )


class AcrossEditor(GroupsEditor):
    invitation = "Nothing"
    most = 1
    records, packed = ListEditor.records, ListEditor.packed


class MeasureRow(Row):
    def build(self) -> tuple[list[QWidget], list[QWidget]]:
        self.take, self.name = KeyedChoice("Figure"), TypedField("Heading", "Heading (optional)")
        self.take.chosen.connect(lambda take: self.change(take=take))
        self.name.typed.connect(lambda text, token: self.change(token, name=text or None))
        return [self.take, self.column], [self.name]

    def display(self) -> None:
        of = self.record.get("of")
        self.take.offer_keys(_takes(self.editor, of), self.record.get("take", "count"))
        self.column.offer_keys(self.editor.columns | {None: _ROWS}, of)
        self.name.show_value(self.record.get("name"))

    def choose_column(self, name: str | None) -> None:
        takes, take = _takes(self.editor, name), self.record.get("take")
        # Whoever puts an amount in place of the count of rows wants its sum.
        is_kept = take in takes and (take != "count" or self.record.get("of") is not None)
        self.change(of=name, take=take if is_kept else next(iter(takes)))


class MeasuresEditor(ListEditor):
    row_type = MeasureRow
    invitation = "Add a figure for..."
    besides_columns = _ROWS

    def records(self) -> list[Record]:
        return super().records() or [{"take": "count"}]

    def new_record(self, name: str | None) -> Record:
        take = {"take": next(iter(_takes(self, name)))}
        return take if name is None else take | {"of": name}

    def added(self, record: Record) -> list[Record]:
        """The first figure that the user asks for leads, so that it is the one in the chart."""
        return [record, *self.records()] if self.raw is None else super().added(record)


def _has_dates(column: pd.Series | None) -> bool:
    return column is not None and moment_kind(column) == "date"


def _takes(editor: ListEditor, name: Any) -> dict[Any, str]:
    """Those that suit the column, the likeliest first."""
    column = editor.column_named(name)
    if name is None:
        return {key: TAKES[key] for key in ("count", *SHARES)}
    counts = {key: TAKES[key] for key in ("distinct", "count")}
    if _has_dates(column):
        return {key: TAKES_OF_DATES[key] for key in ("max", "min")} | counts
    is_text = column is not None and shaping_type(column) in ("text", "categorical")
    return counts if is_text else {**TAKES}
