"""Starting the window."""

import gc
import sys
from pathlib import Path

from qtpy.QtCore import QTimer
from qtpy.QtGui import QIcon
from qtpy.QtWidgets import QApplication

from binstudio.core.base.errors import as_studio_error

from ..session import preferences
from ..widgets import dialogs
from ..widgets.theme import ART, apply_theme
from .faults import ExceptionReporter, start_log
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
    start_log()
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
