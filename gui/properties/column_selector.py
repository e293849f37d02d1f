"""Choosing columns, by name or with rules."""

from typing import Any

import msgspec
import pandas as pd
from qtpy.QtCore import QModelIndex, QStringListModel, Qt, Signal
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListView, QTabWidget, QWidget

from binstudio.core.base.errors import StudioError
from binstudio.core.base.notices import collect_notices
from binstudio.core.base.words import counted, listed
from binstudio.core.columns.names import column_names
from binstudio.core.columns.numbers import column_types
from binstudio.core.columns.selection import COLUMN_TYPES, Rule, Rules, Selection, select

from ..widgets.basic import STRETCH, Choice, IconButton, button, column, holding, label, named, row
from ..widgets.waiting import waited_for

_HINTS = {"name": "age, income", "index": "1-3, 7", "type": ", ".join(COLUMN_TYPES)}


class NameList(QWidget):
    """A searchable list. Filtering is plain Python over plain strings, so thousands are quick."""

    picked = Signal(object)

    def __init__(self, title: str, types: dict[str, str], empty_means: str = "") -> None:
        super().__init__()
        self._title, self._types, self._empty_means = title, types, empty_means
        self.names: list[str] = []
        self.visible: list[str] = []
        self._heading, self.search = label(role="strong"), named(QLineEdit(), f"Search {title}")
        self.search.setPlaceholderText("Search")
        self._kind = Choice(f"Type of {title}")
        self._kind.offer(["All types", *(kind.title() for kind in COLUMN_TYPES)], 0)
        self._model, self.view = QStringListModel(self), named(QListView(), title)
        self.view.setModel(self._model)
        self.view.setUniformItemSizes(True)
        self.view.setLayoutMode(QListView.LayoutMode.Batched)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setLayout(column(self._heading, row(self.search, self._kind), self.view))
        self.search.textChanged.connect(lambda: self.show_names(self.names))
        self._kind.activated.connect(lambda: self.show_names(self.names))
        self.view.doubleClicked.connect(self._pick_one)

    def show_names(self, names: list[str]) -> None:
        typed, kind = (
            self.search.text().casefold(),
            (None, *COLUMN_TYPES)[self._kind.currentIndex()],
        )
        self.names = names
        self.visible = [
            n for n in names if typed in n.casefold() and kind in (None, self._types.get(n))
        ]
        self._model.setStringList(self.visible)
        extent = f"{len(names):,}" if names or not self._empty_means else self._empty_means
        self._heading.setText(f"{self._title} ({extent})")

    def highlighted(self) -> list[str]:
        return [self.visible[at] for at in sorted(i.row() for i in self.view.selectedIndexes())]

    def _pick_one(self, index: QModelIndex) -> None:
        self.picked.emit([self.visible[index.row()]])


class RuleRow(QWidget):
    changed = Signal()

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.action, self.by = Choice("Include or exclude"), Choice("Match by", 12)
        self.action.offer(["Include", "Exclude"], rule.action == "exclude")
        self.by.offer(["by name", "by index", "by type"], list(_HINTS).index(rule.by))
        text = ", ".join(rule.values)
        if any("," in value for value in rule.values):  # Even one alone needs its semicolon.
            text = " ".join(f"{value};" for value in rule.values)
        self.values = named(QLineEdit(text), "What to match")
        self.setLayout(row(self.action, self.by, self.values))
        for signal in (self.action.activated, self.by.activated, self.values.textChanged):
            signal.connect(lambda _: self.changed.emit())

    def rule(self) -> Rule:
        by, text = list(_HINTS)[self.by.currentIndex()], self.values.text()
        self.values.setPlaceholderText(f"such as {_HINTS[by]}")
        values = [part.strip() for part in text.split(";" if ";" in text else ",") if part.strip()]
        return Rule("exclude" if self.action.currentIndex() else "include", by, values)  # type: ignore[arg-type]


