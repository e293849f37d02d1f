"""One editor for each kind of parameter."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from qtpy.QtCore import QUrl, Signal
from qtpy.QtGui import QDesktopServices
from qtpy.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from binstudio.core.base.decimals import written
from binstudio.core.base.files import stamp
from binstudio.core.base.words import counted, joined
from binstudio.core.columns.names import column_names
from binstudio.core.columns.selection import describe_selection
from binstudio.core.settings.parameters import Kind, Parameter, Values, is_blank

from ..widgets import dialogs
from ..widgets.basic import Choice, IconButton, button, column, holding, label, named, row, tooltip
from .column_selector import ColumnSelector

_MOST_ECHOED = 30


@dataclass(frozen=True)
class Context:
    """What is known of the node's data, before any run."""

    dataset: pd.DataFrame | None = None
    detected: dict[str, Any] = field(default_factory=dict)
    offers: dict[Kind, list[str]] = field(default_factory=dict)
    folder: Path | None = None
    missing_files: set[Path] = field(default_factory=set)
    notes: dict[str, str] = field(default_factory=dict)
    """What to say under a field, by its name."""
    inputs: Sequence[Any] = ()
    """What has reached each of the node's inputs."""
    values: Values = field(default_factory=dict)
    """All of the node's, for a field that depends on another."""
    is_written: bool = False
    """Whether the node's output file holds its present result."""


class Editor(QWidget):
    edited = Signal(object, object)
    """With the new raw value, and a token that is the same for all keystrokes of one visit."""

    control: QWidget

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self.parameter, self.about = parameter, parameter.about
        self.raw: Any = None
        self.context = Context()
        self.build()
        self.setFocusProxy(named(self.control, self.about.label))
        self.control.setAccessibleDescription(self.about.help)

    def build(self) -> None:
        raise NotImplementedError

    def display(self) -> None:
        raise NotImplementedError

    def show_value(self, raw: Any, context: Context) -> None:
        self.raw, self.context = raw, context
        self.display()

    def valid(self, raw: Any) -> Any:
        return self.parameter.if_valid(raw)

    def empty_means(self) -> str:
        found = self.context.detected.get(self.parameter.name)
        words = self.about.choices.get(str(found), found)
        return self.about.placeholder if found is None else f"{self.about.placeholder} ({words})"


class SwitchEditor(Editor):
    control: QCheckBox

    def build(self) -> None:
        self.control = QCheckBox(self.about.label)
        self.control.clicked.connect(lambda on: self.edited.emit(on, None))
        self.setLayout(row(self.control))

    def display(self) -> None:
        self.control.setChecked(bool(self.valid(self.raw)))


class ChoiceEditor(Editor):
    """Fixed choices, or names from the data."""

    control: Choice

    def build(self) -> None:
        self.control = Choice(self.about.label)
        self._keys: list[Any] = []
        self.control.activated.connect(lambda at: self.edited.emit(self._keys[at], None))
        self.setLayout(row(self.control))

    def display(self) -> None:
        names, dataset = self.context.offers.get(self.about.kind, []), self.context.dataset
        if self.about.kind is Kind.COLUMN and dataset is not None:
            names = column_names(dataset)
        options: dict[Any, str] = (
            {None: self.empty_means()} if self.parameter.default is None else {}
        )
        options |= dict(self.about.choices) | {name: name for name in names}
        if "auto" in options and (found := self.context.detected.get(self.parameter.name)):
            options["auto"] += f" ({options[found].lower()})"
        value = self.valid(self.raw)
        if value is None and not is_blank(self.raw):
            value = str(self.raw)
        options.setdefault(value, str(value))
        self._keys = list(options)
        self.control.offer(list(options.values()), self._keys.index(value))


class TextEditor(Editor):
    """Every keystroke is an edit, so that the preview follows the typing."""

    control: QLineEdit

    def build(self) -> None:
        self.control, self._echo = QLineEdit(), label(role="quiet", wrap=True)
        self.control.setMaxLength(10**7)
        self._visit: object = object()
        self._sent: Any = self
        self.control.textEdited.connect(self._send)
        self.control.editingFinished.connect(lambda: setattr(self, "_visit", object()))
        self.setLayout(column(self.control, self._echo, spacing=2))

    def display(self) -> None:
        if self.raw != self._sent:
            self.control.setText(_as_typed(self.raw))
            self._sent, self._visit = self.raw, object()
        by_column = isinstance(self.raw, dict) and not self.control.text()
        self.control.setPlaceholderText(
            "Named column by column in the bin table" if by_column else self.empty_means()
        )
        numbers = self.valid(self.raw) if self.about.kind is Kind.NUMBERS else None
        self._echo.setVisible(bool(numbers))
        if numbers:
            read = joined([_as_typed(number) for number in numbers], most=_MOST_ECHOED)
            noun = "value" if any(isinstance(each, str) for each in numbers) else "number"
            self._echo.setText(f"Read as {counted(len(numbers), noun)}: {read}")

    def _send(self, text: str) -> None:
        self._sent = None if not text and self.parameter.default is None else text
        if (
            self.about.kind in (Kind.WHOLE, Kind.NUMBER)
            and (number := self.valid(text)) is not None
        ):
            self._sent = number
        self.edited.emit(self._sent, self._visit)


class CellsEditor(Editor):
    control: QPlainTextEdit

    def build(self) -> None:
        self.control = QPlainTextEdit()
        self.control.setPlaceholderText(self.about.placeholder)
        self.control.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.control.setTabChangesFocus(True)
        self.control.textChanged.connect(lambda: self.edited.emit(self.control.toPlainText(), self))
        self.setLayout(row(self.control))

    def display(self) -> None:
        if (text := _as_typed(self.raw)) != self.control.toPlainText():
            self.control.blockSignals(True)
            self.control.setPlainText(text)
            self.control.blockSignals(False)


