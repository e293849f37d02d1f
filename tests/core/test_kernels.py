"""Long columns take quicker ways. Each is held here to a plain one."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from binstudio.core import group_data_into_bins
from binstudio.core.binning.fitting.memory_sample import MemorySample
from binstudio.core.binning.search import number_line
from binstudio.core.columns.numbers import NumberColumn, number_column
from binstudio.core.kernels import assign, least_cost, ranks, sorting
from binstudio.core.kernels.class_counts import ClassCounts, PlainClassCounts
from binstudio.core.kernels.totals import bin_counts, bin_sums, plain_sums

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


def sample_of(values, shares=(), specials=()):
    column = number_column(pd.Series(values))
    return MemorySample("x", column, "right", specials, shares=np.array(shares))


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
    edges = ascending[wanted[: bins - 1]].tolist() if shape != "float32" else []
    assert sample.count_below(edges).tolist() == ascending.searchsorted(edges, "right").tolist()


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


@pytest.mark.parametrize("shape", COLUMNS)
def test_the_sorting_order_sorts(shape):
    values = number_column(pd.Series(COLUMNS[shape](np.random.default_rng(2))).dropna()).values
    order = sorting.sorting_order(values)
    assert np.array_equal(values[order], np.sort(values))
    assert np.array_equal(np.sort(order), np.arange(len(values)))


@given(
    seed=st.integers(0, 99),
    dtype=st.sampled_from(["float64", "float32", "int64", "int8", "uint16"]),
    count=st.sampled_from([0, 3, 40, 3000]),
    closed=st.sampled_from(["right", "left"]),
)
def test_assigning_agrees_with_bisection(seed, dtype, count, closed):
    random = np.random.default_rng(seed)
    distinct = (random.standard_cauchy(3100) * 40).clip(-1e4, 1e4).round(1)
    distinct = (distinct if dtype[0] == "f" else distinct.astype(int)).astype(dtype)
    if dtype[0] == "f":
        distinct[-3:] = np.nan, np.inf, -np.inf
    edges = sorted({-70000.5, *(float(str(value)) for value in distinct[:count])})
    expected = np.array(assign.plain_assign(NumberColumn(distinct), edges, closed, [7]))
    picks = random.integers(0, len(distinct), 300_000)
    values = distinct[picks]
    found = assign.assign(NumberColumn(values), edges, closed, [7], (-5, 20.5))
    assert np.array_equal(found.slots, expected[picks])
    assert found.outside == ((values < -5) | (values > 20.5)).sum()


@given(seed=st.integers(0, 99), count=st.integers(1, 4), reach=st.sampled_from([1, 2, 12]))
def test_moving_cuts_never_costs_more_and_with_full_reach_costs_least(seed, count, reach):
    prices, first = np.random.default_rng(seed).random((13, 13)), np.arange(1, count + 1)

    def cost(starts, stops):
        return prices[starts, stops]

    def total(cuts):
        return cost([0, *cuts], [*cuts, 12]).sum()

    cuts = least_cost.improve_cuts(first, 12, cost, reach)
    assert (np.diff([0, *cuts, 12]) > 0).all() and total(cuts) <= total(first)
    assert reach < 12 or total(cuts) == pytest.approx(least_cost.plain_least_cost(count, 12, cost))


@given(changes=st.dictionaries(st.integers(0, 9), st.integers(-1, 9)), top=st.integers(1, 10))
def test_recoding_is_a_look_up(changes, top):
    table = np.array([changes.get(code, code) for code in range(10)])
    codes = (np.arange(50) % top).astype(np.int8)
    assert assign.recode(codes, table).tolist() == table[codes].tolist()


@given(classes=st.sampled_from([2, 3, 40]), rows=st.sampled_from([9, 2000, 140_000]))
def test_class_counts_are_those_of_the_sorted_rows(classes, rows):
    random = np.random.default_rng(classes)
    values = random.integers(0, 999, rows)
    codes = ((random.integers(0, classes, rows) + values // 500) % (classes + 1) - 1).astype("i1")
    order = np.flatnonzero(codes >= 0)[values[codes >= 0].argsort()]
    tuned = ClassCounts(classes, codes, values, values[order])
    plain = PlainClassCounts(classes, codes[order], np.ones(len(order), np.int64))
    steps = np.flatnonzero(np.diff(values[order], prepend=-1, append=999))
    assert tuned.below(steps).tolist() == plain.below(steps).tolist()
    for counts in (tuned, plain):
        sizes, weights, places = counts.rows_within(steps[1], steps[-2])
        within = order[steps[1] : steps[-2]]
        listed = within[codes[within].argsort(kind="stable")]
        assert sizes.tolist() == np.bincount(codes[within], minlength=classes).tolist()
        assert values[listed][places].tolist() == values[within].tolist() and weights.all()


@given(st.lists(st.tuples(st.integers(-1, 2), st.floats(0, 1e300) | st.just(math.nan))))
def test_totals_are_sums_whatever_the_order(pairs):
    codes, amounts = np.array([c for c, _ in pairs], np.int8), np.array([a for _, a in pairs])
    sums = bin_sums(codes, 3, amounts)
    assert sums == pytest.approx(plain_sums(codes, 3, amounts), rel=1e-15, abs=1e-310)
    assert bin_sums(codes[::-1], 3, amounts[::-1]).tolist() == sums.tolist()
    for bins in (3, 30):
        assert bin_counts(codes, bins).tolist() == [sum(codes == code) for code in range(bins)]


@pytest.mark.parametrize("amount", [1e308, 1e-320])
@pytest.mark.parametrize("how", ["mean", "target_mean"])
def test_means_hold_at_any_size(how, amount):
    table = pd.DataFrame({"x": [amount] * 5, "y": amount})
    _, transform = group_data_into_bins(table, columns="x", target="y", bin_values=how)
    assert [transform.columns[0].bins[0].value] == pytest.approx([amount], rel=1e-15, abs=0)
