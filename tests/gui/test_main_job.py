import threading

from qtpy.QtCore import QPoint

from binstudio.core import read_table
from binstudio.core.base.progress import checkpoint
from binstudio.gui.properties.column_selector import ColumnSelector
from binstudio.gui.session.results import State
from binstudio.gui.visualize.viewer import Viewer
from binstudio.nodes.library import NODE_TYPES
from support import cells, command


def test_drag_wire_bin_apply_export_save_and_reopen(user, people, tmp_path):
    (tmp_path / "new.csv").write_text("age;id\n5;a\n49,5;b\n50;c\n120;d\n")
    train, new = user.drop_file(people, 200, 50), user.drop_file(tmp_path / "new.csv", 600, 50)
    bins = user.drop_node("Group Data into Bins", 200, 170)
    user.wire(train, bins)
    user.choose("mode", "Equal Width")
    user.fill("n_bins", 2)
    user.press("Launch column selector")
    names = user.page.findChild(ColumnSelector)
    user.double_click(names.available.view.viewport(), QPoint(10, 30))
    user.press("OK", names)
    applied = user.drop_node("Apply Transformation", 450, 300)
    user.wire(bins, applied, output=1)
    user.wire(new, applied, input=1)
    export = user.drop_node("Export Data", 450, 420)
    user.wire(applied, export)
    user.fill("path", tmp_path / "out.csv")
    user.press("Run")
    assert {user.window.runs.state(node) for node in user.flow.nodes} == {State.DONE}
    assert cells(read_table(tmp_path / "out.csv")["age_quantized"]) == [1, 1, 2, 2]

    user.port_menu(bins, 1, "Visualize")
    edges = user.window.findChild(Viewer)
    assert "Equal Width" in user.texts(edges)
    edges.close()
    user.will_choose(tmp_path / "job")
    user.keys("Ctrl+S", on=user.canvas)
    assert user.window.windowTitle() == "job[*] – Bin Studio" and not user.window.isWindowModified()

    from_window = (tmp_path / "out.csv").read_bytes()
    user.keys("Ctrl+N")
    assert user.flow.nodes == []
    user.will_choose(tmp_path / "job.flow.json")
    for run in (
        lambda: user.keys("Ctrl+O", "F5"),
        lambda: command("run", tmp_path / "job.flow.json"),
    ):
        (tmp_path / "out.csv").unlink()
        run()
        assert (tmp_path / "out.csv").read_bytes() == from_window


def test_a_failed_node_is_shown_and_blocks_what_follows(opened, people):
    people.unlink()
    opened.keys("F5")
    states = [opened.window.runs.state(node) for node in opened.flow.nodes]
    assert states == [State.FAILED, State.BLOCKED, State.BLOCKED]
    assert "was not found" in opened.texts(opened.page)
    people.with_name("moved.csv").write_text("age\n1\n")
    opened.will_choose(people.with_name("moved.csv"))
    opened.press("Locate...")
    assert opened.window.runs.state(opened.data) is State.DONE


def test_a_run_is_off_the_ui_thread_and_can_be_cancelled(opened, people, monkeypatch, qtbot):
    threads = []

    def endless(*_):
        threads.append(threading.current_thread())
        while True:
            checkpoint(0.5)
            threading.Event().wait(0.005)

    monkeypatch.setattr(NODE_TYPES["group_data_into_bins"], "compute", endless)
    footer, runs = opened.window.footer, opened.window.runs
    footer.run.click()
    qtbot.waitUntil(lambda: footer.cancel.isVisible() and footer.progress.value() == 50)
    assert [runs.state(opened.bins), runs.state(opened.export)] == [State.RUNNING, State.QUEUED]
    opened.click(footer.cancel)
    assert threads[0] is not threading.main_thread() and runs.state(opened.bins) is State.IDLE
    assert not people.with_name("out.csv").exists()


def test_run_selected_runs_only_what_it_needs(opened, people):
    opened.keys("Shift+F5")
    assert opened.window.runs.state(opened.bins) is State.DONE
    assert not people.with_name("out.csv").exists()


def test_an_example_opens_as_a_copy_from_the_menu(user):
    user.menu("File", "Open Example", "Age bands by custom edges")
    user.keys("F5", on=user.canvas)
    assert user.flow.path.parent.name == "Bin Studio examples"
    assert (user.flow.path.parent / "age-bands.csv").exists()
    user.keys("Ctrl+N")
    user.menu("File", "Open Recent", "2-age-bands.flow.json  (Bin Studio examples)")
    assert user.flow.title == "Age bands by custom edges"
