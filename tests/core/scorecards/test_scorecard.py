from math import log

import dask.dataframe as dd
import duckdb
import numpy as np
import pandas as pd
import pytest
from export_cases import assert_same
from loans import COLUMNS, bins_of, make_loans, unforeseen_loans
from sklearn.linear_model import LogisticRegression

from binstudio.core import build_scorecard, group_data_into_bins, load_transform, read_table
from binstudio.core.formulas.sql import to_sql
from support import command, error_of, notices_of


@pytest.fixture(scope="module")
def loans():
    return make_loans()


def whys(card):
    return {each.name: each.why for each in card.left_out}


def evidence_by_hand(table, name, weights):
    bins, _ = group_data_into_bins(
        table, mode="monotonic", target="bad", columns=[name], missing_bin=True, weight=weights
    )
    keys, weight = bins[f"{name}_quantized"], table[weights] if weights else 1
    good, bad = (((table["bad"] == y) * weight).groupby(keys).transform("sum") for y in (0, 1))
    overall = ((1 - table["bad"]) * weight).sum() / (table["bad"] * weight).sum()
    return np.log(good / bad / overall)


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.filterwarnings("ignore:'C' was deprecated")  # Only scikit-learn 1.10 has its heir.
def test_coefficients_and_points_match_scikit_learn(loans, weight):
    table = loans.assign(bad=loans["bad"].mask(loans.index % 50 == 0))
    scored, card = build_scorecard(table, bins_of(table, weight=weight), add_points=True)
    known = table.dropna(subset="bad")
    woe = pd.DataFrame({name: evidence_by_hand(known, name, weight) for name in card.coefficients})
    oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    oracle.fit(woe, known["bad"], known[weight] if weight else None)
    assert list(card.coefficients) == ["income", "age", "home"]
    assert list(card.coefficients.values()) == pytest.approx(oracle.coef_[0], abs=1e-7)
    assert card.intercept == pytest.approx(oracle.intercept_[0], abs=1e-7)
    points = -(woe * oracle.coef_[0] + oracle.intercept_[0] / 3) * 28.8539 + 487.123 / 3
    written = scored.loc[known.index, [f"{name}_points" for name in woe]]
    assert (written.to_numpy() == points.round().to_numpy()).all()
    assert scored.loc[known.index, "score"].tolist() == written.sum(axis=1).tolist()
    odds = 50 * 2 ** ((scored["score"] - 600) / 20)
    assert scored["probability"].tolist() == pytest.approx((1 / (1 + odds)).tolist())


def test_what_fitting_never_saw_gets_neutral_points(loans):
    _, card = build_scorecard(loans, bins_of(loans, bin_values="range"), add_points=True)
    new = pd.DataFrame({"income": [None, 30.0], "age": [np.nan, 40], "home": ["boat", None]})
    scored = card.apply(new)
    neutral = round((600 - (card.intercept + log(50)) * 20 / log(2)) / 3)
    assert scored["home_points"].tolist() == [neutral] * 2 and scored["age_points"][0] == neutral
    assert scored["income_points"][0] < neutral - 5, "blank incomes were seen, and are risky"


def test_reasons_are_the_columns_furthest_below_their_average(loans):
    scored, _ = build_scorecard(loans, bins_of(loans), add_points=True, add_reasons=True)
    points = scored.filter(like="_points").rename(columns=lambda name: name[:-7])
    for at, gaps in (points.mean() - points).head(200).iterrows():
        worst = gaps[gaps > 0].sort_values(ascending=False).index.tolist()
        assert scored.filter(like="reason_").loc[at].dropna().tolist() == worst


def test_a_score_on_the_cut_off_is_accepted(loans):
    scores = build_scorecard(loans, bins_of(loans))[0]["score"]
    scored, _ = build_scorecard(loans, bins_of(loans), cut_off=(least := int(scores[0])))
    assert scored["decision"].tolist() == ["Accept" if s >= least else "Refuse" for s in scores]


