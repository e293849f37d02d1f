"""The report's checks: hold-outs, segments, scores, and saying what it is."""

import datetime
import html
from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest
from loans import bins_of, make_loans
from scipy.stats import ks_2samp
from sklearn.metrics import mutual_info_score, roc_auc_score

from binstudio.core import build_scorecard, read_table
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning.measures import Measures, Totals
from binstudio.core.report import charts, score_tables, tables
from binstudio.core.report.about import settings_table
from binstudio.core.report.findings import findings
from binstudio.core.report.measures import bin_report
from binstudio.core.report.order import Order, Rates, order_of
from binstudio.core.report.page import report_page
from binstudio.core.report.settings import ReportOptions
from binstudio.core.report.workbook import report_workbook
from support import command, error_of, information_value

TRAIN, TEST = make_loans(), make_loans(1500, seed=1)


def report_of(transform, first=TRAIN, second=None, **options):
    return bin_report(transform, first, ReportOptions.read(options), second)


def with_rates(percents, rows=100):
    bad = [int(row < rate * rows / 100) for rate in percents for row in range(rows)]
    return pd.DataFrame({"x": np.repeat(range(len(percents)), rows), "bad": bad})


@pytest.mark.parametrize(
    ("later", "rows", "order", "words"),
    [
        ([31, 33, 44, 17, 32], 100, Order.BREAKS, 'breaks down for "x"'),
        ([44, 27, 30, 24, 20], 100, Order.WAVERS, "within chance"),
        ([44, 27, 30, 24, 20], 10_000, Order.BREAKS, "more than chance"),
        ([70, 50, 40, 20, 5], 100, Order.HOLDS, "holds for every column"),
        ([0, 0, 50, 50, 100], 2, Order.UNKNOWN, "too few rows"),
    ],
)
def test_an_order_of_rates_is_judged_against_chance(later, rows, order, words):
    first = with_rates([45, 29, 28, 25, 22])
    bins = bins_of(first, mode="custom_edges", edges=[0, 1, 2, 3], columns="x")
    report = report_of(bins, first, with_rates(later, rows))
    assert report.columns[0].order is order and words in " ".join(findings(report))
    assert tables.flat_table(report)["Second event rate"].tolist() == [p / 100 for p in later]


@pytest.mark.parametrize("bins", [2, 5, 12])
def test_chance_alone_breaks_an_order_about_one_time_in_twenty(bins):
    rng, rows = np.random.default_rng(0), Measures([Totals(target_rows=300)] * bins)
    draws = rng.binomial(300, 0.2, (1500, bins)) / 300
    orders = [order_of([Rates(np.arange(bins), each, (rows, rows))], 1, None) for each in draws]
    assert 0.03 < orders.count(Order.BREAKS) / len(orders) < 0.075


def test_a_target_spelt_another_way_is_not_taken_for_no_events():
    with collect_notices() as notices:
        report = report_of(
            bins_of(TRAIN), second=TEST.assign(bad=TEST["bad"].map({0: "n", 1: "y"}))
        )
    assert '"n" and "y"' in notices[-1].message and "not checked" in " ".join(findings(report))
    assert "Second event rate" not in tables.flat_table(report)


def test_a_young_hold_out_with_no_events_and_outcomes_not_yet_known_is_checked():
    first = TRAIN.assign(bad=TRAIN["bad"].map({0: "paid", 1: "lost"}))
    second = TEST.assign(bad=np.resize(["paid", "NA"], len(TEST)))
    report = report_of(bins_of(first, columns="age"), first, second)
    assert set(tables.flat_table(report)["Second event rate"]) == {0}
    assert report.datasets[1].whole.target_rows.tolist() == [len(TEST) / 2]


