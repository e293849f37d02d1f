import subprocess
import sys

from binstudio.gui.shell.window import MainWindow
from binstudio.nodes.flow_file import load_flow


def test_closing_asks_about_unsaved_work(opened):
    opened.fill("n_bins", 7)
    opened.will_answer("Cancel")
    assert not opened.window.close()
    opened.will_answer("Save")
    opened.keys("Ctrl+N", on=opened.canvas)
    assert "Save the changes" in opened.asked[-1] and opened.flow.nodes == []
    opened.keys("Ctrl+O")
    assert opened.flow.find("bins").values["n_bins"] == 7


def test_replacing_a_file_is_asked_once_and_kept_outside_the_flow(opened, people):
    out, flow_text = people.with_name("out.csv"), opened.flow.path.read_text()
    out.write_text("mine")
    opened.will_answer("Cancel")
    opened.keys("F5")
    assert out.read_text() == "mine"
    opened.will_answer("Replace")
    opened.keys("F5", on=opened.canvas)
    out.write_text("stale")
    opened.keys("Ctrl+S", "Ctrl+O", "F5", on=opened.canvas)
    assert len(opened.asked) == 2 and out.read_text().startswith("name,")
    assert opened.flow.path.read_text() == flow_text


EDIT_THEN_WAIT = """
import sys
from pathlib import Path
from qtpy.QtCore import QTimer
from binstudio.gui.shell.app import start

app, window = start(Path(sys.argv[1]))
QTimer.singleShot(1, lambda: window.document.edit(window.document.flow.find("bins"), {"n_bins": 9}))
app.exec()
"""


def test_unsaved_work_is_offered_back_after_a_kill(opened, qtbot):
    path, unsaved = opened.flow.path, opened.window.flows.recovery
    with subprocess.Popen([sys.executable, "-c", EDIT_THEN_WAIT, path]) as child:
        try:
            qtbot.waitUntil(lambda: any(unsaved.folder.glob("*.json")), timeout=30_000)
            assert not list(unsaved.abandoned())
        finally:
            child.kill()
    opened.will_answer("Recover")
    assert opened.window.flows.offer_recovery()
    assert opened.flow.find("bins").values["n_bins"] == 9 and opened.flow.path == path
    assert opened.window.isWindowModified() and load_flow(path).find("bins").values["n_bins"] == 4


def test_the_layout_is_remembered(user):
    first = MainWindow()
    first.showNormal()
    first.resize(first.width(), 611)
    first.close()
    second = MainWindow()
    assert second.height() == 611
    second.close()
