import threading

import pytest
from qtpy.QtCore import QEvent
from qtpy.QtGui import QFont
from qtpy.QtWidgets import QApplication
from user import User

from binstudio.core.base import lazy_polars
from binstudio.gui.shell.window import MainWindow
from binstudio.gui.widgets.theme import apply_theme
from binstudio.nodes.flow_file import save_flow
from support import binning_flow


@pytest.fixture(scope="session")
def themed(qapp):
    qapp.setStyle("Fusion")
    # With no screen, Qt on Windows would take whichever font comes first.
    QFont.insertSubstitution("Sans Serif", "DejaVu Sans")
    apply_theme(qapp, "light")


@pytest.fixture
def user(qtbot, themed, monkeypatch):
    assert lazy_polars.Series  # Its thread stays for good, so it starts before the count.
    threads = threading.active_count()
    window = MainWindow()
    window.showNormal()
    window.resize(1500, 1250)
    user = User(qtbot, window, monkeypatch)
    user.activate(window.canvas)
    yield user
    QApplication.clipboard().clear()
    window.shut_down()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert threading.active_count() <= threads


@pytest.fixture
def opened(user, people):
    """The user, with data, bins and export nodes open and the bins node selected."""
    path = people.with_name("ages.flow.json")
    save_flow(binning_flow(people, people.with_name("out.csv")), path)
    user.will_choose(path)
    user.keys("Ctrl+O")
    user.data, user.bins, user.export = user.flow.nodes
    user.select(user.bins)
    return user
