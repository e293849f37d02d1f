"""Each mode against a plain or an independent way of getting the same answer."""

import math
from collections import Counter
from itertools import combinations, product

import ckwrap
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from binstudio.core import read_table
from binstudio.core.base.notices import collect_notices
from support import error_of, fit, information_value, notices_of, public_data

SHAPES = {
    "normal": lambda random, n: random.normal(size=n),
    "long tail": lambda random, n: random.lognormal(0, 2, n),
    "tied": lambda random, n: random.poisson(30, n).astype(float),
    "clusters": lambda random, n: random.normal(size=n) + 1e3 * random.integers(0, 4, n) ** 3,
    "mostly zero": lambda random, n: random.exponential(size=n) * (random.random(n) < 0.3),
}


def sizes(bins):
    return [count for _, count in sorted(Counter(bins).items())]


def outcome(random, x, classes=2):
    rank = pd.Series(x).rank(pct=True).to_numpy()
    return (np.sin(4 * rank) + random.normal(size=len(x)) * 0.8).clip(0, 0.999) * classes // 1


@pytest.mark.parametrize("shape", ["normal", "long tail", "clusters"])
@pytest.mark.parametrize(("rows", "bins"), [(50, 7), (700_000, 10), (700_000, 300)])
def test_quantiles_are_numpys(shape, rows, bins):
    x = SHAPES[shape](np.random.default_rng(1), rows)
    found, edges = fit(x, n_bins=bins)
    assert edges == pytest.approx(np.quantile(x, np.arange(1, bins) / bins), rel=1e-9)
    assert found == (np.searchsorted(edges, x) + 1).tolist()


