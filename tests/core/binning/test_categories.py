import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins, read_table
from support import cells, error_of, fit, information_value, notices_of, public_data

TOWNS = ["York", "york ", "Leeds", "Bath", "Bath", "Bath", "Ely", None]


def fitted(values, y=None, **options):
    table = pd.DataFrame({"x": values, "y": y})
    return group_data_into_bins(table, columns="x", target=None if y is None else "y", **options)


def applied(transform, values):
    return cells(transform.apply(pd.DataFrame({"x": values}))["x_quantized"])


@pytest.mark.parametrize(
    "groups", [{"North": ["Leeds", "YORK"], "South": ["Bath"]}, "North: Leeds, York; South: Bath"]
)
def test_groups_by_hand_write_their_names_in_order(groups):
    result, _ = fitted(TOWNS, mode="categories", groups=groups)
    assert cells(result["x_quantized"]) == ["North"] * 3 + ["South"] * 3 + ["Other", None]
    assert list(result["x_quantized"].cat.categories) == ["North", "South", "Other"]
    numbered, _ = fitted(TOWNS, mode="categories", groups=groups, bin_values="number")
    assert cells(numbered["x_quantized"]) == [1, 1, 1, 2, 2, 2, 3, None]


def test_a_category_may_be_in_only_one_group():
    assert error_of(fitted, TOWNS, mode="categories", groups="A: Ely; B: ELY").code == 2


@pytest.mark.parametrize(
    "groups", ["A: Ely; B: York; B: Bath", "B: York\nB: Bath", "B: Ely; b: Rye"]
)
def test_two_groups_may_not_share_a_name(groups):
    assert "same name" in error_of(fitted, TOWNS, mode="categories", groups=groups).message


def test_the_commonest_come_first_and_ties_go_by_name():
    _, transform = fitted(TOWNS, mode="categories", bin_values="range")
    assert list(transform.details()["Written as"]) == ["Bath", "York", "Ely", "Leeds"]
    assert applied(transform, ["Rye", "ELY"]) == [None, "Ely"]


def test_a_category_called_other_is_not_the_rest():
    values = ["Other"] * 3 + ["a", "b"]
    result, _ = fitted(values, mode="categories", n_bins=2, bin_values="range")
    assert cells(result["x_quantized"]) == ["Other"] * 3 + ["All others"] * 2


def test_only_categories_that_fitting_never_saw_get_a_notice():
    _, transform = fitted(TOWNS, mode="categories", n_bins=2)
    said = notices_of(applied, transform, ["Ely", "Rye", "Rye"])
    assert '2 rows: "Rye"' in said and "Ely" not in said


def test_numbers_are_codes_however_they_are_stored():
    _, transform = fitted([1, 1, 2, -9], mode="categories", special_values=[-9])
    assert (
        applied(transform, [2.0, -9.0, None]) == applied(transform, ["2", "-9", ""]) == [2, 3, None]
    )


def rated(rates, rows=100):
    x = np.repeat(list(rates), rows)
    return x, np.concatenate([np.arange(rows) < rate * rows for rate in rates.values()])


@pytest.mark.parametrize("mode", ["monotonic", "entropy_mdl", "decision_tree"])
def test_a_target_puts_categories_in_order_of_rate(mode):
    x, y = rated({"a": 0.9, "b": 0.1, "c": 0.9, "d": 0.1})
    more = {"max_depth": 1} if mode == "decision_tree" else {}
    _, transform = fitted(x, y, mode=mode, bin_values="range", **more)
    assert list(transform.details()["Written as"]) == ["b, d", "a, c"]


def test_an_unseen_category_gets_the_neutral_value():
    x, y = rated({"a": 0.5, "b": 0.1})
    for how, neutral in {"woe": 0, "target_mean": 0.3, "number": None}.items():
        assert applied(fitted(x, y, mode="monotonic", bin_values=how)[1], ["z"]) == [neutral]


def test_an_identifier_is_no_predictor_and_is_not_saved(tmp_path):
    ids, y = [f"person{n}@example.org" for n in range(200)], np.arange(200) % 2
    result, transform = fitted(ids, y, mode="monotonic")
    assert set(result["x_quantized"]) == {1} and applied(transform, ["new"]) == [1]
    transform.save(tmp_path / "t.json")
    assert "person" not in (tmp_path / "t.json").read_text()


def test_three_classes_cannot_order_categories():
    error = error_of(fitted, list("abc") * 30, list("pqr") * 30, mode="entropy_mdl")
    assert error.code == 17 and "3 classes" in error.message


def test_text_in_a_numeric_mode_is_offered_grouping():
    table = pd.DataFrame({"town": TOWNS, "age": range(8)})
    options = {"columns": ["town", "age"], "n_bins": 2}
    remedy = error_of(group_data_into_bins, table, **options).remedy
    result, _ = group_data_into_bins(table, **options | remedy.changes)
    assert cells(result["town_quantized"]) == [2, 2, 2, 1, 1, 1, 2, None]
    assert cells(result["age_quantized"]) == [1] * 4 + [2] * 4


def test_amounts_with_a_slip_are_not_grouped_by_a_target():
    x = [*map(str, range(99)), "tbd"]
    assert '"tbd"' in error_of(fitted, x, np.arange(100) % 2, mode="monotonic").message


