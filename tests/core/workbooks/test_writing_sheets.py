import datetime
import tempfile

import openpyxl
import pandas as pd
import pytest
from books import TYPED, made
from hypothesis import given
from hypothesis import strategies as st

from binstudio.core import group_data_into_bins, read_table, write_table
from binstudio.nodes.experiment import Experiment
from support import add, columns, command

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


def test_apply_keeps_formats_too(formatted):
    group_data_into_bins(pd.DataFrame({"x": [1, 3]}), n_bins=2)[1].save("t.json")
    assert command("apply", "t.json", "in.xlsx", "-o", "out.xlsx") == 0
    assert seen(openpyxl.load_workbook("out.xlsx").active["B2:B2"]) == [[(742, "n", "00000")]]


def test_a_text_file_gets_codes_as_they_show_and_other_numbers_in_full(formatted, tmp_path):
    assert command("bin", "in.xlsx", "-o", "out.csv", "--columns", "x", "--n-bins", 3) == 0
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == [
        "1,00742,0.794,1200.5,2024-01-31,30:00:00,12:00:00,40,12,#DIV/0!,1",
        "2,10115,n/a,,2024-02-01 06:00:00,12:00:00,06:00:00,absent,007,0.25,2",
        "3,00009,0.7999999999999999,-3,,-06:00:00,18:00:00,True, a & <b> ,5,3",
    ]


def test_a_number_is_binned_as_excel_compares_it(tmp_path):
    with made(tmp_path / "a.xlsx", [["x"], [0.1], [0.3000000000000001], [0.300000000000001]]):
        pass
    table = read_table(tmp_path / "a.xlsx")
    binned, _ = group_data_into_bins(table, mode="custom_edges", edges=[0.3])
    assert columns(binned)["x_quantized"] == [1, 1, 2]


def test_a_tables_totals_row_is_no_data():
    assert len(read_table(TYPED / "table-totals.xlsx")) == 8


def test_durations_are_durations():
    hours = read_table(TYPED / "durations.xlsx")["dur"] / pd.Timedelta(hours=1)
    assert hours.tolist() == [0.48, 12, 30, 48, -6]


def test_a_text_files_words_and_percentages_reach_a_workbook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("mark,rate\n40,12%\nabsent,7.5%\nNA,\n80,100%\n")
    flags = "--columns", "mark", "--column-types", "mark=number"
    assert command("bin", "in.csv", "-o", "out.xlsx", *flags) == 0
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert [cell.value for cell in sheet["A"]] == ["mark", 40, "absent", "NA", 80]
    assert seen(sheet["B3:B3"]) == [[(0.075, "n", "0.0%")]]


@pytest.mark.parametrize(
    "expected",
    [
        {
            "$1,200.50": (1200.5, '"$"#,##0.00;\\("$"#,##0.00\\)'),
            "($3)": (-3, '"$"#,##0;\\("$"#,##0\\)'),
            "N/A": ("N/A", "General"),
        },
        {"1.200,50 €": (1200.5, '#,##0.00" €"'), "-2,5€": (-2.5, '#,##0.0"€"')},
        {"kr. 12,50": (12.5, '"kr. "0.00'), "kr. 30,-": (30, '"kr. "0.00')},
        {"12%": (0.12, "0%"), "7.25 %": (0.0725, "0.00%"), "..": ("..", "General")},
        {"345.1": (345.1, "0.0"), "345.10": (345.1, "0.00"), "1e5": (1e5, "General")},
        {"1.5": (1.5, "General"), "20": (20, "General")},
        {"4": (4, "General"), "#N/A": ("#N/A", "General"), "-": ("-", "General")},
    ],
)
def test_a_text_files_numbers_show_in_a_workbook_as_they_were_typed(expected, tmp_path):
    text, book = tmp_path / "in.tsv", tmp_path / "out.xlsx"
    text.write_text("x\tv\n" + "".join(f"1\t{cell}\n" for cell in expected), encoding="utf-8")
    assert command("bin", text, "-o", book, "--columns", "x") == 0
    cells = openpyxl.load_workbook(book).active["B"][1:]
    assert [(cell.value, cell.number_format) for cell in cells] == list(expected.values())
    assert columns(read_table(book))["v"] == columns(read_table(text))["v"]


def test_durations_can_be_binned():
    table = read_table(TYPED / "durations.xlsx")
    binned, _ = group_data_into_bins(table, columns="dur", mode="custom_edges", edges="24:00")
    assert columns(binned)["dur_quantized"] == [1, 1, 2, 2, 1]


CELLS = st.tuples(
    st.none()
    | st.booleans()
    | st.integers(61, 99_999)
    | st.floats(61, 99_999).map(lambda number: float(f"{number:.16g}"))
    | st.text("ab1 é東<&'\"\n%", min_size=1, max_size=5),
    st.sampled_from(["General", "00000", "0.0%", '"$"#,##0.00', "d mmm yy", "[h]:mm", "@"]),
)


@given(rows=st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=2, max_size=6))
def test_random_cells_come_through_bin_split_and_export(rows, tmp_path):
    with made(tmp_path / "in.xlsx", [["x", "a", "b", "c"]]) as (book, sheet):
        for number, row in enumerate(rows, 1):
            sheet.write(number, 0, number * 7 % 11 + 0.5)
            for place, (value, pattern) in enumerate(row, 1):
                sheet.write(number, place, value, book.add_format({"num_format": pattern}))
    flow, choices = Experiment(), {"header_row": 1, "header_height": 1, "keep_rows": "2-"}
    data = add(flow, "import_data", path=tmp_path / "in.xlsx", **choices)
    split = add(flow, "split_data", add(flow, "group_data_into_bins", data, columns=["x"]))
    outputs = [tmp_path / f"{side}.xlsx" for side in (0, 1)]
    for side, path in enumerate(outputs):
        add(flow, "export_data", (split, side), path=path)
    flow.runner.run(overwrite=True)

    def rows_of(*paths):
        sheets = (openpyxl.load_workbook(path).active for path in paths)
        found = (row for each in sheets for row in seen(each.iter_rows(min_row=2, max_col=4)))
        return sorted(found, key=lambda row: row[0][0])

    assert rows_of(*outputs) == rows_of(tmp_path / "in.xlsx")
