import pandas as pd
import pytest
from qtpy.QtCore import Qt
from qtpy.QtWidgets import QLabel, QPushButton

from binstudio.core.binning.modes import MODES
from binstudio.core.columns.selection import Rule, Rules
from binstudio.gui.properties.column_selector import ColumnSelector
from binstudio.gui.session.results import State
from binstudio.nodes.library import NODE_TYPES


def test_fields_follow_the_mode_and_keep_what_was_typed(opened):
    opened.choose("mode", "Custom Edges")
    opened.fill("edges", "1,5; 20")
    assert "n_bins" not in opened.page.form.fields
    assert "Read as 2 numbers: 1.5 and 20" in opened.texts(opened.page)
    opened.choose("mode", "Quantiles")
    assert opened.field("n_bins").text() == "4" and "edges" not in opened.page.form.fields
    opened.choose("mode", "Custom Edges")
    assert opened.field("edges").text() == "1,5; 20"


def test_a_bad_value_is_flagged_at_its_field(opened):
    opened.fill("n_bins", "0")
    assert "at least 1" in opened.texts(opened.page.form.fields["n_bins"])
    assert opened.window.runs.state(opened.bins) is State.NEEDS_SETUP
    opened.fill("n_bins", "3")
    assert "at least 1" not in opened.texts(opened.page)


def test_the_target_and_its_outcomes_come_from_the_data_before_any_run(opened):
    opened.choose("mode", "Decision Tree")
    assert "needs a target" in opened.texts(opened.page.form.fields["target"])
    opened.choose("target", "left")
    assert opened.field("event").currentText() == "1, true or the rarer (yes)"
    assert opened.field("target_kind").currentText() == "Detect (classes)"
    opened.choose("event", "no")
    assert opened.bins.values["event"] == "no"
    opened.choose("target", "pay")
    assert opened.window.runs.errors(opened.bins) == [] and opened.editor.preview.error is None


def test_choosing_columns_with_rules(opened):
    opened.press("Launch column selector")
    selector = opened.page.findChild(ColumnSelector)
    opened.click(selector.tabs.tabBar(), selector.tabs.tabBar().tabRect(1).center())
    opened.press("Add a rule", selector)
    opened.type("age", selector.rules[1].values)
    assert '1 column: "pay"' in opened.texts(selector)
    opened.press("OK", selector)
    assert opened.editor.preview.columns == ["pay"]


def test_a_rule_keeps_a_name_that_holds_a_comma(user):
    rules = Rules("all", [Rule("exclude", "name", ["Pay, net"])])
    selector = ColumnSelector(user.window, pd.DataFrame(columns=["Pay, net", "age"]), rules)
    assert selector.selection()["rules"][0]["values"] == ["Pay, net"]


def test_one_click_treats_stray_cells_as_blanks(opened, people):
    people.write_text("id,age\na,1\nb,tbd\nc,3\nd,4\n")
    opened.keys("F5")
    assert '"tbd" in row 3' in opened.texts(opened.page)
    opened.press("Read as numbers, other cells as blanks")
    assert opened.data.values["column_types"] == {"age": "number"}
    assert opened.editor.model.bins[-1].totals.rows == 1


def test_import_shows_what_it_detected_and_takes_overrides(user, tmp_path):
    (tmp_path / "a.csv").write_text("Title\n\nzip;v\n1;1.250\n")
    user.drop_file(tmp_path / "a.csv")
    assert user.field("separator").currentText() == "Detect (Semicolon)"
    assert user.field("header_row").placeholderText() == "Detect (3)"
    user.press("Show 1 more")
    user.click([b for b in user.page.messages.findChildren(QPushButton) if b.isVisible()][-1])
    user.choose(user.window.focusWidget(), "Comma")
    user.choose(user.page.form.fields["column_types"].editor.kind, "Text")
    model = user.window.preview.table.model()
    assert [model.type_of(0), model.type_of(1)] == ["text", "numeric"]
    assert model.index(0, 1).data() == "1250"


def test_names_from_a_file_are_never_markup(opened, people):
    people.write_text("<img src=x>,b\n1,2\n")
    opened.keys("F5")
    labels = [each for each in opened.window.findChildren(QLabel) if "<img" in each.text()]
    assert labels and all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
    assert "&lt;img" in opened.scene.nodes[opened.bins].toolTip()


@pytest.mark.parametrize("junk", [None, {"a": [1]}, [[], 1.5], True, "?"])
def test_every_pane_shows_whatever_a_flow_file_holds(user, junk):
    for kind in NODE_TYPES.values():
        node = user.flow.add(kind)
        for mode in MODES if "mode" in node.values else [None]:
            names = [each.name for each in kind.settings_type.declared()]
            user.flow.set(
                node, "values", dict.fromkeys(names, junk) | ({"mode": mode} if mode else {})
            )
            user.scene.select([node])
            user.window.runs.refresh()
            assert user.page.node is node
