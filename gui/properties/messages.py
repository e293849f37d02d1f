"""A node's errors and notices, each with a way to the field at fault or to a cure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFrame, QWidget

from ..widgets.basic import STRETCH, Scrolling, button, clear, column, label, row, with_role

_MORE_AT_ONCE = 20
_TALLEST, _TALLEST_ABOUT_ROWS = 240, 340


@dataclass(frozen=True)
class Message:
    text: str
    is_error: bool = False
    offer: str = ""
    act: Callable[[], object] = field(default=lambda: None, compare=False)
    cures: bool = False
    is_about_rows: bool = False
    """The wrong rows may have been read, which spoils everything after."""


class Messages(Scrolling):
    """It stands at the foot of the pane, where its coming and going moves no field."""

    def __init__(self) -> None:
        super().__init__(layout := column(margin=12, spacing=5))
        self._layout = layout
        self.shown: list[Message] = []
        self.hide()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        about_rows = any(each.is_about_rows for each in self.shown)
        return min(
            self._layout.heightForWidth(width), _TALLEST_ABOUT_ROWS if about_rows else _TALLEST
        )

    def show_messages(self, messages: Sequence[Message], has_room: bool) -> None:
        if list(messages) != self.shown:
            self.shown = list(messages)
            about_rows = sum(each.is_about_rows for each in messages)
            self._show(_MORE_AT_ONCE if has_room else max(1, about_rows))

    def _show(self, count: int) -> None:
        """Few at first, so that a run's notices do not push the fields out of sight."""
        clear(self._layout)
        ranked = sorted(self.shown, key=lambda each: (not each.is_about_rows, not each.cures))
        for message in ranked[:count]:
            self._add(_card(message))
        if (rest := len(self.shown) - count) > 0:
            self._add(button(f"Show {rest:,} more", lambda: self._show(count + _MORE_AT_ONCE)))
        self.setVisible(bool(self.shown))
        self.updateGeometry()

    def _add(self, widget: QWidget) -> None:
        self._layout.addWidget(widget)
        widget.show()  # Now, so that it counts towards the height.


def _card(message: Message) -> QFrame:
    card = with_role(QFrame(), "error" if message.is_error else "notice")
    text = label(message.text if message.is_error else f"Notice: {message.text}", wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    offers = [row(button(message.offer, message.act), STRETCH)] if message.offer else []
    card.setLayout(column(text, *offers, margin=8))
    return card
