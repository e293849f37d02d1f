"""What every mode that cuts at edges must do. A new mode is tested here without being named."""

from bisect import bisect_left, bisect_right

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from binstudio.core import group_data_into_bins, load_transform
from binstudio.core.binning.mode import EdgeMode
from binstudio.core.binning.modes import MODES
from support import cells, fit, notices_of, required_settings

EDGE_MODES = [key for key, mode in MODES.items() if issubclass(mode, EdgeMode)]
pytestmark = pytest.mark.parametrize("mode", EDGE_MODES)

FROM_DATA = [key for key, mode in MODES.items() if mode.from_data]
sides = st.sampled_from(["right", "left"])
wholes = st.lists(st.integers(-100, 100), min_size=1, max_size=60)
tenths = wholes.map(lambda values: [value / 10 for value in values])
anything = st.one_of(
    tenths,
    st.lists(st.floats(allow_nan=False), min_size=1, max_size=40),
    st.lists(st.integers(2**62, 2**62 + 9), min_size=1, max_size=40),
    st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1, max_size=40),
)


def options(mode, **more):
    return {"mode": mode, **required_settings(mode), **more}


def in_unit(value, power):
    if isinstance(value, list):
        return [in_unit(each, power) for each in value]
    return float(f"{value}e{power}")


def table_of(values):
    """With a two-class target that depends on the values, and two rows that hold no value."""
    middle = sorted(values)[len(values) // 2]
    y = ["high" if (v >= middle) != (row % 9 == 8) else "low" for row, v in enumerate(values)]
    dtype = "Int64" if isinstance(values[0], int) else "float64"
    return pd.DataFrame({"x": pd.array([*values, None, None], dtype), "y": [*y, "high", "low"]})


@given(values=anything, closed=sides)
def test_bins_are_those_of_the_edges_and_never_fall(mode, values, closed):
    table = table_of(values)
    bins, edges = fit(table["x"], table["y"], **options(mode, closed=closed))
    place = bisect_left if closed == "right" else bisect_right
    assert edges == sorted(edges)
    assert bins == [place(edges, value) + 1 for value in values] + [None, None]


@given(values=anything, seed=st.integers(0, 99))
def test_row_order_does_not_matter(mode, values, seed):
    table = table_of(values)
    shuffled = table.sample(frac=1, random_state=seed)
    first, _ = group_data_into_bins(table, target="y", **options(mode))
    second, _ = group_data_into_bins(shuffled, target="y", **options(mode))
    pd.testing.assert_frame_equal(first, second.sort_index())


@given(values=st.one_of(wholes, tenths), closed=sides)
def test_storage_does_not_matter(mode, values, closed):
    table = table_of(values)
    storages = ["float32", "Float64", "Float32", "double[pyarrow]", "float[pyarrow]", object]
    if isinstance(values[0], int):
        storages += ["Int8", "Int64", "int16[pyarrow]", "float16"]
    stored = pd.DataFrame({str(each): table["x"].astype(each) for each in ["float64", *storages]})
    binned, transform = group_data_into_bins(
        stored.assign(y=table["y"]),
        **options(mode, closed=closed, target="y", columns=list(stored), output_mode="inplace"),
    )
    found = {name: (cells(binned[name]), transform.edges[name]) for name in stored}
    assert found == dict.fromkeys(stored, found["float64"])


@given(values=wholes, power=st.sampled_from([-300, -12, 9, 300]))
def test_unit_does_not_matter(mode, values, power):
    table = table_of([float(value) for value in values])
    scaled = [*in_unit(values, power), None, None]
    plain, edges = fit(*table.T.values, **options(mode))
    # What is typed for the mode is restated in the new unit, as its user would.
    given = {each.name: each.default for each in MODES[mode].declared()} | required_settings(mode)
    typed = {} if mode in FROM_DATA else {n: in_unit(each, power) for n, each in given.items()}
    found, moved = fit(scaled, table["y"], **options(mode, **typed))
    assert found == plain and (mode in FROM_DATA or moved == in_unit(edges, power))


@given(values=anything, closed=sides, how=st.sampled_from(["number", "range", "mean", "woe"]))
def test_fit_equals_apply_after_saving_and_leaves_the_input(mode, values, closed, how, tmp_path):
    table = table_of(values)
    before = table.copy(deep=True)
    settings = options(mode, closed=closed, bin_values=how, missing_bin=True, special_values=[1])
    binned, transform = group_data_into_bins(table, target="y", **settings)
    transform.save(tmp_path / "t.json")
    reloaded = load_transform(tmp_path / "t.json")
    assert repr(reloaded.edges) == repr(transform.edges)
    pd.testing.assert_frame_equal(reloaded.apply(table), binned, check_exact=True)
    pd.testing.assert_frame_equal(table, before)
    assert binned["x_quantized"].notna().all()


def test_blanks_infinities_and_special_codes_are_left_out_of_fitting(mode):
    table = table_of([float(value) for value in range(40)])
    extra = pd.DataFrame({"x": [np.inf, -np.inf, -99], "y": ["low", "high", "high"]})
    wider = pd.concat([table, extra], ignore_index=True)
    _, edges = fit(table["x"], table["y"], **options(mode, event="low"))
    bins, same = fit(wider["x"], wider["y"], **options(mode, special_values="-99", event="low"))
    assert same == edges
    assert bins[-5:] == [None, None, len(edges) + 1, 1, len(edges) + 2]


@pytest.mark.parametrize("values", [[7.0] * 4, [None] * 4])
def test_a_column_with_nothing_to_cut_does_not_stop_the_run(mode, values):
    arguments = pd.Series(values, dtype=float), list("abab")
    bins, edges = fit(*arguments, **options(mode))
    assert bins == [values[0] and bisect_left(edges, 7) + 1] * 4
    assert (
        (edges == []) == (mode in FROM_DATA) == bool(notices_of(fit, *arguments, **options(mode)))
    )


def test_ties_between_equally_good_bins_fall_alike_in_any_unit_and_storage(mode):
    y, wholes = list("aaaaabbbbbb"), np.arange(-5, 6)
    tenths, tiny = wholes / 10, [float(f"{n}e-300") for n in wholes]
    found = [fit(x, y, **options(mode))[0] for x in (wholes, tenths, np.float32(tenths), tiny)]
    assert found[1] == found[2] and (mode not in FROM_DATA or found[0] == found[1] == found[3])


def test_edited_edges_stand(mode):
    settings = options(mode, edited_edges={"x": [2, 50]})
    assert fit([1, 3, 3, 3], list("abab"), **settings) == ([1, 2, 2, 2], [2, 50])
    assert "edited" in notices_of(fit, [1, 3, 3, 3], list("abab"), **settings)


def test_sparse_columns_stay_sparse_with_zero_in_bin_zero(mode, tmp_path):
    dense = table_of([*range(-12, 0), *[0] * 9, *range(1, 13)])[:-2].astype({"x": float})
    sparse = dense.astype({"x": pd.SparseDtype(float, 0)})
    plain, _ = fit(dense["x"], dense["y"], **options(mode))
    shifted = [number - plain[12] for number in plain]
    binned, transform = group_data_into_bins(sparse, target="y", **options(mode))
    assert binned["x_quantized"].dtype == pd.SparseDtype("int64", 0)
    assert cells(binned["x_quantized"]) == shifted
    transform.save(tmp_path / "t.json")
    assert cells(load_transform(tmp_path / "t.json").apply(dense)["x_quantized"]) == shifted
