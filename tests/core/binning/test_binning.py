"""What the modes share: columns, outputs, errors, labels and bin values."""

import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from binstudio.core import ITransform, Notice, group_data_into_bins
from support import cells, columns, error_of, fit, notices_of


@pytest.fixture
def staff():
    return pd.DataFrame(
        {
            "name": list("abcd"),
            "age": [20, 30, 40, 50],
            "member": [True, False, True, True],
            "pay": [1.5, 2.5, None, 4.5],
        },
        index=[7, 7, 3, 1],
    )


@pytest.mark.parametrize(
    ("mode", "names"),
    [
        ("append", ["name", "age", "member", "pay", "age_quantized", "pay_quantized"]),
        ("inplace", ["name", "age", "member", "pay"]),
        ("result_only", ["age_quantized", "pay_quantized"]),
    ],
)
def test_output_modes(staff, mode, names):
    binned, transform = group_data_into_bins(staff, n_bins=2, output_mode=mode)
    assert isinstance(transform, ITransform)
    assert list(binned) == names and list(binned.index) == [7, 7, 3, 1]
    assert cells(binned.iloc[:, -1]) == [1, 1, None, 2]


@pytest.mark.parametrize("mode", ["append", "inplace"])
def test_untouched_columns_are_shared(mode):
    table = pd.DataFrame(np.random.default_rng(0).random((50, 4)), columns=list("abcd"))
    binned, _ = group_data_into_bins(table, columns="b", output_mode=mode)
    assert all(np.shares_memory(binned[name].to_numpy(), table[name].to_numpy()) for name in "acd")


def test_a_taken_name_gets_a_number(staff):
    once, transform = group_data_into_bins(staff, columns="age")
    with pytest.warns(Notice, match="age_quantized_2"):
        assert list(transform.apply(once))[-2:] == ["age_quantized", "age_quantized_2"]


def test_the_categorical_tag_holds_every_bin_in_order(staff):
    options = {"mode": "custom_edges", "edges": [2, 3, 4], "columns": "pay"}
    tagged = group_data_into_bins(staff, **options)[0]["pay_quantized"]
    assert tagged.cat.ordered and list(tagged.cat.categories) == [1, 2, 3, 4]
    plain = group_data_into_bins(staff, categorical=False, **options)[0]["pay_quantized"]
    assert plain.dtype == "Int64" and cells(plain) == [1, 2, None, 4]


def test_apply_forgives_order_and_letter_case_and_counts_outliers(staff):
    _, transform = group_data_into_bins(staff, n_bins=2)
    new = pd.DataFrame({"pay": ["n/a", None, "?"], " AGE": [1, 36, 99]})
    assert columns(transform.apply(new).iloc[:, 2:]) == {
        "age_quantized": [1, 2, 2],
        "pay_quantized": [None] * 3,
    }
    notices = notices_of(transform.apply, new)
    assert '" AGE" was used for "age"' in notices and '2 values of "age" lay outside' in notices


def test_apply_names_all_absent_columns_and_refuses_to_guess(staff):
    _, transform = group_data_into_bins(staff)
    error = error_of(transform.apply, staff[["name"]])
    assert error.code == 1 and '"age" or "pay"' in str(error) and str(error).endswith("0001)")
    assert error_of(transform.apply, pd.DataFrame({"Age": [1], "AGE": [2], "pay": [3]})).code == 1
    assert transform.apply(staff.iloc[:0]).shape == (0, 6)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"columns": ["height"]}, 1),
        ({"target": "height"}, 1),
        ({"n_bins": "many"}, 2),
        ({"n_bins": 2.5}, 2),
        ({"n_bins": 10**9}, 2),
        ({"nbins": 2}, 2),
        ({"edges": [1]}, 2),
        ({"closed": "both"}, 2),
        ({"mode": "custom_edges", "edges": [1, math.inf, 2]}, 2),
        ({"target": "member", "event": "maybe"}, 2),
        ({"mode": "custom_edges"}, 3),
        ({"mode": "equal_width_custom", "last_edge": 0}, 4),
        ({"n_bins": -1}, 5),
        ({"columns": []}, 11),
        ({"columns": ["member"]}, 17),
        ({"mode": "custom_edges", "edges": [1, 1]}, 19),
        ({"edited_edges": {"age": [2, 1]}}, 19),
        ({"bin_values": "woe"}, 24),
        ({"target": ["name", "member"]}, 38),
        ({"names": ["one", "two"], "n_bins": 3}, 38),
        ({"mode": "equal_width_custom", "bin_width": 1e-12}, 39),
    ],
)
def test_error_codes(staff, options, code):
    assert error_of(group_data_into_bins, staff, **options).code == code