@pytest.mark.parametrize("weight", [None, "times"])
def test_gini_ks_gains_and_the_cut_off_match_a_plain_calculation(weight):
    train, test = (each.assign(times=each.index % 4) for each in (TRAIN, TEST))
    _, card = build_scorecard(train, bins_of(train, weight=weight), pdo=5)
    report = report_of(card, train, test, cut_off=575)
    gains = score_tables.gains_table(report, report.scores).frame
    for at, table in enumerate((train, test)):
        rows = card.apply(table.loc[table.index.repeat(table["times"])] if weight else table)
        scores, bad, found = rows["score"], rows["bad"] == 1, report.scores.performances[at]
        assert scores.nunique() < 40, "many are tied"
        assert found.gini == pytest.approx(2 * roc_auc_score(bad, -scores) - 1, abs=1e-12)
        assert found.ks == pytest.approx(ks_2samp(scores[bad], scores[~bad]).statistic, abs=1e-12)
        accepted = found.accepted(report.scores.cut_off)
        assert 0.1 < accepted.share == pytest.approx((scores >= 575).mean())
        assert accepted.event_rate == pytest.approx(bad[scores >= 575].mean())
        lowest = gains[gains["Dataset"] == report.datasets[at].title].iloc[0]
        band = rows[scores < int(lowest["Score"].removeprefix("under "))]
        assert lowest["Predicted rate"] == pytest.approx(band["probability"].mean())
        assert lowest["Event rate"] == pytest.approx(band["bad"].mean())
        assert lowest["Events so far"] == pytest.approx(band["bad"].sum() / bad.sum())


def test_weighted_figures_have_the_rows_beside_them():
    bins = bins_of(TRAIN, mode="categories", columns="home", weight="weight")
    table = tables.flat_table(report_of(bins)).set_index("Range")
    rent = TRAIN[TRAIN["home"] == "rent"]
    expected = len(rent), rent["weight"].sum(), np.average(rent["bad"], weights=rent["weight"])
    assert tuple(table.loc["rent", ["Rows", "Weight", "Event rate"]]) == pytest.approx(expected)


def test_a_target_of_many_classes_gets_its_information_gain():
    bins = bins_of(TRAIN, mode="quantiles", columns="age", target="home")
    expected = mutual_info_score(bins.apply(TRAIN)["age_quantized"], TRAIN["home"]) / np.log(2)
    assert report_of(bins).columns[0].information_gain == pytest.approx(expected)


def test_periods_take_the_rows_of_both_datasets():
    later = TEST.assign(opened=pd.Timestamp("2026-09-15"), age=TEST["age"] + 25)
    bins = bins_of(TRAIN, mode="custom_edges", edges=[40], columns="age", names=["Young", "Old"])
    report = report_of(bins, second=later, over="opened")
    assert report.segments.labels == [f"2026-0{month}" for month in (1, 2, 3, 4, 5, 6, 9)]
    rates = tables.segment_table(report, report.columns[0].groups[0]).frame.set_index("opened")
    march = TRAIN[TRAIN["opened"].dt.month == 3]
    assert rates.loc["2026-03", "Young"] == pytest.approx(march["bad"][march["age"] <= 40].mean())
    assert rates.loc["2026-09", "Old"] == pytest.approx(later["bad"].mean())
    now, then = (march["age"] <= 40).mean(), (TRAIN["age"] <= 40).mean()
    expected = (now - then) * np.log(now / then * (1 - then) / (1 - now))
    assert tables.stability_table(report).frame["2026-03"][0] == pytest.approx(expected)
    assert 'drift is that of "age" in "2026-09"' in " ".join(findings(report))
    names = [each.name for each in charts.segment_chart(report, report.columns[0].groups[0]).series]
    assert (
        names
        == ["Young", "Old"]
        == charts.bins_chart(report, report.columns[0].groups[0]).categories
    )


def test_too_many_segments_and_an_absent_one_are_explained():
    assert "limit is 120" in error_of(report_of, bins_of(TRAIN), over="income").message
    assert error_of(report_of, bins_of(TRAIN), over="nowhere").field == "over"