@pytest.mark.parametrize("rows", [1000, 600_000])
def test_seventy_percent_zeros_get_a_bin_and_four_equal_groups(rows):
    x = np.concatenate([np.zeros(rows * 7 // 10), np.arange(1, rows * 3 // 10 + 1)])
    assert sizes(fit(x, n_bins=5)[0]) == [rows * 7 // 10] + [rows * 3 // 40] * 4
    assert "share a value" in notices_of(fit, x, n_bins=5)


def test_a_heavy_value_in_the_middle_gets_its_own_bin():
    assert sizes(fit([*range(20), *[40] * 60, *range(50, 70)], n_bins=5)[0]) == [10, 10, 60, 10, 10]


@given(
    counts=st.lists(st.sampled_from([1, 1, 2, 3, 9, 40]), min_size=2, max_size=14),
    bins=st.integers(2, 9),
    closed=st.sampled_from(["right", "left"]),
)
def test_quantiles_leave_no_bin_empty(counts, bins, closed):
    x = np.repeat(np.arange(len(counts)), counts)
    found, edges = fit(x, n_bins=bins, closed=closed)
    assert len(set(found)) == len(edges) + 1 == min(bins, len(counts))
    plain, _ = fit(x, n_bins=bins, closed=closed, ties="keep_ranks")
    assert found == plain or len(set(plain)) < bins


def plain_mdl(x, y):
    def entropy(labels):
        return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())

    def after(at):
        return (at * entropy(y[:at]) + (len(y) - at) * entropy(y[at:])) / len(y)

    places = [at for at in range(1, len(x)) if x[at] != x[at - 1]]
    if not places:
        return []
    at = min(places, key=after)
    whole, left, right = (len(set(part)) * entropy(part) for part in (y, y[:at], y[at:]))
    delta = math.log2(3 ** len(set(y)) - 2) - whole + left + right
    if entropy(y) - after(at) <= (math.log2(len(y) - 1) + delta) / len(y):
        return []
    return [*plain_mdl(x[:at], y[:at]), (x[at - 1] + x[at]) / 2, *plain_mdl(x[at:], y[at:])]


@pytest.mark.parametrize(
    ("seed", "rows"), [*((seed, 400) for seed in range(9)), (0, 9000), (2, 9000)]
)
def test_entropy_mdl_is_fayyad_and_irani(seed, rows):
    random = np.random.default_rng(seed)
    x = np.sort(random.integers(0, 90, rows))
    y = (x // 18 + (random.random(rows) < 0.15)) % (2 + seed)
    expected = plain_mdl(x.tolist(), y.tolist())
    assert len(expected) > 1
    assert fit(x, y, mode="entropy_mdl", n_bins=99)[1] == expected
    assert set(fit(x, y, mode="entropy_mdl", n_bins=2)[1]) < set(expected)


def test_entropy_mdl_sends_an_amount_to_the_tree():
    error = error_of(fit, range(30), range(30), mode="entropy_mdl")
    assert error.code == 17 and "Decision Tree" in error.message


def test_rows_without_a_target_are_left_out_and_still_binned():
    x, y = [*range(20), 9.9], ["a"] * 10 + ["b"] * 10 + [None]
    assert fit(x, y, mode="entropy_mdl") == ([1] * 10 + [2] * 11, [9.5])


def test_classes_that_differ_only_in_case_are_one():
    y = ["yes", "Yes ", "YES"] * 4 + ["no", "No"] * 6
    assert fit(range(24), y, mode="entropy_mdl")[1] == [11.5]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("classes", [2, 5, None])
@pytest.mark.parametrize("rows", [3000, 40_000])
def test_the_tree_cuts_where_scikit_learn_does(shape, classes, rows):
    random = np.random.default_rng(2)
    x = SHAPES[shape](random, rows).round(1)
    y = outcome(random, x, classes or 1000)
    kind = DecisionTreeClassifier if classes else DecisionTreeRegressor
    tree = kind(max_depth=4, min_samples_leaf=0.03).fit(x[:, None], y).tree_
    _, edges = fit(x, y, mode="decision_tree", max_depth=4, min_bin_share="3%")
    assert edges == pytest.approx(np.sort(tree.threshold[tree.feature == 0]), rel=1e-5, abs=1e-6)


def squared_error(x, bins):
    x = pd.Series(x)
    return ((x - x.groupby(np.array(bins)).transform("mean")) ** 2).sum()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("rows", "bins"), [(60, 5), (20_000, 2), (20_000, 10), (5000, 40), (6000, 700)]
)
def test_kmeans_is_within_a_thousandth_of_the_optimum(shape, rows, bins):
    x = SHAPES[shape](np.random.default_rng(3), rows)
    best = squared_error(x, ckwrap.ckmeans(x, min(bins, len(set(x)))).labels)
    assert squared_error(x, fit(x, mode="kmeans", n_bins=bins)[0]) <= best * 1.001


def test_kmeans_is_not_blinded_by_a_stray_huge_value():
    x = np.random.default_rng(4).normal(40, 9, 3000)
    alone = fit(x, mode="kmeans", n_bins=4)[1]
    assert fit([*x, 1e15], mode="kmeans", n_bins=5)[1][:3] == alone


@pytest.mark.parametrize("seed", range(5))
def test_monotonic_is_the_best_of_all_allowed_partitions(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 9, 200)
    y = random.random(200) < 0.2 + 0.04 * x
    best = 0
    for cuts in (cuts for count in range(4) for cuts in combinations(np.arange(8) + 0.5, count)):
        bins = np.searchsorted(cuts, x)
        rows, events = np.bincount(bins), np.bincount(bins, y)
        one_way = len(set(np.sign(np.diff(events / rows)))) <= 1
        if one_way and rows.min() >= 20 and (events > 0).all() and (events < rows).all():
            best = max(best, information_value(bins, y))
    found, _ = fit(x, y, mode="monotonic", n_bins=4, min_bin_share=0.1)
    assert information_value(found, y) == pytest.approx(best)


@pytest.mark.parametrize(("trend", "sign"), [("ascending", 1), ("descending", -1)])
def test_monotonic_keeps_its_limits(trend, sign):
    random = np.random.default_rng(5)
    x = random.normal(size=20_000)
    y = outcome(random, x)
    bins, edges = fit(x, y, mode="monotonic", trend=trend, event=1, n_bins=6)
    rates = pd.Series(y).groupby(np.array(bins)).mean()
    assert 0 < len(edges) <= 5 and min(sizes(bins)) >= 1000
    assert (sign * rates.diff().dropna() > 0).all()


@pytest.mark.parametrize(
    ("column", "to_reach"), [("duration", 0.2890), ("credit_amount", 0.1507), ("age", 0.1002)]
)
def test_monotonic_reaches_optbinning_on_german_credit(column, to_reach):
    credit = read_table(public_data("german_credit.csv"))
    bins, _ = fit(credit[column], credit["class"], mode="monotonic")
    assert round(information_value(bins, credit["class"]), 4) >= to_reach


def test_monotonic_names_a_mode_that_suits_other_targets():
    assert "Decision Tree" in error_of(fit, [1, 2, 3], list("abc"), mode="monotonic").message


@pytest.mark.parametrize(
    ("values", "wish", "edges"),
    [
        ([17, 90], 8, [20, 30, 40, 50, 60, 70, 80]),
        ([0, 1], 4, [0.25, 0.5, 0.75]),
        ([0.01, 0.49], 5, [0.1, 0.2, 0.3, 0.4]),
        ([-1200, 3100], 3, [0, 2500]),
        ([3, 4], 1, []),
    ],
)
def test_round_numbers(values, wish, edges):
    assert fit(values, mode="round_numbers", n_bins=wish)[1] == edges


def test_a_text_target_may_be_codes_but_not_an_amount_with_slips():
    codes = [f"{n // 20:03}" for n in range(600)]
    assert len(fit(range(600), codes, mode="entropy_mdl", n_bins=30)[1]) == 29
    slipped = [*map(str, range(599)), "tbd"]
    assert '"tbd" in row 600' in error_of(fit, range(600), slipped, mode="decision_tree").message


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("trend", "turns"), [("peak", [1]), ("valley", [-1]), ("one_turn", [1, -1])]
)
def test_one_turn_is_the_best_of_all_allowed_partitions(seed, trend, turns):
    random = np.random.default_rng(seed)
    x = random.integers(0, 8, 400)
    y = random.random(400) < random.uniform(0.1, 0.7, 8)[x]
    best = 0
    for cuts in (cuts for count in range(5) for cuts in combinations(np.arange(7) + 0.5, count)):
        bins = np.searchsorted(cuts, x)
        signs = np.sign(np.diff(np.bincount(bins, y) / np.bincount(bins)))
        if signs.all() and any((np.diff(signs * first) <= 0).all() for first in turns):
            best = max(best, information_value(bins, y))
    found, _ = fit(x, y, mode="monotonic", n_bins=5, trend=trend)
    assert information_value(found, y) == pytest.approx(best)


def test_chosen_percentiles_are_numpys():
    x = np.random.default_rng(6).normal(size=999)
    edges = fit(x, mode="percentiles", percentiles="2.5%, 10, 90")[1]
    assert edges == pytest.approx(np.percentile(x, [2.5, 10, 90]), rel=1e-12)
    assert error_of(fit, x, mode="percentiles", percentiles=[100]).code == 2


def test_standard_deviations_are_the_populations():
    assert fit([2, 4, 4, 4, 5, 5, 7, 9], mode="std_dev")[1] == [1, 3, 5, 7, 9]
    assert fit([0.1, 0.2, 0.3], mode="std_dev", steps=[0]) == ([1, 1, 2], [0.2])


@pytest.mark.parametrize("mode", ["entropy_mdl", "decision_tree", "monotonic"])
def test_na_beside_two_classes_is_no_outcome(mode):
    outcomes = ["No"] * 29 + ["Yes", "No"] + ["Yes"] * 29
    marked = [*outcomes, *["NA"] * 20, "null"]
    assert fit(range(81), marked, mode=mode)[1] == fit(range(60), outcomes, mode=mode)[1] != []
    assert '"NA" or "null" count as having no target' in notices_of(
        fit, range(81), marked, mode=mode
    )


def test_a_target_of_too_many_classes_is_refused_with_their_names():
    error = error_of(fit, range(4), ["EU", "NA", "Asia", "Africa"], mode="monotonic")
    assert 'has 4: "Africa", "Asia", "EU" and "NA".' in error.message


@pytest.mark.parametrize(
    ("marks", "cure"),
    [([0.35, 0.5, 0.9], {"edges": "40%, 62.5%"}), ([3, 5, 9], {"mode": "round_numbers"})],
)
def test_edges_far_above_a_column_of_shares_are_offered_as_percentages(marks, cure):
    with collect_notices() as notices:
        fit(marks, mode="custom_edges", edges=[40, 62.5])
    assert [each.remedy.changes for each in notices] == [cure]


def test_entropy_mdl_accepts_a_cut_just_when_fayyad_and_irani_do():
    """In so few rows, every term of their test decides some case."""
    for runs in product(range(1, 8), range(1, 8), range(3)):
        y = np.repeat([0, 1, 0], runs).tolist()
        x = list(range(len(y)))
        assert bool(fit(x, y, mode="entropy_mdl")[1]) == bool(plain_mdl(x, y)), runs


@pytest.mark.parametrize("sign", [1, -1])
def test_monotonic_finds_by_itself_which_way_the_rate_goes(sign):
    x = np.repeat([1, 2, 3], 10)
    assert len(fit(sign * x, np.arange(30) % 10 < 2 * x, mode="monotonic")[1]) == 2