def test_codes_that_a_column_never_held_share_one_row_of_the_points(loans):
    _, card = build_scorecard(loans, bins_of(loans, special_values=[-1, 999]), add_points=True)
    unmet = card.details().query("Column == 'age' and Rows == 0")
    assert unmet["Bin"].tolist() == ["code -1, code 999 or blank"]
    scored = card.apply(loans.head(3).assign(age=[-1, 999, np.nan]))
    assert scored["age_points"].tolist() == unmet["Points"].tolist() * 3


def test_each_reason_to_leave_a_column_out(loans):
    rng = np.random.default_rng(1)
    skill, luck = rng.normal(size=(2, len(loans)))
    bad = (rng.logistic(size=len(loans)) > 1 + 2 * skill - luck).astype(int)
    table = loans.assign(bad=bad, skill=skill, twin=skill * 2, blurred=skill + luck, leak=bad * 3)
    bins = bins_of(table, columns=["noise", "skill", "twin", "blurred", "leak", "home"])
    notice = notices_of(build_scorecard, table, bins)
    assert '"leak"' in notice and "likely a leak" in notice
    _, card = build_scorecard(table, bins, leave_out="HOME")
    assert whys(card) == {
        "noise": "weak",
        "twin": "repeats",
        "blurred": "contrary",
        "leak": "leak",
        "home": "chosen",
    }
    assert '"skill"' in card.left_out[1].reason
    _, afresh = build_scorecard(table, bins, leave_out=["home", "blurred"])
    assert card.coefficients == pytest.approx(afresh.coefficients, abs=1e-7)
    _, forced = build_scorecard(table, bins, keep=["noise", "blurred", "twin"])
    assert forced.coefficients["blurred"] > 0 and "noise" in forced.coefficients
    assert whys(forced)["skill"] == "repeats"


@pytest.mark.parametrize("share", [1, 0.3])
def test_rows_told_apart_perfectly_get_finite_points(loans, share):
    table = loans.assign(flag=loans["bad"] * (loans.index < share * len(loans)))
    bins = bins_of(table, mode="custom_edges", edges=[0, 30], columns=["flag", "income"])
    notices = notices_of(build_scorecard, table, bins, keep="flag")
    scored, _ = build_scorecard(table, bins, keep="flag")
    assert scored["score"].between(0, 1000).all() and "leak" in notices


def test_contrary_columns_go_as_if_each_refit_were_made_afresh():
    rng = np.random.default_rng(2)
    cause, own = rng.normal(size=3000), rng.normal(size=(3000, 16))
    risk = cause - 1 + own @ rng.normal(0, 0.25, 16)
    table = pd.DataFrame(own + cause[:, None]).add_prefix("x")
    names = list(table)
    table["bad"] = (rng.logistic(size=3000) < risk).astype(int)
    bins = bins_of(table, mode="quantiles", n_bins=5, columns=names)
    _, card = build_scorecard(table, bins, min_iv=0)
    while True:
        rest = [name for name in table.columns[:-1] if name not in names] or None
        plain = build_scorecard(table, bins, keep=names, leave_out=rest)[1].coefficients
        if max(plain.values()) <= 0:
            break
        names.remove(max(plain, key=plain.get))
    assert len(card.left_out) > 3 and card.coefficients == pytest.approx(plain, abs=1e-7)


def test_categories_that_name_the_outcome_are_a_leak_and_an_identifier_is_not(loans):
    table = loans.assign(closed=loans["bad"].map({0: "paid", 1: "lost"}), id=loans.index.map(hex))
    _, card = build_scorecard(table, bins_of(table, columns=["closed", "id", "age"]))
    assert whys(card) == {"closed": "leak", "id": "weak"}


def test_the_points_table_says_all_that_each_bin_holds(loans):
    table = loans.assign(job=loans["age"].map("job {}".format))
    own = {"age": {"edited_edges": [40], "names": ["Young", "Old"]}, "job": {"n_bins": 2}}
    bins = bins_of(table, columns=["age", "job"], per_column=own)
    points = build_scorecard(table, bins, keep=["age", "job"])[1].details()
    assert tuple(points.loc[0, ["Bin", "It holds"]]) == ("Young", "40 or less")
    assert set(table["job"]) <= set(", ".join(points["It holds"]).split(", "))


