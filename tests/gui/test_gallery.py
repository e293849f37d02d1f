import openpyxl
import pytest
from qtpy.QtCore import Qt

from binstudio.core import read_table
from binstudio.gui.actions.own_file import OwnFileDialog
from binstudio.gui.shell.welcome import Card


def offered(user, question, path):
    user.press(question)
    user.will_choose(path)
    user.press("Use My Own File...")
    dialog = user.window.findChild(OwnFileDialog)
    user.qtbot.waitUntil(lambda: dialog.lane.is_idle)
    return dialog


def questions(dialog):
    return {part.title: each for part, each in dialog.questions.items()}


@pytest.mark.parametrize("at", range(6))
def test_each_question_opens_on_its_answer_with_nothing_to_warn_of(user, at):
    card = user.window.welcome.findChildren(Card)[at]
    user.click(card)
    assert user.flow.title == card.accessibleName() and user.flow.title.endswith("?")
    (node,) = user.scene.selected_nodes()
    assert node.outputs and user.window.runs.outcome(node).result
    outcomes = map(user.window.runs.outcome, user.flow.with_upstream([node]))
    assert [notice for each in outcomes for notice in each.notices] == []
    assert user.window.title_bar.own_file.isVisible()


def test_an_example_is_put_to_work_on_the_second_sheet_of_a_ledger(user, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About", "this file"])
    book.active.append(["Made", "in November"])
    sheet = book.create_sheet("Open items")
    sheet.append(["<b>Account", "DUE DATE", "Balance"])
    for row in (
        ["North", "2026-11-20", 10.1],
        ["North", "2026-11-21", 0.2],
        ["South", "2026-01-05", 7],
    ):
        sheet.append(row)
    book.save(path := tmp_path / "ledger.xlsx")
    dialog = offered(user, "Who owes us, and for how long?", path)
    user.choose(dialog.sheet, "Open items")
    user.qtbot.waitUntil(lambda: dialog.lane.is_idle)
    asked = questions(dialog)
    assert asked["Due date"].answer() == ["DUE DATE"] and not dialog.ok.isEnabled()
    user.choose(asked["Customer"].choice, "<b>Account")
    user.choose(asked["Amount due"].choice, "Balance")
    user.type("01/11/2026", asked["Count the time up to"].field)
    assert "can be read two ways" in user.texts(dialog) and not dialog.ok.isEnabled()
    user.type("30 Nov 2026", asked["Count the time up to"].field)
    user.keys("Return")
    assert user.flow.path is None and user.window.isWindowModified()
    assert not user.window.title_bar.own_file.isVisible()
    user.keys("F5", on=user.canvas)
    assert read_table(tmp_path / "ledger-aged-debt.xlsx").to_numpy().tolist() == [
        ["North", 0, 10.3, 0, 0, 0, 10.3],
        ["South", 0, 0, 0, 0, 7, 7],
    ]


def test_a_scorecard_takes_any_number_of_columns(user, people):
    dialog = offered(user, "Who is likely to default?", people)
    asked = questions(dialog)
    user.choose(asked["defaulted"].choice, "left")
    assert asked["Columns to bin"].answer() == ["pay", "left"]  # These ages count up like ids.
    asked["Columns to bin"].list.item(1).setCheckState(Qt.CheckState.Checked)
    user.click(dialog.ok)
    bins = user.flow.find("Group Data into Bins")
    assert (bins.values["columns"], bins.values["target"]) == (["age", "pay"], "left")


def test_a_file_that_cannot_be_read_is_explained_and_the_example_stays(user, tmp_path):
    (path := tmp_path / "broken.xlsx").write_bytes(b"PK\x03\x04 and no more")
    dialog = offered(user, "Who is in each pay quartile?", path)
    assert "broken.xlsx" in user.texts(dialog) and "damaged" in user.texts(dialog)
    assert not dialog.ok.isEnabled()
    user.press("Cancel", dialog)
    assert user.flow.path.name == "pay-quartiles.flow.json"


def test_an_answer_that_is_held_up_names_the_node_and_the_cells_in_the_way(user, tmp_path):
    (path := tmp_path / "marks.csv").write_text("Class,Mark\nA,50\nA,abs\nB,61\n")
    user.click(offered(user, "What grade does each student get?", path).ok)
    assert 'It waits for "Grade"' in (said := user.window.preview.hint.text())
    assert '"abs" in row 3' in said
