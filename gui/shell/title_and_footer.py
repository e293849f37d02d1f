"""The strip above the canvas and the dark bar at the foot."""

from collections.abc import Callable

from qtpy.QtCore import QSize, Qt, QTimer
from qtpy.QtGui import QAction
from qtpy.QtWidgets import QFrame, QLineEdit, QProgressBar, QToolButton

from binstudio.nodes.examples import sample_reader

from ..session.document import Document
from ..session.runs import Runs
from ..widgets.basic import STRETCH, button, column, label, named, row, with_role
from ..widgets.theme import icon

_UNKEPT = (
    "Your changes are not being kept against a crash, because Bin Studio's settings folder is "
    "full or read-only. Save the flow, and free some space."
)


class TitleBar(QFrame):
    def __init__(self, document: Document, use_own_file: Callable[[], object]) -> None:
        super().__init__()
        with_role(self, "title")
        self._document = document
        self.title, self.status = (
            named(with_role(QLineEdit(), "heading"), "Flow title"),
            label(role="quiet"),
        )
        self.title.setToolTip("The flow's title. Click to change it.")
        self.unkept = with_role(QFrame(), "error")
        self.unkept.setLayout(row(label(_UNKEPT, wrap=True), margin=8))
        self.own_file = button("Use My Own File...", use_own_file)
        self.own_file.setDefault(True)
        self.own_file.setToolTip("This example's data is made up. Ask the same of your own.")
        line = row(self.title, self.status, self.own_file, spacing=16)
        self.setLayout(column(line, self.unkept, margin=8))
        self.unkept.hide()
        self.title.editingFinished.connect(self._retitle)
        document.replaced.connect(self._refresh)
        document.changed.connect(lambda _, what: self._refresh() if what == "title" else None)
        document.results_outdated.connect(self.status.clear)
        document.replaced.connect(self.status.clear)
        for signal in (document.replaced, document.history.indexChanged):
            signal.connect(self._offer_own_file)
        self._refresh()
        self._offer_own_file()

    def _offer_own_file(self) -> None:
        self.own_file.setVisible(sample_reader(self._document.flow) is not None)

    def _refresh(self) -> None:
        self.title.setText(self._document.flow.title)
        self.title.setCursorPosition(0)

    def _retitle(self) -> None:
        if self.title.isModified():
            flow = self._document.flow
            self._document.set(flow, "title", self.title.text().strip() or flow.title)
            self._refresh()


class Footer(QFrame):
    def __init__(self, runs: Runs, actions: dict[str, QAction]) -> None:
        """`actions` are keyed by their icons; the last two are Cancel and Run."""
        super().__init__()
        with_role(self, "footer")
        self._runs = runs
        self.buttons = [self._button(picture, action) for picture, action in actions.items()]
        *others, self.cancel, self.run = self.buttons
        with_role(self.run, "run")
        self._doing, self.progress = label(), named(QProgressBar(), "Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedWidth(150)
        self.setLayout(
            row(
                *others,
                STRETCH,
                self._doing,
                self.progress,
                self.cancel,
                self.run,
                margin=7,
                spacing=8,
            )
        )
        self._ticker = QTimer(self, interval=150)
        self._ticker.timeout.connect(self._refresh)
        runs.updated.connect(self._on_update)
        self._refresh()

    def _button(self, picture: str, action: QAction) -> QToolButton:
        made = QToolButton()
        action.setIcon(icon(picture, "white"))
        action.setIconVisibleInMenu(False)
        made.setDefaultAction(action)
        made.setIconSize(QSize(18, 18))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return named(made, action.iconText())

    def _on_update(self) -> None:
        # Work that ends within a tick never shows, so the bar does not flicker.
        if not self._runs.is_busy:
            self._ticker.stop()
            self._refresh()
        elif not self._ticker.isActive():
            self._ticker.start()

    def _refresh(self) -> None:
        runs, share = self._runs, self._runs.share_done
        for widget in (self._doing, self.progress, self.cancel):
            widget.setVisible(runs.is_busy)
        self._doing.setText(runs.doing[:40])
        self.progress.setRange(0, 0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