def test_groups_and_dates_get_points(loans):
    table = loans.assign(since=pd.Timestamp("2026-01-01") - pd.to_timedelta(loans["age"], "D") * 30)
    bins = bins_of(table, columns=["income", "since"], within="region")
    scored, card = build_scorecard(table, bins, add_points=True)
    assert list(card.coefficients) == ["income", "since"]
    printed = card.details().set_index(["Column", "Group", "Bin"])["Points"]
    blanks = scored[scored["income"].isna() & (scored["region"] == "north")]
    assert set(blanks["income_points"]) == {printed["income", "north", "blank"]}
    unseen = card.apply(table.head(1).assign(region="moon"))["score"][0]
    assert unseen == printed[:, "not seen in fitting"].sum()


def test_a_saved_scorecard_scores_alike_in_files_and_on_dask(loans, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loans.to_csv("in.csv", index=False)
    bins_of(loans).save("bins.json")
    scored, card = build_scorecard(loans, bins_of(loans), pdo=40, add_reasons=True)
    flags = "--pdo", 40, "--add-reasons", "--save-transform", "card.json"
    assert command("scorecard", "bins.json", "in.csv", "-o", "a.csv", *flags) == 0
    assert command("apply", "card.json", "in.csv", "-o", "b.csv") == 0
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    assert read_table("a.csv")["score"].tolist() == scored["score"].tolist()
    lazy = load_transform("card.json").apply(dd.from_pandas(loans, npartitions=3)).compute()
    pd.testing.assert_frame_equal(lazy.iloc[:, -5:], scored.iloc[:, -5:])
    assert card.columns_used() == ["income", "age", "home"]


@pytest.mark.parametrize(
    ("binning", "keywords", "code", "words"),
    [
        ({"mode": "quantiles", "target": None, "columns": "age"}, {}, 24, "needs a target"),
        ({"mode": "quantiles", "target": "home", "columns": "age"}, {}, 17, "two classes"),
        ({"columns": "noise"}, {}, 11, "too low"),
        ({"columns": COLUMNS}, {"keep": "region"}, 1, "no bins"),
        ({}, {"leave_out": "aeg"}, 1, "aeg"),
        ({}, {"keep": "age", "leave_out": "age"}, 2, "both"),
        ({}, {"pdo": 0}, 2, "at least"),
    ],
)
def test_mistakes_are_explained(loans, binning, keywords, code, words):
    error = error_of(build_scorecard, loans, bins_of(loans, **binning), **keywords)
    assert error.code == code and words in error.message


@pytest.mark.parametrize("within", [None, "region"])
def test_scores_in_sql_equal_ours(loans, within):
    _, card = build_scorecard(
        loans, bins_of(loans, within=within), add_points=True, add_reasons=True
    )
    new = unforeseen_loans()
    found = duckdb.sql(to_sql(card, "duckdb", "new"))
    assert_same(found.columns, found.fetchall(), card.apply(new))


@pytest.mark.parametrize(("blur", "is_kept"), [(0.1, False), (0.6, True)])
def test_a_column_repeats_another_if_under_a_tenth_of_it_is_its_own(blur, is_kept):
    rng = np.random.default_rng(3)
    skill, luck = rng.normal(size=(2, 4000))
    table = pd.DataFrame({"skill": skill, "twin": skill + blur * luck})
    table["bad"] = (rng.logistic(size=4000) < table.sum(axis=1)).astype(int)
    _, card = build_scorecard(table, bins_of(table, mode="quantiles", columns=["skill", "twin"]))
    assert list(whys(card).values()) == ([] if is_kept else ["repeats"])


def test_words_that_fitting_took_as_blanks_are_blanks_to_the_scorecard(
    loans, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    loans.to_csv("in.csv", index=False, na_rep="refused")
    flags = "--columns", "income", "--target", "bad", "--column-types", "income=number"
    assert command("bin", "in.csv", "-o", "o.csv", "--save-transform", "bins.json", *flags) == 0
    scored, _ = build_scorecard(read_table("in.csv"), load_transform("bins.json"))
    expected, _ = build_scorecard(loans, bins_of(loans, mode="quantiles", columns="income"))
    assert scored["score"].equals(expected["score"]) and "refused" in set(scored["income"])
