"""Whether the binning fields change all the columns, or only the one that the editor shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QButtonGroup, QPushButton, QWidget

from binstudio.core.base.errors import StudioError
from binstudio.core.base.words import listed, quoted
from binstudio.core.binning import column_settings
from binstudio.core.binning.relevance import without_use
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.settings.parameters import Values
from binstudio.nodes.node import StudioNode

from ..widgets.basic import button, column, menu_text, row, tooltip, with_role

_NAME_WIDTH = 95


@dataclass(frozen=True)
class Scoped:
    """What the form shows."""

    values: Values
    errors: Sequence[StudioError]
    hidden: set[str]
    notes: dict[str, str]


class ColumnScope(QWidget):
    switched = Signal()
    edited = Signal(object)

    def __init__(self, node: StudioNode) -> None:
        super().__init__()
        self._node, self._column, self._is_alone = node, "", True
        self._goes_one_by_one = False
        self.all, self.one = (
            with_role(QPushButton(text), "segment") for text in ("All columns", "")
        )
        self.give_back = button("Use the settings of all columns", self._give_back)
        choice = QButtonGroup(self)
        for each in (self.all, self.one):
            each.setCheckable(True)
            choice.addButton(each)
        self.all.setChecked(True)
        choice.buttonClicked.connect(self._switch)
        self.setLayout(column(row(self.all, self.one, spacing=0), self.give_back, spacing=4))
        self.hide()

    def show_column(self, name: str, is_alone: bool) -> None:
        """A column that has settings of its own opens on them, as do all once "Only" is pressed."""
        if name and (name, is_alone) != (self._column, self._is_alone):
            self._column, self._is_alone = name, is_alone
            own = column_settings.own_values(self._node.values, name)
            is_apart = (own or self._goes_one_by_one) and not is_alone
            (self.one if is_apart else self.all).setChecked(True)
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
            self.one.setText(menu_text(f"Only {short}"))
            self.one.setToolTip(tooltip(f"Change the settings of {quoted(name)} alone."))
            self.setVisible(not is_alone)

    def scoped(self, errors: Sequence[StudioError], types: dict[str, str]) -> Scoped:
        values = self._node.values
        own = column_settings.own_values(values, self._column)
        # It is there before it is needed, or its coming would move the field being typed in.
        self.give_back.setVisible(self.one.isChecked())
        self.give_back.setEnabled(bool(own))
        if not (self.one.isChecked() or (self._is_alone and own)):
            return Scoped(values, errors, without_use(values, types), self._exceptions())
        values = column_settings.values_for(values, self._column)
        if problems := BinningOptions.problems(values):
            errors = problems
        hidden = without_use(values, types, self._column)
        if self._is_alone:
            return Scoped(values, errors, hidden, {})
        notes = dict.fromkeys(own, f"Set for {quoted(self._column)} only.")
        return Scoped(values, errors, hidden | set(column_settings.SHARED_BY_ALL), notes)

    def to_node(self, changes: Values) -> Values:
        """A change in the form, as a change to the node. A lone column's goes where it is set."""
        values = self._node.values
        is_own = changes.keys() <= column_settings.own_values(values, self._column).keys()
        if self.one.isChecked() or (self._is_alone and is_own):
            return column_settings.changed(values, {self._column: changes})
        return changes

    def _exceptions(self) -> dict[str, str]:
        """For each field, the columns that it does not reach."""
        owners: dict[str, list[str]] = {}
        for name, own in column_settings.gathered(self._node.values).items():
            for field in own:
                owners.setdefault(field, []).append(name)
        return {field: f"Set apart for {listed(names, most=3)}." for field, names in owners.items()}

    def _switch(self) -> None:
        self._goes_one_by_one = self.one.isChecked()
        self.switched.emit()

    def _give_back(self) -> None:
        self._goes_one_by_one = False
        self.all.setChecked(True)
        self.edited.emit(column_settings.changed(self._node.values, {self._column: None}))
