"""A copy of the user's workbook, with the new columns."""

import datetime

import openpyxl
import pytest
from books import ROWS, TYPED, by_openpyxl, by_xlsxwriter, check_copy, edited, made, parts_of

from binstudio.core import read_table
from binstudio.core.tables.options import ReadOptions, WriteOptions
from binstudio.core.tables.read import read_file
from binstudio.core.tables.workbook import sheet_xml
from binstudio.core.tables.write import write_file
from support import columns, command, error_of, notices_of

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, params=[1 << 20, 90], ids=["whole", "in blocks"])
def block_size(request, monkeypatch):
    monkeypatch.setattr(sheet_xml, "BLOCK_BYTES", request.param)


def binned(path="in.xlsx", *flags):
    return command("bin", path, "-o", "out.xlsx", "--n-bins", 2, "--keep-workbook", *flags)


def copy(change=lambda table: table.assign(new=1), path="in.xlsx", to="out.xlsx"):
    read = read_file(path, ReadOptions())
    write_file(change(read.table), to, WriteOptions(keep_workbook=True), read.source)
    return openpyxl.load_workbook(to).active


@pytest.mark.parametrize("holder", ["table", "filter"])
@pytest.mark.parametrize("make", [by_xlsxwriter, by_openpyxl])
def test_everything_else_stays(make, holder, capsys):
    assert binned(make("in.xlsx", holder)) == 0
    check_copy("in.xlsx", "out.xlsx", holder)
    old, new = parts_of("in.xlsx"), parts_of("out.xlsx")
    widened = "xl/tables/table1.xml" if holder == "table" else "xl/workbook.xml"
    assert list(old) == list(new)
    assert {name for name in old if old[name] != new[name]} - {"xl/styles.xml"} == {SHEET, widened}
    assert '"Pay" (hidden)' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r' r="\w+"', ""),
        (r"<(/?)(?=\w)|xmlns(?==)", lambda m: "xmlns:x" if m[1] is None else f"<{m[1]}x:"),
        ("><(?!/[vt])", ">\n  <"),
        ("</sheetData>", '<row r="9" ht="30"/></sheetData>'),
        ("<sheetData>", '<cols><col min="2" max="16384" hidden="1"/></cols><sheetData>'),
    ],
)
def test_other_programs_ways_with_xml(pattern, replacement, tmp_path):
    with made("in.xlsx", ROWS):
        pass
    sheet = copy(path=edited("in.xlsx", tmp_path, SHEET, pattern, replacement))
    assert list(sheet.values)[:5] == [(*row, 1 if at else "new") for at, row in enumerate(ROWS)]
    assert not sheet.column_dimensions["D"].hidden


def test_each_value_goes_to_its_own_row_past_gaps_and_after_sorting():
    with made("in.xlsx", [*ROWS[:3], [], *ROWS[3:], ["Total", 22, 7]]):
        pass
    sheet = copy(lambda table: table.assign(new=table["shop"] + "<").sort_values("units"))
    assert [cell.value for cell in sheet["D"]] == ["new", "A<", "B<", None, "C<", "D<", None]


def test_a_table_keeps_its_totals_row():
    (table,) = copy(path=TYPED / "table-totals.xlsx").tables.values()
    assert (table.ref, table.autoFilter.ref, table.column_names[2]) == ("A1:C10", "A1:C9", "new")


@pytest.mark.parametrize("from_1904", [False, True])
def test_new_dates_are_dates(from_1904):
    with made("in.xlsx", ROWS, date_1904=from_1904):
        pass
    day = datetime.datetime(2024, 1, 31)
    assert copy(lambda table: table.assign(day=day))["D2"].value == day


def test_a_copy_can_be_copied_again():
    copy(path=by_xlsxwriter("in.xlsx", "table"), to="first.xlsx")
    copy(lambda table: table.assign(more=2), "first.xlsx")
    assert columns(read_table("out.xlsx")[["new", "more"]]) == {"new": [1] * 4, "more": [2] * 4}