class FileEditor(Editor):
    control: QLineEdit

    def build(self) -> None:
        self.control = QLineEdit()
        self.browse = button("Browse...", self._browse)
        self.control.setPlaceholderText(self.about.placeholder)
        self.control.editingFinished.connect(self._send)
        self._openers = holding(
            row(
                button("Open", lambda: _open(self._path())),
                button("Open Its Folder", lambda: _open((self._path() or Path()).parent)),
            )
        )
        self.setLayout(column(row(self.control, self.browse), self._openers))

    def display(self) -> None:
        path, folder = self._path(), self.context.folder
        if not self.control.isModified():
            nearby = path and folder and path.is_relative_to(folder)
            self.control.setText(
                str(path.relative_to(folder)) if path and folder and nearby else _as_typed(self.raw)
            )
        self.control.setToolTip(tooltip(str(path or "")))
        lost = self.about.kind is Kind.FILE_IN and path in self.context.missing_files
        self.browse.setText("Locate..." if lost else "Browse...")
        # Never a file that the flow merely names, which might be a program.
        is_output = self.about.kind is Kind.FILE_OUT and path is not None
        self._openers.setVisible(is_output and self.context.is_written)

    def _path(self) -> Path | None:
        return Path(self.raw) if isinstance(self.raw, str) and not is_blank(self.raw) else None

    def _send(self) -> None:
        if self.control.isModified():
            self.control.setModified(False)
            # Windows' "Copy as path" adds the quotes.
            self.edited.emit(self.control.text().strip(' "') or None, None)

    def _browse(self) -> None:
        about, path, folder = self.about, self._path(), self.context.folder
        if about.kind is Kind.FILE_IN:
            start = path.parent if path and stamp(path.parent) else folder
            chosen = dialogs.choose_file(self, about.label, about.suffixes, start)
        else:
            chosen = dialogs.choose_new_file(
                self, about.label, about.suffixes, path or (folder or Path()) / "result"
            )
        if chosen:
            self.control.setModified(False)
            self.edited.emit(str(chosen), None)


class ColumnsEditor(Editor):
    def build(self) -> None:
        self._summary = label(wrap=True)
        self.control = button("Launch column selector", self._launch)
        self._reset = IconButton(
            "close", "Clear the selection", lambda: self.edited.emit(None, None)
        )
        self.setLayout(column(row(self._summary, self._reset), self.control, spacing=3))

    def display(self) -> None:
        selection = self.valid(self.raw)
        self._summary.setText(
            describe_selection(selection)[:400] if selection else self.about.placeholder
        )
        self._reset.setVisible(self.raw is not None)
        has_data = self.context.dataset is not None
        self.control.setEnabled(has_data)
        self.control.setToolTip("" if has_data else "Wire a dataset to this node first.")

    def _launch(self) -> None:
        assert self.context.dataset is not None
        default = "" if self.about.required else self.about.placeholder
        selector = ColumnSelector(self, self.context.dataset, self.valid(self.raw), default)
        selector.accepted.connect(lambda: self.edited.emit(selector.selection(), None))
        selector.open()


class ColumnTypesEditor(Editor):
    """Pick a column, then its type."""

    control: Choice
    _TYPES = {None: "Detect", "number": "Number", "text": "Text"}

    def build(self) -> None:
        self.control, self.kind = Choice("Column"), Choice("Type of that column")
        self._set = label(role="quiet", wrap=True)
        self.control.activated.connect(self.display)
        self.kind.activated.connect(self._send)
        self.setLayout(column(row(self.control, self.kind), self._set, spacing=2))

    def display(self) -> None:
        wishes = self.valid(self.raw) or {}
        names = list(dict.fromkeys([*self.context.offers.get(Kind.COLUMN_TYPES, []), *wishes]))
        current = self.control.currentText()
        if names:  # The columns are unknown for a moment while the file is read again.
            self.control.offer(names, names.index(current) if current in names else 0)
        self.kind.offer(
            list(self._TYPES.values()),
            list(self._TYPES).index(wishes.get(self.control.currentText())),
        )
        self._set.setText(", ".join(f"{name}: {kind}" for name, kind in wishes.items())[:400])
        self._set.setVisible(bool(wishes))

    def _send(self, at: int) -> None:
        wishes = (self.valid(self.raw) or {}) | {self.control.currentText(): list(self._TYPES)[at]}
        self.edited.emit(
            {name: kind for name, kind in wishes.items() if kind and name} or None, None
        )


def _open(path: Path | None) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))


def _as_typed(raw: Any) -> str:
    if isinstance(raw, list | tuple):
        texts = list(map(_as_typed, raw))
        return ("; " if any("," in text for text in texts) else ", ").join(texts)
    if isinstance(raw, dict) and all(isinstance(each, list) for each in raw.values()):
        return "; ".join(f"{name}: {_as_typed(each)}" for name, each in raw.items())
    if isinstance(raw, float):
        return written(raw)
    return "" if raw is None or isinstance(raw, dict) else str(raw)


EDITORS: dict[Kind, type[Editor]] = {
    Kind.SWITCH: SwitchEditor,
    **dict.fromkeys((Kind.CHOICE, Kind.COLUMN, Kind.OUTCOME, Kind.SHEET), ChoiceEditor),
    **dict.fromkeys((Kind.WHOLE, Kind.NUMBER, Kind.NUMBERS, Kind.TEXT), TextEditor),
    **dict.fromkeys((Kind.FILE_IN, Kind.FILE_OUT), FileEditor),
    Kind.COLUMNS: ColumnsEditor,
    Kind.COLUMN_TYPES: ColumnTypesEditor,
    Kind.CELLS: CellsEditor,
}