def test_error_codes_for_datasets(staff):
    assert error_of(group_data_into_bins, pd.DataFrame()).code == 3
    assert error_of(group_data_into_bins, staff[["name"]]).code == 11
    assert error_of(group_data_into_bins, staff.iloc[:0]).code == 21
    only_target = staff[["member"]]
    assert (
        error_of(group_data_into_bins, only_target, mode="entropy_mdl", target="member").code == 20
    )


def test_every_unsuitable_column_is_named_with_its_cells(staff):
    staff["pay"] = ["1", "2", "tbd", "4"]
    error = error_of(group_data_into_bins, staff, columns=["name", "member", "pay"])
    assert '"tbd" in row 3' in error.message and '"member"' in error.message
    assert '"name"' in error.message and error.remedy.columns == ("pay",)
    assert '"pay" was skipped' in notices_of(group_data_into_bins, staff)


def test_rules_choose_columns(staff):
    rules = {
        "begin": "none",
        "rules": [
            {"action": "include", "by": "index", "values": ["1-4"]},
            {"action": "exclude", "by": "type", "values": ["text", "boolean"]},
            {"action": "exclude", "by": "name", "values": ["age"]},
        ],
    }
    assert list(group_data_into_bins(staff, columns=rules)[1].edges) == ["pay"]


@pytest.mark.parametrize(
    ("typed", "edges"),
    [
        ("10%, 25%", [0.1, 0.25]),
        (" -1 , 2e3,", [-1, 2000]),
        ("0,5;1", [0.5, 1]),
        ("1\n2\n", [1, 2]),
        ("50,100", [50, 100]),
        ("9007199254740993", [9007199254740993]),
    ],
)
def test_typed_edges(typed, edges):
    assert fit([1], mode="custom_edges", edges=typed)[1] == edges


@pytest.mark.parametrize(
    "typed", ["10,000", "1,500, 2,500", "1,500; 2,500", "1.500; 2.500", "1,500"]
)
def test_typed_edges_with_thousands_marks_are_refused(typed):
    error = error_of(fit, [1], mode="custom_edges", edges=typed)
    assert error.code == 2 and "thousands" in error.message


@pytest.mark.parametrize(
    "edges", [{65, 18}, {18: "a", 65: "b"}.keys(), [Decimal(18), Decimal("65.0")]]
)
def test_edges_may_come_in_any_of_pythons_containers(edges):
    assert fit([1], mode="custom_edges", edges=edges, columns={"x"})[1] == [18, 65]


def test_neighbouring_values_are_always_separated():
    for pair in (
        [1.0, math.nextafter(1, 2)],
        [2**63 - 2, 2**63 - 1],
        np.float32([0.1, 0.10000001]),
    ):
        for closed in ("right", "left"):
            assert fit(pair, n_bins=2, closed=closed)[0] == [1, 2]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"edges": [30, 42.5]}, ["30 or less", "over 30 up to 42.5", "over 42.5"]),
        (
            {"edges": [30, 42.5], "closed": "left"},
            ["under 30", "from 30 to under 42.5", "42.5 or more"],
        ),
        (
            {"edges": [-5, 40.123456789]},
            ["at most -5", "over -5 up to 40.123456789", "over 40.123456789"],
        ),
    ],
)
def test_range_labels(options, labels):
    assert fit([-9, 35, 50], mode="custom_edges", bin_values="range", **options)[0] == labels


