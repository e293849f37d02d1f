import numpy as np
import pandas as pd
from qtpy.QtCore import QPoint, Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from binstudio.gui.bin_editor.bin_table import NAME
from binstudio.gui.properties.column_selector import ColumnSelector
from binstudio.gui.visualize.table_model import TableModel
from binstudio.gui.visualize.viewer import Viewer


def test_enter_moves_down_the_bin_table_however_fast_names_are_typed(opened):
    table, names = opened.editor.table, ["low", "mid", "high", "top"]
    opened.activate(table)
    table.setCurrentIndex(table.model().index(0, NAME))
    for name in names:
        for at, letter in enumerate(name):
            QTest.keyClicks(QApplication.focusWidget(), letter)
            if at == 1:
                opened.settle()  # The last name's preview arrives in the middle of this one.
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        QApplication.sendPostedEvents()
    opened.settle()
    assert [each.name for each in opened.editor.model.bins] == names


def test_no_name_is_lost_while_the_preview_lags(opened):
    model = opened.editor.model
    for at, name in enumerate("abcd"):
        model.setData(model.index(at, NAME), name)
    opened.settle()
    assert [each.name for each in opened.editor.model.bins] == list("abcd")


def test_dates_typed_as_edges_are_echoed(opened):
    opened.choose("mode", "Custom Edges")
    opened.fill("edges", "2021-03-01")
    assert "Read as 1 value: 2021-03-01" in opened.texts(opened.page)


def test_a_node_named_for_its_file_follows_the_file(user, people):
    (other := people.with_name("other.csv")).write_text("age\n1\n")
    first, second = user.drop_file(people), user.drop_file(people, 600, 60)
    user.will_choose(other)
    user.press("Browse...")
    assert (first.name, second.name) == ("people.csv", "other.csv")
    user.keys("Ctrl+Z", on=user.canvas)
    assert (second.name, second.values["path"]) == ("people.csv 2", str(people))
    user.window.document.rename(second, "Staff")
    user.press("Browse...")
    assert (second.name, second.values["path"]) == ("Staff", str(other))


def test_what_visualize_says_takes_one_line(opened):
    opened.port_menu(opened.bins, 0, "Visualize")
    viewer = opened.window.findChild(Viewer)
    viewer.say("Saved.")
    opened.settle()
    assert viewer.view.height() > viewer.height() - 50


def test_a_notice_moves_no_field(opened):
    def place():
        return opened.field("n_bins").mapToGlobal(QPoint())

    before = place()
    opened.fill("n_bins", 500)
    opened.keys("F5")
    assert opened.page.messages.isVisible() and place() == before


def test_the_selector_says_what_is_in_use_while_nothing_is_chosen(opened):
    opened.press("Launch column selector")
    selector = opened.page.findChild(ColumnSelector)
    assert "Selected (all numeric columns)" in opened.texts(selector)
    opened.double_click(selector.available.view.viewport(), QPoint(10, 30))
    assert "Selected (1)" in opened.texts(selector)


def test_a_preview_rounds_computed_numbers_and_its_tooltip_has_every_digit(user):
    numbers = [1 / 3, 0.1 + 0.2, 51.5073509, 1e7 / 3, 1e-20 / 3, 2.0**60, np.nan, np.inf]
    model = TableModel(user.window, pd.DataFrame({"x": numbers}))
    assert [model.index(at, 0).data() for at in range(len(numbers))] == [
        *("0.333333", "0.3", "51.5073509", "3333333.33", "3.33333e-21", str(2**60), "", "inf")
    ]
    assert repr(1 / 3) in model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