def test_a_chart_over_the_new_columns_is_pointed_out():
    with made("in.xlsx", ROWS) as (book, sheet):
        (chart := book.add_chart({"type": "line"})).add_series({"values": "=Sales!$B$2:$B$5"})
        sheet.insert_chart("D2", chart)
    assert "lies over the new columns, in D1:D5" in notices_of(copy)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table[1:], "lacks 1 row"),
        (lambda table: table.drop(columns="shop"), 'lacks "shop"'),
        (lambda table: table.assign(units=table["units"] + 1), 'changes "units"'),
        (lambda table: table.reset_index(drop=True), "no longer the sheet's own"),
        (lambda table: table.assign(Units=1), 'cannot take a column named "Units"'),
        (
            lambda table: table.assign(a=1, b=1, c=1, d=1, e=1),
            "cell H4 is in the way. Insert 2 empty columns before column H",
        ),
    ],
)
def test_a_result_that_does_not_fit_is_refused(change, cause, tmp_path):
    assert cause in error_of(copy, change, by_xlsxwriter("in.xlsx", "table")).message
    assert [path.name for path in tmp_path.iterdir()] == ["in.xlsx"]


@pytest.mark.parametrize(
    ("part", "pattern", "replacement", "cause"),
    [
        (SHEET, "B1:F1", "E5:F6", "merged cells E5:F6 are in the way"),
        (SHEET, r'(?<=r="E5" s="\d")/>', "><f>1</f></c>", "E5 holds a formula"),
        (SHEET, "</row>", "<!-- <c/> --></row>", "unusual"),
        ("xl/tables/table1.xml", ' id="1" name="T', r' tableType="queryTable"\g<0>', "query"),
        ("xl/drawings/drawing1.xml", "</xdr:wsDr>", "", "damaged"),
        ("[Content_Types].xml", "sheet.main", "sheet.macroEnabled.main", "macros"),
    ],
)
def test_a_workbook_that_could_come_to_harm_is_refused(part, pattern, replacement, cause, tmp_path):
    path = edited(by_xlsxwriter("in.xlsx", "table"), tmp_path, part, pattern, replacement)
    assert cause in error_of(copy, path=path).message


@pytest.mark.parametrize(
    ("title", "formula", "is_refused"),
    [
        ("Sales", "=SUM(B2:F2)", True),
        ("Sales", "=COUNT($D:$D)", True),
        ("Sales", "=SUM(3:3)", True),
        ("Sales", "=SUM(wide)", True),
        ("Q1 & Q2", "=Sales!D5*2", True),
        ("Q1 & Q2", "=D5*2", False),
        ("Sales", "='Q1 & Q2'!D5", False),
        ("Sales", '=SUM(B2:C5,D6)&"D2"', False),
        ("Sales", '=VLOOKUP("A",A:Z,2,FALSE)', False),
    ],
)
def test_a_formula_must_not_take_in_the_new_cells(title, formula, is_refused):
    with made("in.xlsx", ROWS) as (book, _):
        book.add_worksheet("Q1 & Q2")
        book.define_name("Wide", "=Sales!$B$2:$E$5")
        book.get_worksheet_by_name(title).write_formula("H1", formula, None, "")
    if is_refused:
        assert f'change the formula in cell H1 of "{title}"' in error_of(copy).message
    else:
        assert copy()["D2"].value == 1


def test_a_formula_that_is_stored_once_counts_in_all_its_cells(tmp_path):
    with made("in.xlsx", ROWS) as (book, _):
        book.add_worksheet("Report").write_formula("A1", "=Sales!A1", None, "shop")
    part, shared = "xl/worksheets/sheet2.xml", '<f t="shared" ref="A1:{}9" si="0">'
    assert copy(path=edited("in.xlsx", tmp_path, part, "<f>", shared.format("C")))["D2"].value == 1
    wider = edited("in.xlsx", tmp_path, part, "<f>", shared.format("D"))
    assert 'cell A1 of "Report"' in error_of(copy, path=wider).message


def test_only_a_workbook_can_be_copied_and_only_to_one(people, capsys):
    assert binned(people) == 1 and "did not come from one" in capsys.readouterr().err
    by_xlsxwriter("in.xlsx", "table")
    assert "ends in .xlsx" in error_of(copy, to="out.csv").message
