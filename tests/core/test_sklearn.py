import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from export_cases import TRAIN, new_data, rows_of, transforms
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from binstudio.core import group_data_into_bins, read_table
from binstudio.core.base import extras
from binstudio.core.sklearn import BinTransformer
from support import error_of


@estimator_checks.parametrize_with_checks(
    [BinTransformer(), BinTransformer(mode="kmeans", n_bins=3)]
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X .* feature names")
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_dataframe_column_names_consistency,
    ],
)
def test_feature_name_checks(check):
    check("BinTransformer", BinTransformer())


def test_in_a_grid_search_over_modes(people):
    table = read_table(people)
    pipeline = make_pipeline(BinTransformer(n_bins=2), LogisticRegression())
    search = GridSearchCV(pipeline, {"bintransformer__mode": ["equal_width", "entropy_mdl"]}, cv=2)
    shuffled = table.sample(frac=1, random_state=0)
    search.fit(shuffled[["age"]], shuffled["left"])
    assert search.best_estimator_[0].transform_.edges == {"age": [39.5]}


@pytest.mark.parametrize(
    "transform", [each for each in transforms() if hasattr(each.values[0], "edges")]
)
def test_starting_from_a_saved_transform_gives_its_bins(transform, tmp_path):
    transform.save(tmp_path / "t.json")
    new = new_data(transform)
    transformer = BinTransformer(fitted=tmp_path / "t.json").set_output(transform="pandas")
    found, expected = transformer.fit_transform(new), transform.apply(new)
    assert list(found) == list(expected) and rows_of(found) == rows_of(expected)


def test_arrays_give_the_bins_of_the_core():
    expected = group_data_into_bins(pd.DataFrame({"n": TRAIN["n"]}), n_bins=3)[0]["n_quantized"]
    found = BinTransformer(n_bins=3).fit_transform(TRAIN[["n"]].to_numpy())
    assert np.array_equal(found[:, 0], expected.astype(float))


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert 'pip install ".[dask]"' in error_of(extras.require_extra, "dask").message


MIXED = {
    "small": np.array([0.1, 0.1, 0.2, 0.3], np.float32),
    "large": np.array([0.1, 0.1, 0.2, 0.3]),
    "id": 2**53 + np.arange(4),
}


@pytest.mark.parametrize(
    "given",
    [
        pl.DataFrame(MIXED),
        pa.table(MIXED),
        pd.DataFrame(MIXED),
        [list(row) for row in zip(*MIXED.values(), strict=True)],
        np.array(list(zip(*MIXED.values(), strict=True)), dtype=object),
    ],
    ids=lambda given: f"{type(given).__module__}",
)
def test_each_column_keeps_its_own_type(given):
    first_two = {"rules": [{"action": "include", "by": "index", "values": ["1-2"]}]}
    transformer = BinTransformer(mode="custom_edges", edges=[0.1, 0.2], columns=first_two)
    found = [column.tolist() for _, column in transformer.fit_transform(given).items()]
    assert found == [[1, 1, 2, 3], [1, 1, 2, 3], MIXED["id"].tolist()]


def test_a_polars_frame_comes_back_with_its_ids_and_blanks():
    given = pl.DataFrame({"x": [1.0, 2.0], "id": [2**53 + 1, None]})
    transformer = BinTransformer(n_bins=2, columns=["x"]).set_output(transform="polars")
    assert transformer.fit_transform(given).to_dict(as_series=False) == {
        "x": [1, 2],
        "id": [2**53 + 1, None],
    }
