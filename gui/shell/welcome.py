"""What an empty canvas says."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from qtpy.QtCore import QEvent, QSize, Qt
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
_ACROSS = 2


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
        offer = label("Or start from a question, and then swap in your own file", "quiet")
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
        words = column(label(question, "strong"), label(subject, "quiet"), spacing=1)
        self._content = row(self._icon, words, STRETCH, margin=10, spacing=10)
        self.setLayout(self._content)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: pressed())
        self._draw()

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()
        super().changeEvent(event)

    def _draw(self) -> None:
        self._icon.setPixmap(icon(self._picture, "accent").pixmap(28))
