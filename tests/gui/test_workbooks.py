"""A workbook's way through the window."""

import openpyxl
import pytest
from books import by_xlsxwriter, check_copy
from qtpy.QtWidgets import QApplication

from binstudio.gui.actions import copying


@pytest.fixture
def binning(user, tmp_path):
    user.data = user.drop_file(by_xlsxwriter(tmp_path / "sales.xlsx", "table"))
    user.bins = user.drop_node("Group Data into Bins", 300, 200)
    user.wire(user.data, user.bins)
    user.window.document.edit(user.bins, {"n_bins": 2})
    user.select(user.bins)
    return user


def test_a_workbook_suggests_a_workbook_and_offers_a_copy(binning, tmp_path):
    binning.keys("Ctrl+K")
    binning.type("export data")
    binning.keys("Return")
    assert binning.flow.nodes[-1].values["path"] == str(tmp_path / "sales-binned.xlsx")
    assert '1 other sheet: "Pay" (hidden)' in binning.texts(binning.page)
    binning.page.form.fields["keep_workbook"].editor.control.click()
    binning.keys("F5")
    check_copy(tmp_path / "sales.xlsx", tmp_path / "sales-binned.xlsx", "table")


def test_a_text_file_offers_no_copy(opened):
    opened.select(opened.export)
    assert "keep_workbook" not in opened.page.form.fields


def test_a_download_keeps_the_formats(binning, tmp_path):
    binning.click(binning.canvas.viewport(), binning.at(binning.bins, output=0))
    binning.will_choose(tmp_path / "down.xlsx")
    binning.pick("Download...")
    assert openpyxl.load_workbook(tmp_path / "down.xlsx")["Sales"]["C2"].number_format == "$0.00"


def test_a_copied_formula_points_under_the_sheets_own_header(binning, monkeypatch):
    monkeypatch.setattr(copying, "_is_english", lambda: True)
    binning.click(binning.canvas.viewport(), binning.at(binning.bins, output=1))
    binning.pick("Copy as Excel Formula")
    assert "ISNUMBER(C4)" in QApplication.clipboard().text()
    assert "Paste it in row 3" in binning.texts(binning.window)
