"""On Dask's own threads. The real cluster is in tests/outside."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from binstudio.core.binning.mode import RankMode
from binstudio.core.binning.modes import MODES
from binstudio.core.distributed import sample
from support import error_of, required_settings


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(sample, "_PIVOTS_PER_ROUND", 300)
    random = np.random.default_rng(0)
    x = np.where(random.random(6000) < 0.1, np.nan, random.lognormal(size=6000))
    x[:1500] = np.nan
    tied = random.integers(-99, 5000, 6000) * (random.random(6000) < 0.3) + 2**60
    y = np.where(np.sort(random.random(6000)) < 0.4, "bad", "good")
    return pd.DataFrame({"x": x, "tied": tied, "small": random.integers(-99, -90, 6000), "y": y})


@pytest.mark.parametrize(
    ("mode", "closed"),
    [(key, "left") for key in MODES if key != "calendar"]
    # The others gather their column and run the very code that runs in memory.
    + [(key, "right") for key, mode in MODES.items() if issubclass(mode, RankMode)],
)
def test_every_mode_gives_the_transform_that_it_gives_in_memory(table, mode, closed):
    options = {"mode": mode, "target": "y", "closed": closed, "special_values": [-99]}
    options |= {"bin_values": "range", "columns": ["x", "tied", "small"], **required_settings(mode)}
    expected, transform = group_data_into_bins(table, **options)
    lazy, found = group_data_into_bins(dd.from_pandas(table, npartitions=5), **options)
    assert found == transform
    pd.testing.assert_frame_equal(lazy.compute().iloc[:, 4:], expected.iloc[:, 4:])


@pytest.mark.parametrize("how", ["mean", "target_mean", "woe"])
def test_learnt_values_add_up_over_the_parts(table, how):
    options = {"target": "y", "bin_values": how, "missing_bin": True}
    expected = group_data_into_bins(table, **options)[1]
    found = group_data_into_bins(dd.from_pandas(table, npartitions=5), **options)[1]
    for ours, theirs in zip(found.columns, expected.columns, strict=True):
        values = [each.value for each in theirs.bins]
        assert [each.value for each in ours.bins] == pytest.approx(values, rel=1e-12)


def test_na_is_no_outcome_in_a_part_that_holds_only_one_class():
    table = pd.DataFrame({"x": range(60), "y": ["good"] * 20 + ["NA"] * 10 + ["bad", "good"] * 15})
    options = {"target": "y", "n_bins": 2, "bin_values": "woe"}
    found = group_data_into_bins(dd.from_pandas(table, npartitions=2), **options)[1]
    assert found == group_data_into_bins(table, **options)[1]


def test_columns_may_have_numbers_for_names():
    frame = dd.from_pandas(pd.DataFrame([[1, 9], [2, 8]]), npartitions=2)
    binned = group_data_into_bins(frame, n_bins=2, output_mode="inplace")[0].compute()
    assert binned.to_dict("list") == {0: [1, 2], 1: [2, 1]}


def test_errors_are_the_usual_ones(table):
    frame = dd.from_pandas(table, npartitions=2)
    assert error_of(group_data_into_bins, frame, columns="y").code == 17
    assert error_of(group_data_into_bins, frame[frame["small"] > 0]).code == 21
