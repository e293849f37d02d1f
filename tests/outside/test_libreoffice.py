import csv
import datetime
import subprocess

import openpyxl.formula.translate
import pandas as pd
import pytest
import xlsxwriter
from books import by_openpyxl, by_xlsxwriter, check_copy, made
from export_cases import TRAIN, assert_same, new_data, rows_of, transforms

from binstudio.core import group_data_into_bins, read_table, write_table
from binstudio.core.formulas.excel import save_lookup_workbook, to_formulas
from binstudio.core.transforms.indicators import IndicatorOptions, fit_indicators
from support import columns, command

TO_CSV = "csv:Text - txt - csv (StarCalc):{},34,76"


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def run(paths, to, *options):
        folder = tmp_path_factory.mktemp("converted")
        command = ["soffice", profile, "--headless", "--convert-to", to, "--outdir", folder]
        subprocess.run([*command, *options, *paths], check=True, capture_output=True)
        return [folder / f"{path.stem}.{to.split(':')[0]}" for path in paths]

    return run


TABLE = pd.DataFrame(
    {
        "=name": ["=1+1", "Größe 東京", "http://example.com"],
        "zip": ["00742", "10115", None],
        "id": [9007199254740993, 123456789012, 3],
        "kg": [2.5, -0.125, None],
    }
)


def test_our_workbook_opens_with_every_value_as_it_was(convert, tmp_path):
    table = TABLE.assign(day=datetime.datetime(2024, 2, 1))
    write_table(table, tmp_path / "ours.xlsx")
    (shown,) = convert([tmp_path / "ours.xlsx"], TO_CSV.format(44))
    assert list(csv.reader(shown.read_text(encoding="utf-8").splitlines())) == [
        ["=name", "zip", "id", "kg", "day"],
        ["=1+1", "00742", "9007199254740993", "2.5", "2024-02-01"],
        ["Größe 東京", "10115", "123456789012", "-0.125", "2024-02-01"],
        ["http://example.com", "", "3", "", "2024-02-01"],
    ]


def test_our_csv_opens_with_its_accents_and_runs_no_formula(convert, tmp_path):
    write_table(TABLE[["=name", "kg"]], tmp_path / "ours.csv")
    # With no window, LibreOffice takes the encoding from these options and not from the file.
    (book,) = convert([tmp_path / "ours.csv"], "xlsx", "--infilter=CSV:44,34,76")
    assert list(openpyxl.load_workbook(book).active.values)[:3] == [
        ("'=name", "kg"),
        ("'=1+1", 2.5),
        ("Größe 東京", -0.125),
    ]


@pytest.mark.parametrize("to", ["xlsx", "xls", "ods", TO_CSV.format(59), TO_CSV.format(9)])
def test_what_it_saves_reads_correctly(convert, to, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "theirs.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Sales report")
        sheet.write_row("A3", ["shop", "zip", "price", "margin"])
        sheet.set_column("C:C", 12, book.add_format({"num_format": '"$"#,##0.00;("$"#,##0.00)'}))
        sheet.set_column("D:D", 12, book.add_format({"num_format": "0.0%"}))
        sheet.write_row("A4", ["Café", "00742", 1200.5, 0.075])
        sheet.write_row("A6", ["NA", "10115", -30, "=1/0"])
        sheet.write_formula("D6", "=1/0", None, "#DIV/0!")
    (saved,) = convert([tmp_path / "theirs.xlsx"], to)
    assert columns(read_table(saved)) == {
        "shop": ["Café", "NA"],
        "zip": ["00742", "10115"],
        "price": [1200.5, -30],
        "margin": [0.075, None],
    }


def test_formulas_and_lookup_workbooks_recalculate_to_the_bins_of_apply(convert, tmp_path):
    many = group_data_into_bins(TRAIN, mode="equal_width", n_bins=700, bin_values="range")[1]
    jobs = []
    for number, transform in enumerate([*(each.values[0] for each in transforms()), many]):
        new = new_data(transform, for_excel=True)[-900:]
        save_lookup_workbook(transform, lookup := tmp_path / f"lookup{number}.xlsx")
        books = [(lookup, openpyxl.load_workbook(lookup))]
        if transform is not many:
            book, formulas = openpyxl.Workbook(), to_formulas(transform)
            book.active.append([*new, *formulas])
            for row in range(2, len(new) + 2):
                for place, formula in enumerate(formulas.values(), 4):
                    moved = openpyxl.formula.translate.Translator(formula, "D2").translate_formula(
                        f"D{row}"
                    )
                    book.active.cell(row, place, moved)
            books.append((tmp_path / f"inline{number}.xlsx", book))
        for path, book in books:
            headings = [cell.value for cell in book.active[1]]
            for name in set(new) & set(headings):
                for row, (value,) in enumerate(rows_of(new[[name]]), 2):
                    book.active.cell(row, headings.index(name) + 1, value)
            book.save(path)
            jobs.append((path, transform, new))
    for saved, (_, transform, new) in zip(
        convert([job[0] for job in jobs], "xlsx"), jobs, strict=True
    ):
        headings, *rows = openpyxl.load_workbook(saved, data_only=True).worksheets[0].values
        made = list(transform.recipe().rules)
        found = [
            [None if cell == "" else cell for cell in row[-len(made) :]] for row in rows[: len(new)]
        ]
        assert_same(headings[-len(made) :], found, transform.apply(new)[made])


def test_true_and_false_are_flagged_as_cells_and_as_text(convert, tmp_path):
    flags = fit_indicators(pd.DataFrame({"x": [True, False]}), IndicatorOptions(columns=["x"]))
    save_lookup_workbook(flags, path := tmp_path / "flags.xlsx")
    book = openpyxl.load_workbook(path)
    for row, value in enumerate([True, False, "true", None], 2):
        book.active.cell(row, 1, value)
    book.save(path)
    sheet = openpyxl.load_workbook(convert([path], "xlsx")[0], data_only=True).worksheets[0]
    assert [row[1:] for row in sheet.values][1:5] == [(0, 1), (1, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize("holder", ["table", "filter"])
def test_copies_of_each_programs_workbooks_open_whole(holder, convert, tmp_path):
    first, second = (
        by_xlsxwriter(tmp_path / "a.xlsx", holder),
        by_openpyxl(tmp_path / "b.xlsx", holder),
    )
    originals = [first, second, *convert([first], "xlsx")]
    copies = [tmp_path / f"copy{number}.xlsx" for number in range(len(originals))]
    for original, copy in zip(originals, copies, strict=True):
        assert command("bin", original, "-o", copy, "--n-bins", 2, "--keep-workbook") == 0
    for original, copy, reopened in zip(originals, copies, convert(copies, "xlsx"), strict=True):
        check_copy(original, copy, holder)
        check_copy(original, reopened, holder)


def test_a_new_workbook_shows_what_its_source_showed(convert, tmp_path):
    shown = {"00000": 742, "0.0%": 0.794, "[h]:mm": 1.25, "d mmm yyyy": 45322, '0.00" kg"': 2}
    with made(tmp_path / "in.xlsx", [["x", *"abcde"], [1], [2]]) as (book, sheet):
        for place, (pattern, value) in enumerate(shown.items(), 1):
            sheet.write_column(1, place, [value] * 2, book.add_format({"num_format": pattern}))
    assert command("bin", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx", "--columns", "x") == 0
    (text,) = convert([tmp_path / "out.xlsx"], TO_CSV.format(44))
    assert text.read_text().splitlines()[1] == "1,00742,79.4%,30:00,31 Jan 2024,2.00 kg,1"
