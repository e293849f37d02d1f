"""The small controls above and below the bins."""

from collections.abc import Callable

from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QWidget

from ..widgets.basic import (
    STRETCH,
    Choice,
    IconButton,
    button,
    column,
    holding,
    label,
    menu_text,
    row,
)
from .advice import Advice

_LONGEST_ADVICE = 600


class Stepper(QWidget):
    """A drop-down of columns or groups, with buttons to step through it."""

    chosen = Signal(int)

    def __init__(self, title: str, noun: str, characters: int) -> None:
        super().__init__()
        self.box, self._place = Choice(f"{noun.title()} shown", characters), label(role="quiet")
        back = IconButton("chevron-left", f"Previous {noun}", lambda: self._step(-1))
        on = IconButton("chevron-right", f"Next {noun}", lambda: self._step(1))
        self._steps = holding(row(back, on, self._place, spacing=4))
        self._choosers = holding(row(self.box, self._steps, spacing=4))
        self._name = label(role="strong")
        self._name.hide()
        self.setLayout(row(label(title, "strong"), self._name, self._choosers, spacing=4))
        self.box.activated.connect(self.chosen)

    def offer(self, texts: list[str], current: str) -> None:
        texts = [*texts, current] if current and current not in texts else texts
        at = texts.index(current) if current else -1
        self.box.offer(texts, at)
        self._name.setText(self.fontMetrics().elidedText(current, Qt.TextElideMode.ElideRight, 200))
        self._place.setText(f"{at + 1:,} of {len(texts):,}")
        self._steps.setVisible(len(texts) > 1)

    def show_box(self, is_shown: bool) -> None:
        """Otherwise something else does the choosing, and this only names the choice."""
        self._choosers.setVisible(is_shown)
        self._name.setVisible(not is_shown)

    def _step(self, by: int) -> None:
        if count := self.box.count():
            self.box.setCurrentIndex((self.box.currentIndex() + by) % count)
            self.chosen.emit(self.box.currentIndex())


class AdviceBar(QWidget):
    taken = Signal(object)
    """With the gesture whose button was pressed."""

    def __init__(self, reset: Callable[[], object], centred: bool = False) -> None:
        super().__init__()
        self._advice = Advice("")
        self.text = label(role="quiet", wrap=True)
        self._offer = button("", lambda: self.taken.emit(self._advice.gesture))
        self._reset = button("Reset", reset)
        self._reset.setToolTip("Go back to the bins that the mode gives")
        if centred:
            self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            buttons = row(STRETCH, self._offer, self._reset, STRETCH)
            self.setLayout(column(STRETCH, self.text, buttons, STRETCH, margin=16, spacing=10))
        else:
            self.setLayout(line := row(self.text, self._offer, self._reset))
            line.setStretch(0, 1)
            # Or the chart would jump under the pointer when a button comes or goes.
            line.addStrut(self._reset.sizeHint().height())

    def show_advice(self, advice: Advice, can_reset: bool) -> None:
        self.text.setText(advice.text[:_LONGEST_ADVICE])
        self.text.setProperty("role", advice.role)
        self.text.style().polish(self.text)
        self._advice = advice
        self._offer.setText(menu_text(advice.offer))
        self._offer.setVisible(bool(advice.offer))
        self._reset.setVisible(can_reset)
