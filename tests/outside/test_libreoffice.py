import csv
import datetime
import subprocess
from contextlib import suppress

import msgspec
import openpyxl.formula.translate
import pandas as pd
import pytest
import xlsxwriter
from books import by_openpyxl, by_xlsxwriter, check_copy, made
from export_cases import TRAIN, applied, assert_same, new_data, rows_of
from export_kinds import export_cases
from random_settings import SEEDS, random_settings, random_table

from binstudio.core import group_data_into_bins, read_table, write_table
from binstudio.core.columns.read_as import ReadAs
from binstudio.core.formulas.excel import Formulas, TooLong, save_lookup_workbook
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


def test_a_text_files_numbers_show_in_our_workbook_as_they_were_typed(convert, tmp_path):
    text = 'x,price,rate,code\n1,"$1,200.50",12%,345.10\n2,($3.00),7.5%,345.1\n3,N/A,-,4\n'
    (tmp_path / "in.csv").write_text(text)
    assert command("bin", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx", "--columns", "x") == 0
    (shown,) = convert([tmp_path / "out.xlsx"], TO_CSV.format(44))
    rows = csv.reader(shown.read_text().splitlines())
    assert [row[:-1] for row in rows] == list(csv.reader(text.splitlines()))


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


def check_in_sheets(convert, folder, cases):
    """Both as pasted formulas, where they fit, and as a lookup workbook."""
    jobs = []
    for number, (transform, new) in enumerate(cases):
        save_lookup_workbook(transform, lookup := folder / f"lookup{number}.xlsx")
        books = {lookup: openpyxl.load_workbook(lookup)}
        books[lookup].active.delete_rows(len(new) + 2, 1000)
        with suppress(TooLong):
            books[folder / f"pasted{number}.xlsx"] = pasted(Formulas(transform).by_name, new)
        for path, book in books.items():
            headings = [cell.value for cell in book.active[1]]
            for name in set(new) & set(headings):
                # A single is typed as it reads.
                column = (
                    new[name].astype(str).astype(float) if new[name].dtype == "f4" else new[name]
                )
                for row, (value,) in enumerate(rows_of(column.to_frame()), 2):
                    book.active.cell(row, headings.index(name) + 1, value)
            book.save(path)
            jobs.append((path, transform, new))
    for saved, (_, transform, new) in zip(convert([j[0] for j in jobs], "xlsx"), jobs, strict=True):
        headings, *rows = openpyxl.load_workbook(saved, data_only=True).worksheets[0].values
        made = list(transform.recipe().rules)
        places = [len(headings) - 1 - headings[::-1].index(name) for name in made]
        found = [[None if row[at] == "" else row[at] for at in places] for row in rows[: len(new)]]
        assert_same(made, found, applied(transform, new)[made])
    return len(jobs)


def pasted(formulas, new):
    book = openpyxl.Workbook()
    book.active.append([*new, *formulas])
    for place, formula in enumerate(formulas.values(), new.shape[1] + 1):
        translator = openpyxl.formula.translate.Translator(formula, "A2")
        for row in range(2, len(new) + 2):
            book.active.cell(row, place, translator.translate_formula(f"A{row}"))
    return book


def test_formulas_and_lookup_workbooks_recalculate_to_the_bins_of_apply(convert, tmp_path):
    many = group_data_into_bins(TRAIN, mode="equal_width", n_bins=700, bin_values="range")[1]
    cases = [each.values for each in export_cases(for_excel=True)]
    cases.append((many, new_data(many, for_excel=True)[-900:]))
    assert check_in_sheets(convert, tmp_path, cases) == 2 * len(cases) - 1


@pytest.mark.filterwarnings("ignore::binstudio.core.base.notices.Notice")
def test_formulas_give_the_bins_of_apply_under_random_settings(convert, tmp_path):
    cases = [
        (group_data_into_bins(random_table(n), **random_settings(n))[1], random_table(n, 60, 2))
        for n in SEEDS
    ]
    assert check_in_sheets(convert, tmp_path, cases) > len(cases)


def test_words_that_were_blanks_in_fitting_are_blanks_in_a_formula(convert, tmp_path):
    grades = {"mode": "custom_edges", "edges": [0.5], "missing_bin": True}
    _, bins = group_data_into_bins(pd.DataFrame({"mark": [0.2, 0.7, None]}), **grades)
    bins = msgspec.structs.replace(bins, read_as={"mark": ReadAs(words_as_blanks=True)})
    marks = pd.DataFrame({"mark": pd.Series([0.2, "abs", None, 0.7], dtype=object)})
    assert bins.apply(marks)["mark_quantized"].tolist() == [1, 3, 3, 2]
    assert check_in_sheets(convert, tmp_path, [(bins, marks)]) == 2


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
