"""Settling which rows are the table, by pointing at them and from notices."""

import pytest
from books import made
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest

from binstudio.gui.file_rows.model import CHOICES
from support import columns

HOMES = "Homes built\narea,homes\nA,10\nB,20\nC,30\nD,40\nEverywhere,100\n"


@pytest.fixture
def homes(user, tmp_path):
    (path := tmp_path / "homes.csv").write_text(HOMES)
    user.data = user.drop_file(path)
    return user


def table_of(user):
    return columns(user.window.runs.payload(user.data.outputs[0]))


def parts(user):
    return "".join(row.part.value[0] for row in user.window.preview.file_rows.model.lines)


def point(user, number, choice, wait=True):
    view = user.window.preview.file_rows
    place = view.table.visualRect(view.model.index(number - 1, list(CHOICES).index(choice)))
    QTest.mouseClick(view.table.viewport(), Qt.MouseButton.LeftButton, pos=place.center())
    if wait:
        user.settle()


def test_a_click_changes_a_rows_part_and_suits_a_longer_file(homes, tmp_path):
    homes.press("Choose Rows")
    assert parts(homes) == "shddddd"
    point(homes, 7, "Skip")
    assert parts(homes) == "shdddds" and table_of(homes)["homes"] == [10, 20, 30, 40]
    (tmp_path / "homes.csv").write_text(HOMES.replace("D,40", "D,25\nE,15"))
    homes.keys("F5")
    assert parts(homes) == "shddddds" and table_of(homes)["area"] == list("ABCDE")
    homes.press("Detect Again")
    assert parts(homes) == "shdddddd"
    homes.keys("Ctrl+Z")
    homes.press("Done")
    assert "5 rows, 2 columns" in homes.texts(homes.window.preview)


def test_quick_clicks_and_the_space_bar_all_count(homes):
    homes.press("Choose Rows")
    for number in (3, 3, 4):
        point(homes, number, "Skip", wait=False)
    homes.settle()
    homes.keys("Down", "Space")
    assert table_of(homes)["area"] == ["D", "Everywhere"]


def test_the_rows_of_a_file_that_cannot_be_read_can_be_chosen(user, tmp_path):
    (path := tmp_path / "a.csv").write_text("a,b\n1,2\n3,4,5\n6,7\n8,9\n")
    user.data = user.drop_file(path)
    user.press("Choose Rows")
    point(user, 3, "Skip")
    assert table_of(user) == {"a": [1, 6, 8], "b": [2, 7, 9]}


def test_notices_about_rows_are_all_in_view_with_their_cures(user, tmp_path):
    rows = [["Homes built"], ["area", "homes"], ["A", 10], ["B", 20], ["C", 35], ["All", 65]]
    with made(tmp_path / "a.xlsx", rows) as (book, sheet):
        sheet.set_row(3, options={"hidden": True})
        book.add_worksheet("More")
    user.data = user.drop_file(tmp_path / "a.xlsx")
    said = user.texts(user.page)
    assert "Skipped 1 title row" in said and "also has" not in said
    user.press("Skip this row")
    user.press("Read only the visible rows")
    assert table_of(user) == {"area": ["A", "C"], "homes": [10, 35]}


def test_the_rows_open_at_the_first_in_doubt(user, tmp_path):
    rows = "".join(f"r{number},{number}\n" for number in range(1000))
    (path := tmp_path / "a.csv").write_text(f"area,homes\n{rows}Everywhere,499500\n")
    user.drop_file(path)
    user.press("Choose Rows")
    view = user.window.preview.file_rows
    last = view.table.visualRect(view.model.index(view.model.rowCount() - 1, 0))
    assert view.table.viewport().rect().contains(last) and 602 in view.model.lines
