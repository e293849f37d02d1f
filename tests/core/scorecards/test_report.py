import zipfile
from math import log, log2

import numpy as np
import openpyxl
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins, read_table
from binstudio.core.report.about import about_table
from binstudio.core.report.findings import findings
from binstudio.core.report.measures import bin_report
from binstudio.core.report.save import save_report
from binstudio.core.report.settings import ReportOptions
from binstudio.core.report.tables import flat_table, ranking
from support import command


@pytest.fixture
def loans():
    """Below the edge: 10 bad and 30 good. Above it: 5 bad and 55 good."""
    y = ["bad"] * 10 + ["good"] * 30 + ["bad"] * 5 + ["good"] * 55
    return pd.DataFrame({"noise": [0, 9, 9, 9, 9] * 20, "x": [1] * 40 + [9] * 60, "y": y})


def report_of(table, second=None, target="y"):
    _, transform = group_data_into_bins(table, mode="custom_edges", edges=[5], target=target)
    return bin_report(transform, table, ReportOptions(), second)


def bits(share):
    return -share * log2(share) - (1 - share) * log2(1 - share)


def test_the_figures_match_a_table_worked_by_hand(loans):
    report = report_of(loans, loans.assign(x=[1] * 70 + [9] * 30))
    x, noise = ranking(report).frame.to_dict("records")
    bins = flat_table(report).head(2)
    woe = [log((30 / 85) / (10 / 15)), log((55 / 85) / (5 / 15))]
    assert bins["Weight of evidence"].tolist() == pytest.approx(woe)
    assert bins["Event rate"].tolist() == pytest.approx([10 / 40, 5 / 60])
    assert bins["Second event rate"].tolist() == pytest.approx([15 / 70, 0])
    assert bins["Entropy"].tolist() == pytest.approx([bits(1 / 4), bits(1 / 12)])
    worth = (30 / 85 - 10 / 15) * woe[0] + (55 / 85 - 5 / 15) * woe[1]
    assert x["Information value"] == pytest.approx(worth)
    gain = bits(0.15) - 0.4 * bits(1 / 4) - 0.6 * bits(1 / 12)
    assert x["Information gain"] == pytest.approx(gain)
    assert x["Stability index"] == pytest.approx(0.3 * log(0.7 / 0.4) - 0.3 * log(0.3 / 0.6))
    assert (x["Strength"], x["Drift"]) == ("Strong", "Large drift: refit")
    assert (noise["Strength"], noise["Drift"]) == ("Not predictive", "Stable")


def test_a_drift_is_traced_to_the_bin_that_moved_most(loans):
    said = findings(report_of(loans, loans.assign(x=[1] * 90 + [9] * 10)))
    assert 'In "x", the share of "over 5" went from 60.0% to 10.0%.' in said


def test_the_periods_of_each_dataset_are_stated(loans):
    _, bins = group_data_into_bins(loans, target="y")
    first = loans.assign(on=pd.to_datetime(["2025-01-05", "2025-11-20", None, None] * 25))
    options = ReportOptions(over="on", period="quarter")
    report = bin_report(bins, first, options, loans.assign(on=pd.Timestamp("2026-02-01")))
    stated = about_table(report).frame["Is"]
    assert stated[0].endswith("dated 2025-Q1 to 2025-Q4") and stated[1].endswith("dated 2026-Q1")


def test_blanks_are_counted_and_an_amount_gets_its_means():
    table = pd.DataFrame({"x": [1] * 15 + [9] * 14 + [None], "y": range(30)})
    bins = flat_table(report_of(table))
    assert bins["Range"].tolist() == ["5 or less", "over 5", "blank"]
    assert bins["Rows"].tolist() == [15, 14, 1] and bins["Target mean"].tolist() == [7, 21.5, 29]
    between = np.var([7] * 15 + [21.5] * 14 + [29])
    assert bins["Variation explained"][0] == pytest.approx(between / np.var(range(30)))


def test_names_stay_text_in_the_page_and_the_workbook(loans, tmp_path):
    name = "=A!B1<script>alert(1)</script>"
    report = report_of(loans.rename(columns={"x": name}))
    save_report(report, tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script" in page and " src=" not in page
    save_report(report, tmp_path / "r.xlsx")
    assert read_table(tmp_path / "r.xlsx", sheet="Columns")["Column"].tolist() == [name, "noise"]
    with zipfile.ZipFile(tmp_path / "r.xlsx") as book:
        assert b"<a:t>Bins of =A B1&lt;script" in book.read("xl/charts/chart1.xml")


def test_the_workbook_charts_start_at_zero_and_long_notes_get_room(loans, tmp_path):
    save_report(report_of(loans), tmp_path / "r.xlsx")
    with zipfile.ZipFile(tmp_path / "r.xlsx") as book:
        drawn = book.read("xl/charts/chart1.xml")
    assert drawn.count(b'<c:min val="0"/>') == drawn.count(b'formatCode="0%"') == 2
    notes = openpyxl.load_workbook(tmp_path / "r.xlsx")["Findings"]
    long_rows = [cell.row for cell in notes["A"] if len(cell.value or "") > 120]
    assert long_rows and all(notes.row_dimensions[row].height >= 30 for row in long_rows)


def test_the_report_command(people, monkeypatch):
    monkeypatch.chdir(people.parent)
    assert command("bin", people, "-o", "b.csv", "--n-bins", 5, "--save-transform", "t.json") == 0
    assert (
        command("report", "t.json", people, "-o", "r.csv", "--target", "left", "--compare", people)
        == 0
    )
    assert read_table("r.csv")["Event rate"].tolist() == [1, 1, 0, 0, 0] * 2