def test_long_fractions_are_shortened_only_as_far_as_stays_true():
    options = {"mode": "equal_width", "n_bins": 3, "bin_values": "range"}
    assert fit([0, 0.1, 1], **options)[0][1:] == ["about 0.333333 or less", "over about 0.666667"]
    assert fit([0, 0.3333332, 1], **options)[0][1] == "about 0.3333333 or less"


def test_learnt_values_are_finite_and_never_recomputed():
    table = pd.DataFrame({"x": [1, 2, 3, 11, 13, None], "y": list("ggbbbg")})
    options = {"mode": "custom_edges", "edges": [5, 10], "target": "y", "event": "b"}
    new = pd.DataFrame({"x": [0, 7, 99, None]})

    def applied(how):
        _, transform = group_data_into_bins(table, bin_values=how, missing_bin=True, **options)
        return transform.apply(new)["x_quantized"].tolist()

    assert applied("mean") == [2, 7.5, 12, 6]
    assert applied("target_mean") == pytest.approx([1 / 3, 1 / 2, 1, 0])
    assert applied("woe") == pytest.approx([math.log(2), 0, math.log(0.5 / 2.5), math.log(3)])


def test_names_special_codes_and_the_blanks_bin():
    options = {"mode": "custom_edges", "edges": "18", "special_values": [-99], "missing_bin": True}
    values = [5, 30, -99, None]
    assert fit(values, **options)[0] == [1, 2, 3, 4]
    named = ["child", "adult", "code -99", "blank"]
    assert fit(values, names="child, adult", **options)[0] == named
    assert fit(values, names={"x": ["child", "adult"]}, categorical=False, **options)[0] == named


def test_the_event_is_the_rarer_class_and_is_saved():
    table = pd.DataFrame({"x": [1, 2, 3], "y": ["good", "bad", "good"]})
    assert group_data_into_bins(table, target="y")[1].event == "bad"


def test_decimals_and_objects_keep_their_own_precision():
    assert fit([Decimal(2**60), Decimal(2**60 + 1), None], n_bins=2)[0] == [1, 2, None]
    narrow = pd.Series([np.float32(0.1), np.float32(0.3)], dtype=object)
    assert fit(narrow, mode="custom_edges", edges=[0.1, 0.3])[0] == [1, 2]


def test_odd_labels_and_targets():
    binned, _ = group_data_into_bins(
        pd.DataFrame([[1, 2], [3, 4]]), columns=[0], output_mode="inplace"
    )
    assert list(binned.columns) == [0, 1]
    assert error_of(fit, [1, 2], [[1], [2]], mode="decision_tree").code == 17


def test_quartiles_that_ties_make_far_from_equal_say_so_once():
    pay = [*range(24), *[30] * 25, *range(31, 82)]
    assert "they hold from 1.0% to 49.0% of the rows" in notices_of(fit, pay, n_bins=4)
    rebalanced = notices_of(fit, [0] * 70 + [*range(1, 31)], n_bins=5)
    assert "share a value" in rebalanced and "far from equal" not in rebalanced
    assert not notices_of(fit, [*range(25)] * 4, n_bins=4)
    assert not notices_of(fit, pay, mode="equal_width", n_bins=4)


def test_no_label_starts_with_a_minus_sign():
    options = {"mode": "custom_edges", "edges": [-5], "closed": "left", "bin_values": "range"}
    assert fit([-9, 0], **options)[0] == ["under -5", "at least -5"]


def test_a_wholly_blank_column_is_binned_only_if_it_is_named(staff):
    staff["spare"] = np.nan
    assert list(group_data_into_bins(staff)[1].edges) == ["age", "pay"]
    assert list(group_data_into_bins(staff, columns="spare")[1].edges) == ["spare"]


def test_a_sparse_columns_zeros_count_among_the_values_outside_the_fitted_range():
    _, transform = group_data_into_bins(pd.DataFrame({"x": [1, 9]}), n_bins=2)
    new = pd.DataFrame({"x": pd.arrays.SparseArray([0, 0, 5, 10], fill_value=0)})
    assert "3 values" in notices_of(transform.apply, new)
