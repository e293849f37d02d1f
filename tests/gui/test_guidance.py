"""The window leads a new user the right way, and shows when something is out of date."""

import pytest
from qtpy.QtCore import QLocale, QPoint, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QApplication, QFileDialog

from binstudio.core import read_table, write_table
from binstudio.gui.actions.flow_actions import file_name_for
from binstudio.gui.palette.items import search
from binstudio.gui.visualize.viewer import Viewer


def add_under(user, node, title):
    user.select(node)
    added = user.canvas.add(search(title)[0])
    user.settle()
    return added


def sources(user, node):
    return [user.flow.connected_output(inp) for inp in node.inputs]


def test_apply_takes_the_bins_and_shows_which_input_is_missing(opened):
    apply = add_under(opened, opened.bins, "Apply Transformation")
    assert sources(opened, apply) == [opened.bins.outputs[1], None]
    assert apply.position[0] > opened.bins.position[0]
    assert [port._is_wanting for port in opened.scene.nodes[apply].inputs] == [False, True]


def test_a_report_gets_the_fitted_data_and_agrees_with_the_editor(opened):
    opened.choose("target", "left")
    worth = opened.editor.worth.text()
    report = add_under(opened, opened.bins, "Bin Report")
    assert sources(opened, report) == [opened.bins.outputs[1], opened.data.outputs[0], None]
    opened.keys("F5")
    columns = opened.window.runs.outcome(report).result.view.columns
    (age,) = [each for each in columns if each.name == "age"]
    assert worth == f"Information value {age.information_value:.3f}"


def test_an_open_result_says_when_the_flow_has_moved_on(opened):
    opened.port_menu(opened.bins, 1, "Visualize")
    viewer = opened.window.findChild(Viewer)
    assert not viewer.outdated.isVisible()
    opened.window.document.edit(opened.bins, {"n_bins": 2})
    opened.settle()
    assert viewer.outdated.isVisible()
    opened.press("Show the New Result", viewer)
    (renewed,) = [each for each in opened.window.findChildren(Viewer) if each.isVisible()]
    assert renewed is not viewer and not renewed.outdated.isVisible()


def test_a_download_starts_beside_the_flow(opened, people, monkeypatch):
    starts = []
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *a, **k: (starts.append(a[2]), "") and ("", "")
    )
    opened.port_menu(opened.data, 0, "Download...")
    assert starts == [str(people.with_name("Dataset"))]


def test_a_drag_that_misses_an_edge_leaves_the_chart_where_it_is(opened):
    plot = opened.editor.histogram
    before, start = plot.axis, QPoint(round(plot.x_of(5)), 60)
    opened.drag(start, start + QPoint(40, 0), plot)
    assert plot.axis == before


def test_delete_outside_the_canvas_is_kept_from_the_menu_bar(opened):
    opened.activate(plot := opened.editor.histogram)
    offer = QKeyEvent(QKeyEvent.Type.ShortcutOverride, Qt.Key.Key_Delete, Qt.KeyboardModifier(0))
    offer.ignore()
    QApplication.sendEvent(plot, offer)
    assert offer.isAccepted()


def test_where_excel_would_refuse_a_formula_a_workbook_is_offered(opened, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    opened.keys("F5")
    opened.click(opened.canvas.viewport(), opened.at(opened.bins, output=1))
    opened.will_answer("Copy Anyway")
    opened.pick("Copy as Excel Formula")
    assert "regional settings" in opened.asked[0] and "=IF(" in QApplication.clipboard().text()


@pytest.mark.parametrize(
    ("title", "name"), [("a/b?", "a-b-"), ("CON", "CON-"), ("aux.v2", "aux-.v2"), ("cons", "cons")]
)
def test_suggested_file_names_suit_windows(title, name):
    assert file_name_for(title) == name


def test_a_cross_tab_is_saved_as_a_workbook(opened, tmp_path):
    opened.window.document.edit(opened.bins, {"columns": ["age"], "n_bins": 2})
    opened.port_menu(opened.bins, 0, "Visualize")
    viewer = opened.window.findChild(Viewer)
    opened.choose(viewer.view.compare_to, "left")
    opened.will_choose(path := tmp_path / "counts.xlsx")
    opened.press("Save these counts", viewer)
    counts = read_table(path).set_index("age_quantized")
    assert counts.to_dict("list") == {"left: no": [10, 50], "left: yes": [40, 0]}
    assert 'Saved "counts.xlsx"' in opened.texts(viewer)


def test_cancelling_work_that_is_not_a_run_says_so(opened):
    opened.window.runs.start_task("Saving", lambda: None, lambda _: None)
    opened.window.cancel()
    assert opened.window.title_bar.status.text() == "Cancelled"


def test_the_preview_starts_at_new_columns_and_otherwise_at_the_first(opened, people):
    wide = people.with_name("wide.csv")
    write_table(read_table(people).assign(**{f"note{n}": "text" for n in range(30)}), wide)
    opened.window.document.edit(opened.data, {"path": str(wide)})
    add_under(opened, opened.bins, "Convert to Indicator Values")
    opened.keys("F5")
    table = opened.window.preview.table
    assert table.columnAt(0) > 20
    opened.select(opened.data)
    assert table.columnAt(0) == 0
