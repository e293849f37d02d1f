"""What every mode must do with weights and groups. A new mode is tested without being named."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from binstudio.core import group_data_into_bins, load_transform
from binstudio.core.binning.modes import MODES
from support import cells, error_of, notices_of, required_settings

every_mode = pytest.mark.parametrize("mode", MODES)
seeds = st.integers(0, 999)
few = settings(max_examples=6)


def table_for(mode, seed, rows=240):
    """A column of the type that the mode is for, with blanks, a target, weights and groups."""
    random = np.random.default_rng(seed)
    x = random.integers(0, 70, rows) * (random.random(rows) < random.choice([0.4, 1]))
    column = {
        "numeric": pd.Series(x / 4),
        "text": pd.Series([f"c{value % 13}" for value in x]),
        "date": pd.Series(np.datetime64("2025-11-01") + x * np.timedelta64(3, "D")),
    }[MODES[mode].default_types[0]]
    return pd.DataFrame(
        {
            "x": column.mask(random.random(rows) < 0.1),
            "y": random.random(rows) < 0.15 + 0.6 * (x > 35),
            "w": random.integers(1, 6, rows),
            "g": random.choice(["a", "b", None], rows),
        }
    )


def binned(table, mode, **more):
    options = {"mode": mode, "columns": "x", "target": "y", **required_settings(mode), **more}
    result, transform = group_data_into_bins(table, **options)
    pd.testing.assert_frame_equal(transform.apply(table), result)
    return result["x_quantized"], transform


@every_mode
@few
@given(seed=seeds, factor=st.sampled_from([1e-9, 0.1, 3, 1e12]))
def test_neither_the_weights_unit_nor_row_order_matters(mode, seed, factor):
    table, options = table_for(mode, seed), {"weight": "w", "bin_values": "woe"}
    other = table.assign(w=table["w"] * factor).sample(frac=1, random_state=seed)
    expected, found = binned(table, mode, **options)[0], binned(other, mode, **options)[0]
    pd.testing.assert_series_equal(found.sort_index(), expected, rtol=1e-9, atol=1e-12)


@every_mode
@few
@given(seed=seeds)
def test_a_row_of_no_weight_is_left_out_of_fitting_and_still_binned(mode, seed):
    table, options = table_for(mode, seed), {"weight": "w", "bin_values": "woe"}
    table.loc[::3, "w"] = 0
    expected = binned(table[table["w"] > 0], mode, **options)[1].apply(table)["x_quantized"]
    pd.testing.assert_series_equal(binned(table, mode, **options)[0], expected)


@every_mode
@few
@given(seed=seeds)
def test_a_weight_counts_as_that_many_rows(mode, seed):
    table = table_for(mode, seed)
    repeated = table.loc[table.index.repeat(table["w"])].assign(w=1)
    # Only the test of Entropy MDL depends on the number of rows, so the first cut is compared.
    options = {"weight": "w", **({"n_bins": 2} if MODES[mode].supervised else {})}
    ours, theirs = (binned(each, mode, **options)[1].columns[0] for each in (table, repeated))
    assert [(b.label, b.totals.weight, b.totals.events) for b in ours.bins] == [
        (b.label, b.totals.rows, b.totals.events) for b in theirs.bins
    ]


@every_mode
@few
@given(seed=seeds, how=st.sampled_from([None, "range", "woe"]), weight=st.sampled_from([None, "w"]))
def test_each_group_is_fitted_as_if_it_were_the_whole(mode, seed, how, weight, tmp_path):
    table, options = table_for(mode, seed), {"bin_values": how, "weight": weight}
    found, transform = binned(table, mode, within="g", **options)
    for _, rows in table.groupby("g", dropna=False):
        assert cells(found[rows.index]) == cells(binned(rows, mode, **options)[0])
    transform.save(tmp_path / "t.json")
    new = table.assign(g=table["g"].str.upper().replace("B", "Cargo"))
    again = load_transform(tmp_path / "t.json").apply(new)["x_quantized"]
    assert cells(again) == cells(found.mask(table["g"] == "b"))
    assert '"Cargo"' in notices_of(transform.apply, new)


@pytest.mark.parametrize("rows", [40, 3000, 200_000])
def test_weighted_quantiles_are_scikit_learns(rows):
    pytest.importorskip("sklearn", minversion="1.7")  # Before it, this kind was not offered.
    random = np.random.default_rng(rows)
    table = pd.DataFrame({"x": random.normal(size=rows), "w": random.integers(0, 4, rows)})
    peer = KBinsDiscretizer(5, quantile_method="averaged_inverted_cdf", subsample=None)
    expected = peer.fit(table[["x"]], sample_weight=table["w"]).bin_edges_[0][1:-1]
    edges = group_data_into_bins(table, n_bins=5, weight="w")[1].edges
    assert edges == {"x": pytest.approx(expected, rel=1e-12)}


@pytest.mark.parametrize("classes", [2, 5, None])
def test_weighted_trees_are_scikit_learns(classes):
    random = np.random.default_rng(0)
    x, w = random.normal(size=30_000).round(2), random.lognormal(size=30_000)
    y = (np.sin(2 * x) + random.normal(size=len(x))).clip(0, 0.999) * (classes or 1000) // 1
    kind = DecisionTreeClassifier if classes else DecisionTreeRegressor
    tree = kind(max_depth=4, min_weight_fraction_leaf=0.03).fit(x[:, None], y, w).tree_
    options = {"mode": "decision_tree", "max_depth": 4, "min_bin_share": 0.03}
    table = pd.DataFrame({"x": x, "y": y, "w": w})
    edges = group_data_into_bins(table, target="y", weight="w", **options)[1].edges["x"]
    assert edges == pytest.approx(np.sort(tree.threshold[tree.feature == 0]), abs=1e-6)


def test_quartiles_within_two_columns_are_those_of_pandas():
    random = np.random.default_rng(1)
    table = pd.DataFrame({"x": random.normal(size=4000), "g": random.integers(0, 40, 4000)})
    table["h"] = random.choice(["p", "q", "r", "s"], 4000)
    expected = table.groupby(["g", "h"])["x"].transform(lambda x: pd.qcut(x, 4, labels=False) + 1)
    found, transform = group_data_into_bins(table, n_bins=4, within=["g", "h"])
    assert cells(found["x_quantized"]) == cells(expected)
    assert list(transform.edges) == ["x"] and len(transform.edges["x"]["7, q"]) == 3


def test_a_column_may_be_its_own_weight():
    table = pd.DataFrame({"x": [1, 2, 3, 4, 10]})
    found, _ = group_data_into_bins(table, columns="x", weight="x", n_bins=2)
    assert cells(found["x_quantized"]) == [1, 1, 1, 1, 2]


@pytest.mark.parametrize(("weights", "says"), [([1, None, -1], "row 2 and 3"), ([0] * 3, "is 0")])
def test_bad_weights_are_refused(weights, says):
    table = pd.DataFrame({"x": [1, 2, 3], "w": weights})
    assert says in error_of(group_data_into_bins, table, weight="w").message


def test_edges_that_are_edited_for_one_group_leave_the_others_to_the_mode():
    table = pd.DataFrame({"x": [1, 3, 10, 30], "g": list("aabb")})
    own = {"x": {"edited_edges": {"B": [12]}}}
    _, transform = group_data_into_bins(table, n_bins=2, within="g", per_column=own)
    assert transform.edges["x"] == {"a": [2], "b": [12]}
