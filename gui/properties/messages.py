"""A node's errors and notices, each with a way to the field at fault or to a cure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFrame, QWidget

from ..widgets import STRETCH, button, clear, column, label, row, with_role

_MOST_SHOWN = 4


@dataclass(frozen=True)
class Message:
    text: str
    is_error: bool = False
    offer: str = ""
    act: Callable[[], object] = field(default=lambda: None, compare=False)


class Messages(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Message] = []
        self._layout = column(spacing=5)
        self.setLayout(self._layout)
        self.hide()

    def show_messages(self, messages: Sequence[Message]) -> None:
        messages = list(messages)
        if len(messages) > _MOST_SHOWN + 1:
            rest = len(messages) - _MOST_SHOWN
            messages[_MOST_SHOWN:] = [Message(f"{rest:,} more are under Node, View Log.")]
        if messages != self.shown:
            self.shown = messages
            clear(self._layout)
            for message in messages:
                self._layout.addWidget(_card(message))
        self.setVisible(bool(messages))


def _card(message: Message) -> QFrame:
    card = with_role(QFrame(), "error" if message.is_error else "notice")
    text = label(message.text if message.is_error else f"Notice: {message.text}", wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    offers = [row(button(message.offer, message.act), STRETCH)] if message.offer else []
    card.setLayout(column(text, *offers, margin=8))
    return card