def test_a_report_says_what_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TRAIN.to_csv("train.csv", index=False)
    TEST.to_csv("later.csv", index=False)
    own = {"age": {"edited_edges": [30, 60]}, "income": {"n_bins": 4}}
    bins = bins_of(TRAIN, per_column=own, weight="weight")
    build_scorecard(TRAIN, bins)[1].save("card.json")
    for name in ("r.html", "r.xlsx"):
        flags = "--compare", "later.csv", "--over", "region"
        assert command("report", "card.json", "train.csv", "-o", name, *flags) == 0
    page = html.unescape((tmp_path / "r.html").read_text(encoding="utf-8"))
    book = openpyxl.load_workbook("r.xlsx")
    cells = " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)
    facts = '4,000 rows from "train.csv"', '1,500 rows from "later.csv"', "Weight", '"weight"'
    rest = 'not considered: "region" and "opened"', "Edited edges: 30, 60", "too low", "Gini"
    for words in (*facts, *rest, datetime.date.today().isoformat(), "Predicted rate", "north"):
        assert words in page and words in cells
    assert read_table("r.xlsx", sheet="Stability")["Column"][0] == "The score"
    settings = settings_table(report_of(bins)).frame.set_index("Column")["Settings"]
    assert "Monotonic" not in settings["age"] and ": 4" in settings["income"]


def test_only_the_largest_groups_are_drawn_and_all_are_listed():
    table = TRAIN.assign(shop=TRAIN.index % 9)
    bins = bins_of(table, mode="quantiles", n_bins=2, columns="age", within="shop")
    report = report_of(bins, table, table.assign(shop=table["shop"] + 1))
    page = report_page(report)
    assert page.count("<svg") == 6 and "6 largest of its 9 groups" in page
    assert tables.flat_table(report)["Group"].nunique() == 9 and "leave out 444 rows" in page


KINDS = {
    "categories": {"mode": "categories", "columns": "home"},
    "dates": {"mode": "quantiles", "columns": "opened", "n_bins": 3},
    "periods": {"mode": "calendar", "columns": "opened", "weight": "weight"},
    "groups": {"mode": "quantiles", "columns": "income", "n_bins": 3, "within": "region"},
}


@pytest.mark.parametrize(("kind", "target"), [*product(KINDS, [None, "bad", "age"])])
def test_every_kind_of_column_is_reported(kind, target):
    bins = bins_of(TRAIN, target=target, **KINDS[kind])
    second = TEST if kind in ("dates", "groups") else TEST.drop(columns=["bad", "age"])
    report = report_of(bins, second=second, over="noise")
    table = tables.flat_table(report)
    assert (table["Rows"].sum(), table["Second rows"].sum()) == (len(TRAIN), len(TEST))
    assert tables.segment_bins_table(report).frame["Rows"].sum() == len(TRAIN) + len(TEST)
    assert ">nan" not in report_page(report) and report_workbook(report).startswith(b"PK")


def test_within_groups_each_groups_figure_counts_by_its_size():
    first, second = (
        each.assign(region=np.where(each.index % step, "large", "small"), age=each["age"] + step)
        for each, step in ((TRAIN, 9), (TEST, 4))
    )
    options = {"mode": "quantiles", "columns": "age", "n_bins": 3}
    (whole,) = report_of(bins_of(first, within="region", **options), first, second).columns
    worth = drift = 0
    for name, rows in first.groupby("region"):
        later = second[second["region"] == name]
        (alone,) = report_of(bins_of(rows, **options), rows, later).columns
        worth += alone.information_value * len(rows) / len(first)
        drift += alone.stability * len(later) / len(second)
    assert (whole.information_value, whole.stability) == pytest.approx((worth, drift))


def test_the_usual_cut_off_is_where_the_classes_are_furthest_apart():
    scored, card = build_scorecard(TRAIN, bins_of(TRAIN))
    scores = report_of(card).scores
    refused = (scored["score"] < scores.cut_off).groupby(scored["bad"]).mean()
    assert refused[1] - refused[0] == pytest.approx(scores.performances[0].ks)


def test_the_predicted_rate_is_of_the_rows_whose_outcome_is_known():
    scored, card = build_scorecard(TRAIN, bins_of(TRAIN))
    is_known = scored["score"] < scored["score"].median()
    report = report_of(card, TRAIN.assign(bad=TRAIN["bad"].where(is_known)))
    found = score_tables.performance_table(report, report.scores).frame["Predicted rate"][0]
    assert found == pytest.approx(scored["probability"][is_known].mean())