class ColumnSelector(QDialog):
    def __init__(
        self, parent: QWidget, dataset: pd.DataFrame, selection: Selection | None, default: str = ""
    ) -> None:
        """`default` says which columns are used while none is chosen."""
        super().__init__(parent)
        self._default = default
        self.setWindowTitle("Select columns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._dataset, self._names = dataset, column_names(dataset)
        self._verdict = label(role="quiet", wrap=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self.tabs = named(QTabWidget(), "Way to choose")
        self.tabs.addTab(self._by_name_page(), "By name")
        self.tabs.addTab(self._rules_page(), "With rules")
        foot = row(self._verdict, self.buttons)
        foot.setStretch(0, 1)
        self.setLayout(column(self.tabs, foot, margin=12))
        self.resize(720, 480)
        rules = (
            selection
            if isinstance(selection, Rules)
            else Rules(rules=[Rule("include", "type", ["numeric"])])
        )
        self._begin.offer(["no columns", "all columns"], rules.begin == "all")
        for rule in rules.rules:
            self._add_rule(rule)
        self.tabs.setCurrentIndex(isinstance(selection, Rules))
        self.tabs.currentChanged.connect(self._judge)
        self._choose(selection if isinstance(selection, list) else [])
        self.available.search.setFocus()

    def selection(self) -> Any:
        """As it is saved. Nothing chosen gives None, which is the parameter's default."""
        return msgspec.to_builtins(self._selection()) or None

    def _selection(self) -> Selection:
        if self.tabs.currentIndex() == 0:
            return self.chosen.names
        return Rules(
            "all" if self._begin.currentIndex() else "none", [r.rule() for r in self.rules]
        )

    def _by_name_page(self) -> QWidget:
        types = dict(zip(self._names, waited_for(column_types, self._dataset), strict=True))
        self.available = NameList("Available", types)
        self.chosen = NameList("Selected", types, self._default.lower())
        self.available.picked.connect(self._add)
        self.chosen.picked.connect(self._remove)
        movers = column(
            STRETCH,
            button("Add", lambda: self._add(self.available.highlighted())),
            button("Add all", lambda: self._add(self.available.visible)),
            button("Remove", lambda: self._remove(self.chosen.highlighted())),
            button("Remove all", lambda: self._remove(self.chosen.visible)),
            STRETCH,
        )
        return holding(row(self.available, movers, self.chosen, margin=10, spacing=10))

    def _rules_page(self) -> QWidget:
        self._begin, self._rule_list = Choice("Begin with", 12), column()
        self.rules: list[RuleRow] = []
        self._begin.activated.connect(self._judge)
        more = button("Add a rule", lambda: self._add_rule(Rule("exclude", "name", [])))
        start = row(label("Begin with"), self._begin, STRETCH)
        return holding(column(start, self._rule_list, row(more, STRETCH), STRETCH, margin=10))

    def _add_rule(self, rule: Rule) -> None:
        made = RuleRow(rule)

        def remove() -> None:
            self.rules.remove(made)
            line.deleteLater()
            self._judge()

        line = holding(row(made, IconButton("close", "Remove this rule", remove)))
        self.rules.append(made)
        self._rule_list.addWidget(line)
        made.changed.connect(self._judge)
        made.rule()

    def _add(self, names: list[str]) -> None:
        self._choose(self.chosen.names + names)

    def _remove(self, names: list[str]) -> None:
        going = set(names)
        self._choose([name for name in self.chosen.names if name not in going])

    def _choose(self, names: list[str]) -> None:
        taken = set(names)
        self.chosen.show_names(names)
        self.available.show_names([name for name in self._names if name not in taken])
        self._judge()

    def _confirm(self) -> None:
        """Highlighting columns and pressing OK means to choose them."""
        if self.tabs.currentIndex() == 0:
            self._add(self.available.highlighted())
        self.accept()

    def _judge(self) -> None:
        try:
            with collect_notices():
                names = [self._names[at] for at in select(self._dataset, self._selection())]
            self._verdict.setText(f"{counted(len(names), 'column')}: {listed(names, most=4)}")
        except StudioError as error:
            hint = "Double-click a column to choose it."
            if self._default:
                hint = f"{self._default} are used until you choose some. {hint}"
            self._verdict.setText(error.message if self._selection() else hint)
