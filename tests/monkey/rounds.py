"""Playing rounds, each in a new window with new files, and noticing whatever goes wrong."""

import faulthandler
import logging
import os
import sys
import time
import traceback
import warnings
from random import Random

from qtpy.QtCore import QEvent, QThread, QTimer, qInstallMessageHandler
from qtpy.QtGui import QDesktopServices
from qtpy.QtWidgets import QApplication, QDialog, QFileDialog

from binstudio.core import Notice, StudioError
from binstudio.gui.shell.window import MainWindow
from binstudio.nodes.flow_file import FLOW_SUFFIX, load_flow, save_flow, to_record

from . import hands
from .moves import Monkey

_HANG_SECONDS = 100
# Of the screen that is not there, and of the monkey's own aim.
_HARMLESS = ("This plugin does not support", "Mouse event at")


class Faults(logging.Handler):
    """Exceptions on any thread, Python's warnings and Qt's."""

    def __init__(self):
        super().__init__()
        self.found = []
        sys.excepthook = lambda kind, error, trace: self.raised(error)
        sys.unraisablehook = lambda unraisable: self.raised(unraisable.exc_value)
        logging.getLogger("binstudio").addHandler(self)
        qInstallMessageHandler(self._qt_said)
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", Notice)

    def raised(self, error):
        # The window shows a StudioError as a plain message, which is how it refuses things.
        if not isinstance(error, StudioError):
            self.found.append("".join(traceback.format_exception(error)))

    def emit(self, record):
        self.found.append(self.format(record))

    def _qt_said(self, kind, context, text):
        if not text.startswith(_HARMLESS):
            self.found.append("".join([*traceback.format_stack(limit=8)[:-1], f"Qt: {text}"]))


class Round:
    def __init__(self, seed, files, faults, verbose):
        self.random, self.faults, self.verbose = Random(seed), faults, verbose
        self.window = MainWindow()
        self.monkey = Monkey(self.window, files, self.random)
        QFileDialog.getOpenFileName = self.monkey.file_to_open
        QFileDialog.getSaveFileName = self.monkey.file_to_save
        QDesktopServices.openUrl = lambda url: True
        self.done, self._level, self._is_over = 0, 0, False

    def play(self, actions):
        self.window.showMaximized()
        self._watch_for_dialogs()
        files = self.monkey.files
        flows = [path for path in files if path.name.endswith(FLOW_SUFFIX)]
        self.window.flows.open(self.random.choice(flows))
        # An example's nodes, set to work on other files than they were made for.
        for node in self.window.document.flow.nodes:
            if node.identifier == "import_data" and self.random.random() < 0.6:
                other = self.random.choice([path for path in files if path.suffix != ".json"])
                self.window.document.edit(node, {"path": str(other)})
        self._settle()
        while self.done < actions and not self.faults.found:
            self._act()
            # Sometimes the next action comes while work is still going on.
            if self.random.random() < 0.85:
                self._settle()
            if not self.window.isVisible():
                break
        self._check_that_it_reopens(files[0].with_name("last" + FLOW_SUFFIX))
        self._close()

    def _act(self):
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        self.done += 1
        try:
            self.monkey.act()
            _handle_events()
        except Exception as error:
            # The monkey's own aim is at fault if its target goes away in the middle of a move.
            is_own = "monkey" in traceback.extract_tb(error.__traceback__)[-1].filename
            if not (is_own and "already deleted" in str(error)):
                self.faults.raised(error)
        if self.verbose:
            print(self.done, self.monkey.trail[-1], flush=True)

    def _watch_for_dialogs(self):
        """A question holds up the action that raised it, so it is answered from a timer."""
        if self._is_over:
            return
        QTimer.singleShot(5, self._watch_for_dialogs)
        if (level := QThread.currentThread().loopLevel()) > self._level:
            outer, self._level = self._level, level
            if QApplication.activeModalWidget() or QApplication.activePopupWidget():
                self._act()
            else:
                hands.let_go(self.window)  # A drag from the palette waits for this.
            self._level = outer

    def _settle(self):
        _handle_events()
        while self.window.isVisible() and not self.window.runs.is_settled:
            time.sleep(0.001)
            _handle_events()

    def _check_that_it_reopens(self, path):
        flow = self.window.document.flow
        save_flow(flow, path)
        again = load_flow(path)
        if to_record(again, again.nodes, None) != to_record(flow, flow.nodes, None):
            self.faults.found.append("The flow reopens differently from how it was saved.")

    def _close(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        if self.window.isVisible():
            self.window.shut_down()
        self.window.deleteLater()
        _handle_events()
        self._is_over = True
        QApplication.clipboard().clear()


def _handle_events():
    QApplication.processEvents()
    if not QThread.currentThread().loopLevel():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def confine_writing_to(folder):
    """A path that is typed at random could name any file."""

    def check(event, arguments):
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            is_inside = os.path.realpath(os.fsdecode(path)).startswith((str(folder), os.devnull))
            if flags & (os.O_WRONLY | os.O_RDWR) and not is_inside:
                raise PermissionError(path)

    sys.addaudithook(check)
