import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial

import pytest

from binstudio.gui.shell.window import MainWindow
from binstudio.nodes.flow_file import load_flow, save_flow


def test_closing_asks_about_unsaved_work(opened):
    opened.fill("n_bins", 7)
    opened.will_answer("Cancel")
    assert not opened.window.close()
    opened.will_answer("Save")
    opened.keys("Ctrl+N", on=opened.canvas)
    assert "Save the changes" in opened.asked[-1] and opened.flow.nodes == []
    opened.keys("Ctrl+O")
    assert opened.flow.find("bins").values["n_bins"] == 7


def test_a_file_is_replaced_unasked_only_while_it_is_as_the_flow_wrote_it(opened, people):
    out, flow_text = people.with_name("out.csv"), opened.flow.path.read_text()
    out.write_text("mine")
    opened.will_answer("Cancel")
    opened.keys("F5")
    assert out.read_text() == "mine"
    opened.will_answer("Replace")
    opened.keys("F5", on=opened.canvas)
    opened.keys("Ctrl+S", "Ctrl+O", "F5", on=opened.canvas)
    assert len(opened.asked) == 2 and out.read_text().startswith("name,")
    assert opened.flow.path.read_text() == flow_text
    for reopen in ([], ["Ctrl+O"]):
        out.write_text("edited in Excel")
        opened.keys(*reopen, on=opened.canvas)
        opened.will_answer("Cancel")
        opened.keys("F5")
        assert out.read_text() == "edited in Excel" and "would be lost" in opened.asked.pop()


def saved_elsewhere(path):
    other = load_flow(path)
    other.title = "From another window"
    save_flow(other, path)


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Shift+S"])
def test_saving_over_a_flow_that_changed_since_it_was_read_asks(opened, keys):
    path = opened.flow.path
    opened.fill("n_bins", 7)
    opened.keys(keys, keys)
    saved_elsewhere(path)
    opened.will_answer("Cancel")
    opened.keys(keys)
    assert load_flow(path).title == "From another window"
    opened.will_answer("Replace")
    opened.keys(keys)
    assert load_flow(path).title == "Ages" and len(opened.asked) == 2


def test_every_save_that_is_still_going_shows_and_is_asked_about(user, qtbot):
    runs, gates, done = user.window.runs, [threading.Event(), threading.Event()], []
    for name, gate in zip(("Saving a.csv", "Saving b.csv"), gates, strict=True):
        runs.start_task(name, partial(gate.wait, 20), done.append)
    gates[0].set()
    qtbot.waitUntil(lambda: len(done) == 1 and user.window.footer.cancel.isVisible())
    user.will_answer("Let It Finish")
    assert not user.window.close() and "Saving b.csv" in user.asked[0]
    gates[1].set()
    user.settle()
    assert done == [True, True] and not runs.is_busy


@contextmanager
def full_disk():
    """No file can take a single byte."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_the_user_is_told_for_as_long_as_work_cannot_be_kept(opened, qtbot):
    warning = opened.window.title_bar.unkept
    with full_disk():
        opened.fill("n_bins", 7)
        qtbot.waitUntil(warning.isVisible)
    opened.fill("n_bins", 8)
    qtbot.waitUntil(warning.isHidden)


EDIT_THEN_WAIT = """
import sys
from pathlib import Path
from binstudio.gui.shell.app import start

app, window = start()
window.flows.open(Path(sys.argv[1]))
window.document.edit(window.document.flow.find("bins"), {"n_bins": 9})
app.exec()
"""


@pytest.mark.parametrize("has_changed", [False, True])
def test_unsaved_work_is_offered_back_after_a_kill_even_on_a_full_disk(opened, qtbot, has_changed):
    path, unsaved = opened.flow.path, opened.window.flows.recovery
    with subprocess.Popen([sys.executable, "-c", EDIT_THEN_WAIT, path]) as child:
        try:
            qtbot.waitUntil(lambda: any(unsaved.folder.glob("*.json")), timeout=30_000)
            assert not list(unsaved.abandoned())
        finally:
            child.kill()
    if has_changed:
        saved_elsewhere(path)
    opened.will_answer("Recover")
    with full_disk():
        assert opened.window.flows.offer_recovery()
    assert len(list(unsaved.folder.glob("*.json"))) == 1
    assert opened.flow.find("bins").values["n_bins"] == 9 and opened.flow.path == path
    assert opened.window.isWindowModified() and load_flow(path).find("bins").values["n_bins"] == 4
    if has_changed:
        opened.will_answer("Cancel")
    opened.keys("Ctrl+S", on=opened.canvas)
    assert len(opened.asked) == 1 + has_changed
    assert load_flow(path).find("bins").values["n_bins"] == (4 if has_changed else 9)


def test_the_layout_is_remembered(user):
    first = MainWindow()
    first.showNormal()
    first.resize(first.width(), 611)
    first.close()
    second = MainWindow()
    assert second.height() == 611
    second.close()


def test_typing_on_after_a_save_is_unsaved_work(opened):
    opened.scene.select([])
    opened.activate(opened.window.properties.flow_page.description)
    opened.type("Why")
    opened.keys("Ctrl+S")
    assert not opened.window.isWindowModified()
    opened.type(" not")
    assert opened.window.isWindowModified()
