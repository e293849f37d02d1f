import datetime
import tempfile

import openpyxl
import pandas as pd
import pytest
from books import made

from binstudio.core import read_table, write_table
from support import columns, command

FORMATTED = {
    "zip": ("00000", [742, 10115, 9]),
    "rate": ("0.0%", [0.794, "n/a", 0.1 + 0.7]),
    "price": ('#,##0.00 "€";[Red]\\-#,##0.00 "€"', [1200.5, None, -3]),
    "day": (14, [45322, 45323.25, None]),
    "late": ("[h]:mm", [1.25, 0.5, -0.25]),
    "at": ("h:mm AM/PM", [0.5, 0.25, 0.75]),
    "mixed": ("0.00", [40, "absent", True]),
    "typed": ("@", ["12", "007", " a & <b> "]),
}


@pytest.fixture
def formatted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with made("in.xlsx", [["Prices"], [], ["x", *FORMATTED], [1], [2], [3]]) as (book, sheet):
        for place, (pattern, values) in enumerate(FORMATTED.values(), 1):
            sheet.write_column(3, place, values, book.add_format({"num_format": pattern}))
            sheet.set_column(place, place, 10 + place, options={"hidden": place == 6})
        sheet.write("J3", 45322, book.add_format({"num_format": "mmm yy"}))
        sheet.write_formula("J4", "=1/0", None, "#DIV/0!")
        sheet.write_formula("J5", "=A5/8", book.add_format({"num_format": "0%"}), 0.25)
        sheet.write("J6", 5, book.add_format({"num_format": "$0"}))


def seen(rows):
    return [[(c.value, c.data_type, c.number_format) for c in row] for row in rows]


@pytest.mark.parametrize("flags", [[], ["--column-types", "mixed=number"]])
def test_a_new_workbook_keeps_every_cell_format_and_width(flags, formatted):
    assert command("bin", "in.xlsx", "-o", "out.xlsx", "--columns", "x", "--n-bins", 3, *flags) == 0
    old = openpyxl.load_workbook("in.xlsx", data_only=True).active
    new = openpyxl.load_workbook("out.xlsx").active
    assert new.title == "Sales" and seen(new["A1:J4"]) == seen(old["A3:J6"])
    assert [cell.value for cell in new["K"]] == ["x_quantized", 1, 2, 3]
    for letter in "BCDEFGHI":
        was, now = old.column_dimensions[letter], new.column_dimensions[letter]
        assert (now.width, now.hidden) == (was.width, was.hidden)
    assert read_table("out.xlsx").iloc[:, :-1].equals(read_table("in.xlsx"))


def test_a_column_binned_in_place_loses_its_format(formatted):
    flags = "--columns", "rate", "--n-bins", 2, "--output-mode", "inplace"
    assert command("bin", "in.xlsx", "-o", "out.xlsx", *flags) == 0
    assert seen(openpyxl.load_workbook("out.xlsx").active["C2:C2"]) == [[(1, "n", "General")]]


def test_values_that_excel_holds_in_its_own_way(tmp_path):
    table = pd.DataFrame(
        {
            "text": ["a\r\nb\x01", "_x0041_x0042_", "\uffff"],
            "span": pd.to_timedelta(["30h", None, "1s"]),
            "day": [datetime.date(1850, 1, 1), datetime.date(9999, 12, 31), None],
        }
    )
    write_table(table, tmp_path / "a.xlsx")
    assert columns(read_table(tmp_path / "a.xlsx"))["text"] == columns(table)["text"]
    assert [row[1:] for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active.values][1:3] == [
        (datetime.timedelta(hours=30), "1850-01-01"),
        (None, datetime.datetime(9999, 12, 31)),
    ]


def test_no_temporary_folder_is_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    write_table(pd.DataFrame({"a": [1]}), tmp_path / "a.xlsx")
    assert columns(read_table(tmp_path / "a.xlsx")) == {"a": [1]}