def test_a_report_follows_the_event_that_the_bins_were_fitted_with():
    bins = bins_of(TRAIN, mode="quantiles", n_bins=1, columns="age", event=0)
    rates = tables.flat_table(report_of(bins))["Event rate"].tolist()
    assert rates == pytest.approx([1 - TRAIN["bad"].mean()])


@pytest.mark.parametrize(("heavy", "order"), [(1, Order.BREAKS), (1000, Order.WAVERS)])
def test_a_few_heavy_rows_are_less_evidence_than_many_equal_ones(heavy, order):
    first, second = with_rates([40, 30]).assign(w=1), with_rates([30, 40], 1000)
    second["w"] = np.where(second.index % 100 == 0, heavy, 1)
    bins = bins_of(first, mode="custom_edges", edges=[0], columns="x", weight="w")
    assert report_of(bins, first, second).columns[0].order is order


@pytest.mark.parametrize(
    ("fall", "order"), [(-5, Order.HOLDS), (1, Order.WAVERS), (20, Order.BREAKS)]
)
def test_an_order_of_means_is_judged_against_chance(fall, order):
    x, noise = np.repeat([0, 1], 100), np.arange(200) % 100
    first, second = (pd.DataFrame({"x": x, "bad": noise + rise * x}) for rise in (30, -fall))
    bins = bins_of(first, mode="custom_edges", edges=[0], columns="x")
    assert report_of(bins, first, second).columns[0].order is order


def test_segments_are_weighted_and_blanks_are_one_of_them():
    table = TRAIN.assign(region=TRAIN["region"].mask(TRAIN.index % 3 == 0))
    bins = bins_of(table, mode="quantiles", n_bins=1, columns="age", weight="weight")
    found = tables.segment_bins_table(report_of(bins, table, over="region")).frame
    expected = table["weight"].groupby(table["region"].fillna("blank")).sum()
    assert dict(found[["Segment", "Weight"]].to_numpy()) == pytest.approx(expected.to_dict())


def test_new_rows_with_no_outcomes_are_drawn_over_the_first():
    loans = make_loans(1000)
    _, card = build_scorecard(loans, bins_of(loans))
    report = report_of(card, loans, loans.drop(columns="bad").assign(income=5.0))
    before, after = charts.score_chart(report, report.scores, 1).series
    assert (before.name, after.name) == ("First dataset", "Second dataset")
    assert after.numbers.argmax() < before.numbers.argmax()


@pytest.mark.parametrize(
    ("rows", "words"), [(62, "much the same"), (67, "a little"), (75, "refitted")]
)
def test_drift_is_judged_at_a_tenth_and_at_a_quarter(rows, words):
    first, second = (pd.DataFrame({"x": np.arange(100) // at}) for at in (50, rows))
    bins = bins_of(first, mode="custom_edges", edges=[0], columns="x", target=None)
    assert words in " ".join(findings(report_of(bins, first, second)))


def test_a_report_names_a_leak_and_measures_the_hold_out_on_its_own_rows():
    first, second = (each.assign(lost=each["bad"] * each["age"]) for each in (TRAIN, TEST))
    bins = bins_of(first, columns=["age", "lost"])
    report = report_of(bins, first, second)
    assert '"lost", which is likely a leak' in " ".join(findings(report))
    (age,) = (each for each in report.columns if each.name == "age")
    expected = information_value(bins.apply(second)["age_quantized"], second["bad"])
    assert age.second_information_value == pytest.approx(expected)


def test_what_the_groups_tell_of_the_target_is_not_credited_to_the_bins():
    bins = bins_of(TRAIN, mode="quantiles", n_bins=3, columns="age", within="home")
    binned = bins.apply(TRAIN)
    expected = sum(
        mutual_info_score(rows["age_quantized"], rows["bad"]) * len(rows) / len(TRAIN)
        for _, rows in binned.groupby("home")
    )
    assert report_of(bins).columns[0].information_gain == pytest.approx(expected / np.log(2))
