import subprocess
import sys

import pandas as pd
import polars as pl
import pytest
from qtpy.QtCore import QPoint, QRectF, Qt
from qtpy.QtGui import QPainter
from qtpy.QtWidgets import QWidget

from binstudio.gui.canvas.node_item import NodeItem
from binstudio.gui.shell.faults import ExceptionReporter, log_path
from binstudio.gui.visualize.table_model import TableModel
from support import PROJECT


def test_the_monkey_finds_no_fault():
    command = [sys.executable, PROJECT / "tests" / "run_monkey.py", "--actions", "500"]
    played = subprocess.run(command, capture_output=True, text=True)
    assert played.returncode == 0, played.stdout + played.stderr


@pytest.mark.parametrize("size", [(1366, 768), (1600, 1000)])
def test_going_from_a_wide_table_to_a_narrow_one_or_none(user, size):
    user.window.resize(*size)
    user.menu("File", "Open Example", "Fit on training rows, apply to test rows")
    user.keys("F5", on=user.canvas)
    for node in [*user.flow.nodes, *user.flow.nodes[::-1]]:
        user.select(node)
        user.click(user.canvas.viewport(), QPoint(3, 3))
        assert user.window.preview.table.model().columnCount() == 0


def test_a_model_has_no_headings_past_its_ends(user):
    model = TableModel(user.window, pd.DataFrame({"a": [1]}))
    assert [model.headerData(at, way) for at in (-1, 1) for way in Qt.Orientation] == [None] * 4


def test_an_exception_in_an_override_is_reported_and_qt_gets_an_answer(opened, qtbot):
    item = NodeItem(opened.bins)
    del item._height
    with qtbot.captureExceptions() as caught:
        assert item.boundingRect() == QRectF()
    assert [kind for kind, *_ in caught] == [AttributeError]


def test_a_widget_that_is_imported_later_is_guarded_too(user, qtbot):
    class Late(QWidget):
        __module__ = "binstudio.gui.late"

        def paintEvent(self, event):
            painter = QPainter(self)
            painter.drawText(0, 0, {}["absent"])

    with qtbot.captureExceptions() as caught:
        assert not Late().grab().isNull()
    assert [kind for kind, *_ in caught] == [KeyError]


def test_deleting_a_node_while_a_wire_is_dragged_from_it(opened):
    start = opened.at(opened.bins, output=1)
    opened.drag(start, start + QPoint(90, 30), midway=opened.window.nodes.delete.trigger)
    assert opened.flow.nodes == [opened.data, opened.export] and not opened.scene.wires


def test_an_unexpected_exception_is_logged_and_interrupts_only_once(opened, qtbot, caplog):
    reporter = ExceptionReporter(opened.window)
    opened.will_answer("OK")
    for shown in (lambda: bool(opened.asked), opened.canvas.toast.isVisible):
        reporter(KeyError, KeyError("boom"), None)
        qtbot.waitUntil(shown)
    assert "boom" not in opened.asked[0] and "flow is safe" in opened.asked[0]
    assert caplog.text.count("boom") == 1 and len(opened.flow.nodes) == 3


def test_sorting_a_table_with_no_rows(user, qtlog):
    TableModel(user.window, pd.DataFrame({"a": []})).reorder(None)
    assert not [record for record in qtlog.records if "invalid index" in record.message]


def test_a_panic_in_a_library_ends_the_run_with_a_message(opened, monkeypatch):
    def panic(*_):
        raise pl.exceptions.PanicException("no")

    monkeypatch.setattr(type(opened.bins), "compute", panic)
    opened.will_answer("OK")
    opened.keys("F5")
    assert "unexpected" in opened.asked[0] and not opened.window.runs.is_busy


CRASH = """
import faulthandler
from binstudio.gui.shell.app import start

def the_last_thing_done():
    faulthandler._sigsegv()

start()
the_last_thing_done()
"""


def test_a_hard_crash_leaves_a_trace_in_the_log(tmp_path):
    assert subprocess.run([sys.executable, "-c", CRASH], cwd=tmp_path).returncode
    assert "the_last_thing_done" in log_path().read_text()
