import pandas as pd
import pytest

from binstudio.core import group_data_into_bins, load_transform, read_table
from support import cases, cells, error_of, fit, public_data


@pytest.mark.parametrize("case", cases("bins.json"))
def test_case(case, tmp_path):
    table = pd.DataFrame({"x": [float(v) if isinstance(v, str) else v for v in case["values"]]})
    if "y" in case:
        table["y"] = case["y"]
    options = {"columns": ["x"], **case["options"]}
    if "error" in case:
        assert error_of(group_data_into_bins, table, **options).code == case["error"]
        return
    binned, transform = group_data_into_bins(table, **options)
    assert cells(binned["x_quantized"]) == case["bins"]
    if "edges" in case:
        assert transform.edges["x"] == case["edges"]
    if "new_values" in case:
        transform.save(tmp_path / "t.json")
        new = load_transform(tmp_path / "t.json").apply(pd.DataFrame({"x": case["new_values"]}))
        assert cells(new["x_quantized"]) == case["new_bins"]


def test_telescope_matches_the_studio_reference():
    length = read_table(public_data("magic04.csv"))["fLength"]
    bins, _ = fit(length)
    assert bins[:4] == [4, 5, 10, 3]
    assert set(pd.Series(bins).value_counts()) == {1902}
    shares = [0.363636, 0.454545, 0.909091, 0.272727]
    assert fit(length, normalization="pquantile")[0][:4] == pytest.approx(shares, abs=1e-6)
    percents = [100 * share for share in shares]
    assert fit(length, normalization="percent")[0][:4] == pytest.approx(percents, abs=1e-4)


def test_ames_matches_r():
    ames = read_table(public_data("ames.csv"))
    assert fit(ames["Lot_Area"], n_bins=4)[0][:10] == [4, 4, 4, 3, 4, 3, 1, 1, 1, 2]
    assert fit(ames["Year_Built"], n_bins=4)[0][:10] == [2, 2, 2, 2, 3, 3, 3, 3, 3, 3]


def test_iris_matches_weka():
    from sklearn.datasets import load_iris

    iris = load_iris(as_frame=True).frame
    _, transform = group_data_into_bins(iris, mode="entropy_mdl", target="target")
    assert list(transform.edges.values()) == [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]
