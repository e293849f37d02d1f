import numpy as np
import pytest
from editing import cell, open_bins, type_in_table
from loans import make_loans
from qtpy.QtCore import QPoint

from binstudio.gui.bin_editor.bin_table import EDGE
from binstudio.gui.bin_editor.column_list import BINS, BLANKS, NAME, NOTE, SHAPE, WORTH
from support import information_value


@pytest.fixture
def listing(user, tmp_path):
    loans = make_loans(1500)
    loans = loans.assign(noise=loans["noise"].mask(loans.index < 40, 999))
    loans = loans.assign(loan=np.arange(1500), lost=loans["bad"] * loans["age"])
    open_bins(user, tmp_path, loans.assign(who=[f"p{n}" for n in range(1500)]), target="bad")
    user.press("Enlarge")
    user.loans, user.list = loans, user.editor.overview.list
    return user


def figure(user, name, column):
    model = user.list.model
    return model.index(model.names.index(name), column).data()


def test_each_row_has_the_figures_of_the_bins_that_run_gives(listing):
    assert listing.list.isVisible() and not listing.editor.columns.box.isVisible()
    listing.keys("F5")
    binned = listing.bins.outputs[0].val.payload
    worth = information_value(binned["age_quantized"], binned["bad"])
    assert [figure(listing, "age", c) for c in (WORTH, BINS, SHAPE)] == [
        f"{worth:.3f}",
        "4",
        "falls",
    ]
    assert figure(listing, "income", BLANKS) == f"{listing.loans['income'].isna().mean():.1%}"
    notes = {
        name: note for name in listing.list.model.names if (note := figure(listing, name, NOTE))
    }
    assert notes.pop("noise") == "likely codes"
    assert notes == {"loan": "likely identifier", "lost": "likely leak", "who": "likely identifier"}


def test_it_sorts_is_searched_and_the_keys_walk_and_tick(listing):
    table, header = listing.list.table, listing.list.table.horizontalHeader()
    listing.click(header.viewport(), QPoint(header.sectionPosition(WORTH) + 20, 8))
    assert listing.list.model.names[0] == "lost" and listing.list.model.names[-1] == "who"
    listing.click(table.viewport(), cell(table, 0, WORTH))
    listing.keys("Space", "Down", on=table)
    assert "lost" not in listing.bins.values["columns"]
    assert listing.editor.preview.name == listing.list.model.index(1, NAME).data()
    listing.type("NOI", listing.list.search)
    listing.keys("Return")
    assert listing.list.model.names == [listing.editor.preview.name] == ["noise"]


def test_one_click_brings_in_text_and_dates_but_no_identifier(listing):
    before = set(listing.editor.preview.columns)
    listing.press("Add 3 more columns")
    listing.keys("F5")
    fitted = listing.bins.outputs[1].val.payload.columns
    added = {each.name: each.scale.holds for each in fitted if each.name not in before}
    assert added == {"home": "category", "region": "category", "opened": "date"}


def test_an_edited_column_is_marked_and_set_against_the_mode(listing):
    own = figure(listing, "age", WORTH)
    listing.press("Back to the canvas")
    listing.select(listing.data)
    listing.window.show_bins_of(listing.bins, "age")
    listing.settle()
    type_in_table(listing, 1, EDGE, "40")
    assert figure(listing, "age", NOTE) == f"edited; the mode's IV is {own}"
    now = figure(listing, "age", WORTH)
    assert listing.editor.worth.text() == f"Information value {now} (the mode's: {own})"


def test_asking_for_the_list_in_a_narrow_editor_enlarges_it(listing):
    listing.keys("Ctrl+B")
    assert listing.list.isHidden()
    listing.press("List the columns")
    assert listing.list.isVisible() and not listing.canvas.isVisible()


def test_a_likely_identifier_is_left_out_in_one_click(listing):
    listing.editor.show_column("loan")
    listing.settle()
    listing.press("Leave it out", listing.editor)
    assert "loan" not in listing.bins.values["columns"] and "age" in listing.bins.values["columns"]
