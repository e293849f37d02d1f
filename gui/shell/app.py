"""Starting the window, and catching whatever would otherwise be a traceback."""

import gc
import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from qtpy.QtCore import QTimer
from qtpy.QtGui import QIcon
from qtpy.QtWidgets import QApplication

from binstudio.core.base.errors import StudioError, as_studio_error
from binstudio.core.base.folders import settings_folder

from ..session import preferences
from ..widgets import dialogs
from ..widgets.theme import ART, apply_theme
from .window import MainWindow

# While a worker runs Python code, the UI thread waits this long for its turn after each Qt call.
_SWITCH_SECONDS = 0.0001


def launch(path: Path | None = None, example: bool = False) -> None:
    try:
        app, window = start(path, example)
    except Exception as error:
        # Started from an icon, there is no terminal for the message.
        if QApplication.instance() and not (sys.stderr and sys.stderr.isatty()):
            dialogs.tell(None, f"Bin Studio could not start. {as_studio_error(error)}")
        raise
    app.exec()
    window.deleteLater()


def start(path: Path | None = None, example: bool = False) -> tuple[QApplication, MainWindow]:
    app = QApplication(["binstudio"])
    app.setApplicationName("Bin Studio")
    app.setDesktopFileName("binstudio")
    app.setWindowIcon(QIcon(str(ART / "icon.svg")))
    app.setStyle("Fusion")
    apply_theme(app, preferences.theme())
    sys.setswitchinterval(_SWITCH_SECONDS)
    window = MainWindow()
    sys.excepthook = ExceptionReporter(window)
    app.styleHints().colorSchemeChanged.connect(lambda: window.set_theme(preferences.theme()))
    window.show()
    # The libraries' objects live for good. Setting them aside keeps each collection brief.
    gc.freeze()

    def open_first() -> None:
        if not window.flows.offer_recovery():
            if path:
                window.flows.open(path)
            elif example:
                window.open_first_example()

    QTimer.singleShot(0, open_first)
    return app, window


class ExceptionReporter:
    """A StudioError that reaches here is shown as it is. Anything else is logged as well."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._is_showing = window, False
        self.log_path = settings_folder() / "binstudio.log"
        self.handler = RotatingFileHandler(
            self.log_path, maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
        )
        self.handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logging.getLogger("binstudio").addHandler(self.handler)

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        text = str(error)
        if not isinstance(error, StudioError):
            logging.getLogger("binstudio").error("Unexpected", exc_info=(kind, error, trace))
            self._window.flows.recovery.keep()
            text = f"Something went wrong, but your flow is safe. Details are in {self.log_path}"
        if not self._is_showing:
            self._is_showing = True
            # Later, because the fault may have come in the middle of painting.
            QTimer.singleShot(0, lambda: self._show(text))

    def _show(self, text: str) -> None:
        dialogs.tell(self._window, text)
        self._is_showing = False
