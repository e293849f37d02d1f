import pandas as pd
import pytest
from editing import cell, open_bins, shown, type_in_table, written
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from qtpy.QtWidgets import QApplication
from user import LEFT, PLAIN

from binstudio.gui.bin_editor.bin_table import NAME, RANGE, ROWS

TOWNS = ["Leeds"] * 4 + ["York"] * 3 + ["Bath"] * 2 + ["Ely"]


@pytest.fixture
def towns(user, tmp_path):
    table = pd.DataFrame({"town": TOWNS, "y": [1, 0] * 5})
    open_bins(user, tmp_path, table, mode="categories", target="y")
    user.list = user.editor.bins.categories
    return user


def select(user, *rows):
    table = user.list.table
    for row in rows:
        user.click(table.viewport(), cell(table, row, 1), Qt.KeyboardModifier.ControlModifier)


def drop_on(user, table, row):
    mime, point = user.list.model.mimeData([]), QPointF(cell(table, row, 0))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(point, Qt.DropAction.CopyAction, mime, LEFT, PLAIN)
        QApplication.sendEvent(table.viewport(), event)
    user.settle()


def test_a_text_column_in_a_numeric_mode_gets_one_button(user, tmp_path):
    open_bins(user, tmp_path, pd.DataFrame({"town": TOWNS}), columns=["town"])
    user.press("Group its categories", user.editor)
    assert shown(user, RANGE) == ["Leeds", "York", "Bath", "Ely"]


def test_categories_are_grouped_and_dragged_and_names_follow(towns):
    model = towns.list.model
    assert [model.index(1, at).data() for at in range(4)] == ["2", "York", "3", "66.7%"]
    type_in_table(towns, 2, NAME, "South")
    select(towns, 0, 1)
    towns.press("Group")
    assert shown(towns, RANGE)[:3] == ["Leeds, York", "Bath", "Ely"]
    select(towns, 3)
    drop_on(towns, towns.editor.table, 1)
    assert list(written(towns, "town"))[-4:] == ["Leeds, York", "South", "South", "South"]
    select(towns, 1)
    drop_on(towns, towns.list.table, 2)
    assert shown(towns, ROWS)[:2] == ["4", "6"]
    towns.press("Reset")
    assert shown(towns, ROWS) == ["4", "3", "2", "1"] and towns.bins.values["per_column"] is None


def test_a_search_finds_some_among_thousands(user, tmp_path):
    table = pd.DataFrame({"code": [f"c{n}" for n in range(5000)]})
    open_bins(user, tmp_path, table, mode="categories", n_bins=2)
    categories = user.editor.bins.categories
    user.type("C499", categories.search)
    user.keys("Ctrl+A", on=categories.table)
    user.press("Group")
    assert sorted(map(int, [n.replace(",", "") for n in shown(user, ROWS)])) == [1, 11, 4988]


def test_two_groups_are_merged_from_the_table(towns):
    towns.right_click(cell(towns.editor.table, 1, RANGE), towns.editor.table.viewport())
    towns.pick("Merge with the Next Bin")
    assert shown(towns, RANGE)[:3] == ["Leeds", "York, Bath", "Ely"]


def test_the_editor_keeps_codes_apart_as_a_run_does(user, tmp_path):
    codes = ["345.10", "345.1", "345.10", "401.9"]
    open_bins(user, tmp_path, pd.DataFrame({"code": codes}), mode="categories", columns=["code"])
    assert shown(user, RANGE)[:3] == ["345.10", "345.1", "401.9"]
    assert written(user, "code").tolist() == [1, 2, 1, 3]
