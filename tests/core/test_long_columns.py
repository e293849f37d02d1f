"""Long columns take quicker ways. Each is held here to a plain one."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from binstudio.core import group_data_into_bins
from binstudio.core.binning.sample import Sample
from binstudio.core.binning.search import number_line
from binstudio.core.binning.target import Target
from binstudio.core.columns.numbers import number_column
from binstudio.core.kernels import ranks
from binstudio.core.kernels.totals import bin_totals

ROWS = 600_001
COLUMNS = {
    "normal": lambda random: random.normal(size=ROWS),
    "far from zero": lambda random: 1e9 + random.normal(size=ROWS) * 1e-3,
    "long tail": lambda random: -np.exp(4 * random.normal(size=ROWS)),
    "sorted": lambda random: np.sort(random.random(ROWS)),
    "tied": lambda random: random.poisson(9, ROWS),
    "float32": lambda random: random.normal(size=ROWS).astype(np.float32),
    "beyond floats": lambda random: 2**62 + random.integers(0, 10**7, ROWS),
    "half blank": lambda random: np.where(random.random(ROWS) < 0.5, np.nan, random.random(ROWS)),
    "one infinity": lambda random: np.append(random.random(ROWS), -np.inf),
    "nullable": lambda random: pd.Series(random.integers(-99, 9999, ROWS), dtype="Int32").mask(
        random.random(ROWS) < 0.2
    ),
}


def sample_of(values, shares=(), specials=(), target=None):
    column = number_column(pd.Series(values))
    return Sample("x", column, "right", specials, target, np.array(shares))


@pytest.mark.parametrize("bins", [2, 10, 300])
@pytest.mark.parametrize("shape", COLUMNS)
def test_ranks_are_those_of_a_sort(shape, bins):
    values = pd.Series(COLUMNS[shape](np.random.default_rng(bins)))
    ascending = np.sort(values[np.isfinite(values).fillna(False) & (values != 7)].to_numpy())
    sample = sample_of(values, np.arange(1, bins) / bins, specials=[7])
    wanted = np.arange(1, bins) * (len(ascending) - 1) // bins
    wanted = np.concatenate([wanted, wanted + 1])
    assert sample.at_ranks(wanted).tolist() == ascending[wanted].tolist()
    assert shape == "tied" or "ascending" not in vars(sample)


def test_a_misleading_glance_changes_no_rank():
    values = np.random.default_rng(0).random(ROWS)
    step = int(math.sqrt(ROWS) / ranks._GLANCED_AT_PER_ROOT) | 1
    values[::step] **= 3
    wanted = np.arange(1, 10) * ROWS // 10
    found = sample_of(values, wanted / ROWS).at_ranks(wanted)
    assert found.tolist() == np.sort(values)[wanted].tolist()


@pytest.mark.parametrize("shape", COLUMNS)
def test_kmeans_is_the_same_with_totals_kept_by_block(shape, monkeypatch):
    values = pd.Series(COLUMNS[shape](np.random.default_rng(1)))[:200_000]
    table = pd.concat([values, values[:1] * 1000 if shape == "normal" else None]).to_frame("x")
    edges = []
    for blocks_from in (0, ROWS):
        monkeypatch.setattr(number_line, "_BLOCKS_FROM", blocks_from)
        edges.append(group_data_into_bins(table, mode="kmeans")[1].edges)
    assert edges[0] == edges[1]


@pytest.mark.parametrize("classes", [2, 3, 40])
def test_class_counts_are_those_of_the_sorted_rows(classes):
    random = np.random.default_rng(classes)
    rows = pd.DataFrame({"x": random.integers(0, 999, 300_000)})
    rows["y"] = (random.integers(-1, classes, len(rows)) + rows["x"] // 500) % (classes + 1)
    rows["y"] = rows["y"].mask(rows["y"] == classes)
    sample = sample_of(rows["x"], target=Target(rows["y"]))
    table = rows.groupby(["x", "y"]).size().unstack(fill_value=0)
    below = sample.classes.below(sample.steps)
    assert below[1:].tolist() == table.cumsum().to_numpy().tolist()
    within = rows[rows["x"].between(5, 8)].dropna().sort_values(["y", "x"])
    order = sample.classes.order_within(below[5], below[9])
    assert sorted(order) == list(range(len(within)))
    assert within["x"].iloc[order].is_monotonic_increasing


@given(st.lists(st.tuples(st.integers(-1, 2), st.floats(0, 1e300) | st.just(math.nan))))
def test_totals_are_sums_whatever_the_order(pairs):
    codes, amounts = np.array([c for c, _ in pairs], np.int8), np.array([a for _, a in pairs])
    counts, sums = bin_totals(codes, 3, amounts)
    groups = [[a for c, a in pairs if c == code and not math.isnan(a)] for code in range(3)]
    assert counts.tolist() == list(map(len, groups))
    assert sums.tolist() == pytest.approx(list(map(math.fsum, groups)), rel=1e-15, abs=1e-310)
    assert bin_totals(codes[::-1], 3, amounts[::-1])[1].tolist() == sums.tolist()


@pytest.mark.parametrize("amount", [1e308, 1e-320])
@pytest.mark.parametrize("how", ["mean", "target_mean"])
def test_means_hold_at_any_size(how, amount):
    table = pd.DataFrame({"x": [amount] * 5, "y": amount})
    _, transform = group_data_into_bins(table, columns="x", target="y", bin_values=how)
    assert transform.columns[0].values == pytest.approx([amount], rel=1e-15, abs=0)
