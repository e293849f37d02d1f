"""Small widget makers. Qt takes text like <b> for markup, so users' text goes through here."""

import html
from collections.abc import Callable
from typing import TypeVar

from qtpy.QtCore import QEvent, QSize, Qt
from qtpy.QtGui import QAction, QKeySequence, QResizeEvent, QWheelEvent
from qtpy.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from .theme import icon

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)

STRETCH = None
_LONGEST_LABEL, _WIDEST_LIST = 2000, 480


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = with_role(QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text[:_LONGEST_LABEL])
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # Or one long word would widen the whole pane.
    return made


def tooltip(text: str) -> str:
    return text and f"<p>{html.escape(text[:_LONGEST_LABEL])}</p>".replace("\n", "<br>")


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def with_role(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def button(text: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def search_box(name: str, hint: str = "") -> QLineEdit:
    made = named(QLineEdit(placeholderText=hint or name), name)
    # Qt's own button would load the system's icons, which takes a tenth of a second.
    wipe = QAction(icon("close-circle", "wire"), "Clear", made)
    made.addAction(wipe, QLineEdit.ActionPosition.TrailingPosition)
    made.findChildren(QToolButton)[0].setAccessibleName("Clear")
    wipe.setVisible(False)
    wipe.triggered.connect(made.clear)
    made.textChanged.connect(lambda text: wipe.setVisible(bool(text)))
    return made


def action(
    owner: QWidget, text: str, act: Callable[[], object], *keys: QKeySequence.StandardKey | str
) -> QAction:
    """An action added to a menu or widget. A standard key brings all of the platform's bindings."""
    made = QAction(text, owner)
    bindings = [
        [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys
    ]
    # A key listed twice would count as ambiguous, and do nothing.
    made.setShortcuts(
        list({each.toString(): each for group in bindings for each in group}.values())
    )
    made.triggered.connect(lambda: act())
    owner.addAction(made)
    return made


class IconButton(QToolButton):
    def __init__(self, picture: str, name: str, pressed: Callable[[], object]) -> None:
        super().__init__()
        self.show_as(picture, name)
        self.setMinimumSize(24, 24)
        self.clicked.connect(lambda: pressed())

    def show_as(self, picture: str, name: str) -> None:
        self._picture = picture
        self.setIcon(icon(picture))
        self.setToolTip(name)
        self.setAccessibleName(name)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.setIcon(icon(self._picture))
        super().changeEvent(event)


class Choice(QComboBox):
    """A drop-down that a long item cannot widen, and that scrolling past does not change."""

    def __init__(self, name: str, characters: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumContentsLength(characters)
        self.setMaxVisibleItems(16)
        self._texts: list[str] = []

    def sizeHint(self) -> QSize:
        """As by AdjustToMinimumContentsLengthWithIcon, which would build the list at once."""
        side = self.iconSize().height()
        room = QSize(side + 4, max(0, side - self.fontMetrics().height()))
        return super().minimumSizeHint() + room

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def offer(self, texts: list[str], current: int) -> None:
        if texts != self._texts:
            self._texts = texts
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(current)

    def showPopup(self) -> None:
        """The list is as wide as its items, or names that start alike could not be told apart."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, _WIDEST_LIST))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Scrolling(QScrollArea):
    """Scrolls a layout up and down, and keeps the field being typed in within sight."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.content = holding(layout)
        self.setWidget(self.content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (field := self.content.focusWidget()) and field.hasFocus():
            self.ensureWidgetVisible(field, 0, 0)


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(layout: L, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is not None:
            layout.addWidget(part)
    return layout