def test_edited_groups_stand_and_blanks_can_join_one():
    edits = {"edited_groups": [["Bath", None], ["York", "Ely"]], "merged": {"blank": "ely"}}
    result, _ = fitted(TOWNS, mode="categories", **edits)
    assert cells(result["x_quantized"]) == [2, 2, 1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("column", "options", "to_reach"),
    [
        ("checking_status", {"min_category_rows": 1}, 0.6660),
        ("credit_history", {"min_category_rows": 1}, 0.2918),
        ("purpose", {"min_category_rows": 1}, 0.1676),
        ("savings_status", {"min_category_rows": 1}, 0.1925),
        ("credit_amount", {"trend": "valley"}, 0.2461),
        ("age", {"trend": "valley"}, 0.1310),
    ],
)
def test_categories_and_turns_reach_optbinning_on_german_credit(column, options, to_reach):
    credit = read_table(public_data("german_credit.csv"))
    bins, _ = fit(credit[column], credit["class"], mode="monotonic", **options)
    assert round(information_value(bins, credit["class"]), 4) >= to_reach


def test_numbers_in_a_group_may_be_typed_as_the_file_spells_them():
    values, groups = [1.0, 2.5, 250.0, 0.8, 7.0], "A: 1.0, 2.50; B: 250.00, 80%"
    result, transform = fitted(values, mode="categories", groups=groups)
    assert cells(result["x_quantized"]) == ["A", "A", "B", "B", "Other"]
    assert applied(transform, [0.8, 1]) == ["B", "A"]
    assert error_of(fitted, values, mode="categories", groups="A: 2.5; B: 2.50").code == 2
    texts, _ = fitted(["2.5", "2.50", "V1"], mode="categories", groups="A: 2.50")
    assert cells(texts["x_quantized"]) == ["Other", "A", "Other"]


def test_a_mistyped_category_is_named_if_rows_are_left_over():
    said = notices_of(fitted, ["York", "Leeds"], mode="categories", groups="North: york, Leds")
    assert 'holds "Leds", and no group lists "Leeds"' in said
    assert not notices_of(fitted, ["York"], mode="categories", groups="North: York, Leeds")


def test_the_commonest_spelling_names_a_category():
    typed = ["LONDON", "London", "london ", "London", "wales", "Wales"]
    assert fit(typed, mode="categories", bin_values="range")[0] == ["London"] * 4 + ["Wales"] * 2


def test_words_among_numbers_and_a_column_of_words_are_each_told_their_cure():
    answers = pd.DataFrame({"age": ["34", "no", "51", "no", "60"], "town": list("abcab")})
    error = error_of(group_data_into_bins, answers, columns=["age", "town"])
    assert '"no" in rows 2 and 4.' in error.message and error.remedy.columns == ("age",)
    assert error.message.endswith("Use Group Categories.")


def groups_of(transform):
    return list(transform.details()["Range"])


@pytest.mark.parametrize("weight", [None, 0.001, 1000])
def test_a_category_of_just_twenty_rows_is_not_pooled_whatever_they_weigh(weight):
    table = pd.DataFrame({"x": ["a"] * 20 + ["b"] * 19, "y": [0] * 20 + [1] * 19, "w": weight})
    options = {"columns": "x", "target": "y", "weight": weight and "w"}
    assert groups_of(group_data_into_bins(table, mode="decision_tree", **options)[1]) == [
        "a",
        "Other",
    ]


def test_the_pool_takes_its_place_by_the_rate_of_all_its_rows():
    x, y = rated({"a": 0.3})
    x, y = [*x, *["b"] * 19, "c"], [*y, *[False] * 19, True]
    assert groups_of(fitted(x, y, mode="decision_tree")[1]) == ["Other", "a"]


def test_an_amount_puts_categories_in_order_of_its_mean():
    y = np.concatenate([np.arange(30) + start for start in (500, 0, 200)])
    _, transform = fitted(np.repeat(list("abc"), 30), y, mode="decision_tree")
    assert groups_of(transform) == ["b", "c", "a"]


def test_a_trend_that_is_meant_for_numbers_does_not_stop_categories_being_grouped():
    x, y = rated({"a": 0.9, "b": 0.1})
    assert groups_of(fitted(x, y, mode="monotonic", trend="descending")[1]) == ["b", "a"]


def test_a_group_called_other_takes_the_rest():
    result, _ = fitted(TOWNS, mode="categories", groups="other: Ely; South: Bath")
    assert cells(result["x_quantized"]) == ["other"] * 3 + ["South"] * 3 + ["other", None]


def test_groups_that_have_no_order_are_not_numbered_from_the_top():
    assert applied(fitted(TOWNS, mode="categories", descending=True)[1], ["Bath"]) == [1]


def test_categories_that_edited_groups_do_not_list_are_named():
    edited = {"mode": "categories", "edited_groups": [["York", "Leeds"]]}
    assert 'No group lists "Kent".' in notices_of(fit, ["york", "Leeds", "Kent"], **edited)


@pytest.mark.parametrize("common", [[], ["walk-in"] * 40])
def test_nothing_saved_tells_which_identifiers_were_in_the_data(common, tmp_path):
    def saved(first):
        ids = [f"P{first + n}" for n in range(30 if common else 10)] + common
        _, transform = fitted(ids, np.arange(len(ids)) % 2, mode="monotonic")
        transform.save(path := tmp_path / "t.json")
        said = notices_of(transform.apply, pd.DataFrame({"x": ["new"]}))
        assert 'rare or not seen in fitting, in 1 row: "new"' in said
        return path.read_bytes()

    assert saved(1000) == saved(7000)
