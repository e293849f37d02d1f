"""What an empty canvas says."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from qtpy.QtCore import QEvent, QSize, Qt
from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QSizePolicy

from binstudio.nodes.examples import EXAMPLES, title_of
from binstudio.nodes.flow_file import FLOW_SUFFIX

from ..widgets.basic import STRETCH, button, column, label, named, row, with_role
from ..widgets.theme import icon

_GALLERY = {
    "aged-debt": ("cash-clock", "Invoices by days overdue"),
    "pay-quartiles": ("account-group-outline", "Staff by pay and gender"),
    "best-customers": ("cart-outline", "Orders, scored by RFM"),
    "would-recommend": ("comment-quote-outline", "A survey's scores, 0 to 10"),
    "grades": ("school-outline", "Marks and grade boundaries"),
    "4-credit-scorecard": ("scale-balance", "Loans, and a scorecard"),
}
_ACROSS, _PICTURE, _GAP = 2, 28, 10


class Welcome(QFrame):
    """It takes no drops itself, so a file dropped on it lands on the canvas beneath."""

    def __init__(
        self, add_file: Callable[[], object], open_example: Callable[[Path], object]
    ) -> None:
        super().__init__()
        with_role(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        heading = label("Drop a CSV or Excel file here", "heading")
        steps = label("Then add Group Data into Bins from the left.", "quiet")
        offer = label("Or start from a question", "quiet")
        for text in (heading, steps, offer):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        gallery = QGridLayout()
        gallery.setSpacing(8)
        for at, (name, (picture, subject)) in enumerate(_GALLERY.items()):
            path = EXAMPLES / f"{name}{FLOW_SUFFIX}"
            card = Card(picture, title_of(path), subject, partial(open_example, path))
            gallery.addWidget(card, *divmod(at, _ACROSS))
            gallery.setColumnStretch(at % _ACROSS, 1)
        choose = row(STRETCH, button("Choose a File...", add_file), STRETCH)
        layout = column(heading, steps, choose, offer, gallery, margin=26, spacing=10)
        layout.insertSpacing(3, 22)
        self.setLayout(layout)


class Card(QPushButton):
    def __init__(
        self, picture: str, question: str, subject: str, pressed: Callable[[], object]
    ) -> None:
        super().__init__()
        named(self, question)
        self._picture, self._icon = picture, QLabel()
        self._question, self._subject = label(question, "strong"), label(subject, "quiet")
        words = column(self._question, self._subject, spacing=1)
        content = row(self._icon, words, margin=_GAP, spacing=_GAP)
        content.setStretch(1, 1)
        self.setLayout(content)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: pressed())
        self._draw()

    def sizeHint(self) -> QSize:
        """The same for all, so that they turn narrow together."""
        cards = (self.parentWidget() or self).findChildren(Card) or [self]
        width = max(line.width() for card in cards for line in card.lines())
        height = sum(line.height() for line in self.lines())
        return QSize(width + _PICTURE + 4 * _GAP, height + 2 * _GAP + 2)

    def lines(self) -> list[QSize]:
        return [each.fontMetrics().size(0, each.text()) for each in (self._question, self._subject)]

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen there is room for the question alone."""
        is_narrow = self.width() < self.sizeHint().width()
        self._question.setWordWrap(is_narrow)
        for extra in (self._icon, self._subject):
            extra.setHidden(is_narrow)
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()
        super().changeEvent(event)

    def _draw(self) -> None:
        self._icon.setPixmap(icon(self._picture, "accent").pixmap(_PICTURE))
