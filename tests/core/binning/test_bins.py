"""One column's own settings, and the order, names and merging of its bins."""

import math

import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning import column_settings
from support import cells, columns, error_of, fit, notices_of

LOANS = pd.DataFrame({"months": [4, 12, 24, 48], "people": [1, 2, 4, 4]})
CUT_AT_18 = {"mode": "custom_edges", "edges": [18], "special_values": [-99, -98]}


def only_remedy(*arguments, **options):
    with collect_notices() as notices:
        fit(*arguments, **options)
    (notice,) = notices
    return notice.message, notice.remedy.changes


def test_a_column_has_settings_of_its_own():
    own = {"People": {"special_values": [4], "names": "one, two", "new_name": "Household"}}
    result, _ = group_data_into_bins(LOANS, n_bins=2, per_column=own)
    assert columns(result.iloc[:, 2:]) == {
        "months_quantized": [1, 1, 2, 2],
        "Household": ["one", "two", "code 4", "code 4"],
    }


@pytest.mark.parametrize(
    ("own", "code"),
    [({"target": "people"}, 2), ({"nbins": 2}, 2), ({"edges": [1]}, 2), ({"n_bins": 0}, 5)],
)
def test_a_fault_in_a_columns_settings_names_the_column(own, code):
    error = error_of(group_data_into_bins, LOANS, per_column={"months": own})
    assert error.code == code and '"months"' in error.message


def test_a_code_that_a_column_never_holds_is_not_shown_but_still_caught():
    _, transform = group_data_into_bins(LOANS, n_bins=2, special_values=[48])
    shown = transform.details().query("Range == 'code 48'")
    assert list(shown["Column"]) == ["months"]
    assert cells(transform.apply(LOANS.assign(people=48))["people_quantized"]) == [3] * 4


@pytest.mark.parametrize(
    ("merged", "bins"),
    [
        ({"blank": 30}, [1, 2, 3, 4, 2]),
        ({"-99": 5, "-98": -99}, [1, 2, 1, 1, None]),
        ({"-99": None}, [1, 2, None, 3, None]),
        ({"blank": -98, "-98": -99}, [1, 2, 3, 3, 3]),
        ({"-99": -98, "-98": -99}, [1, 2, 3, 3, None]),
    ],
)
def test_blanks_and_codes_merge(merged, bins):
    assert fit([5, 30, -99, -98, None], merged=merged, **CUT_AT_18)[0] == bins


def test_a_merged_bin_has_the_figures_and_the_label_of_all_it_holds():
    x, y, options = [5, 30, -99, None], [1, 0, 0, 0], CUT_AT_18 | {"merged": {"-99": 5, "blank": 5}}
    assert fit(x, y, bin_values="target_mean", **options)[0][0] == 1 / 3
    assert fit(x, y, bin_values="mean", **options)[0][0] == 5
    assert fit(x, y, bin_values="range", **options)[0][0] == "18 or less, or code -99, or blank"


def test_blanks_and_codes_are_named():
    names = {"names": [None, "adult"], "special_names": {"Blank": "Unknown", -99: "Refused"}}
    found, _ = fit([5, 30, -99, -98, None], **names, **CUT_AT_18)
    assert found == ["18 or less", "adult", "Refused", "code -98", "Unknown"]


def test_names_do_not_replace_weights_of_evidence():
    found, _ = fit([5, 5, 30, 30], [1, 0, 1, 0], names="a, b", bin_values="woe", **CUT_AT_18)
    assert found == [0] * 4


def test_numbered_from_the_top_with_names_still_lowest_first():
    options = CUT_AT_18 | {"descending": True, "names": "child, adult"}
    found, _ = fit([5, 30, -99], bin_values="numbered_range", **options)
    assert found == ["2: child", "1: adult", "3: code -99"]


def test_numbered_ranges_sort_as_text():
    found, _ = fit(np.arange(120) - 60.5, n_bins=12, bin_values="numbered_range")
    assert found == sorted(found) and found[-1].startswith("12: over")


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ("10, 20", [10, 20]),
        ([0.5, 1], [0.5, 1.0]),
        ("01, 02", ["01", "02"]),
        ("1, 1.0", ["1", "1.0"]),
    ],
)
def test_names_that_are_all_numbers_are_written_as_numbers(names, written):
    found, _ = fit([1, 2], n_bins=2, names=names)
    assert [(value, type(value)) for value in found] == [(each, type(each)) for each in written]


def test_rounded_edges_merge_and_give_their_own_figures():
    found, edges = fit([1, 8, 9, 11, 12, 27], n_bins=6, round_to=10, bin_values="mean")
    assert edges == [10] and found == [6] * 3 + [pytest.approx(50 / 3)] * 3
    assert fit([0, 1], mode="equal_width", n_bins=3, round_to=0.1)[1] == [0.3, 0.7]


@pytest.mark.parametrize(("closed", "label"), [("right", "3 or less"), ("left", "under 4")])
def test_a_fraction_with_an_untrue_whole_label_gets_a_notice(closed, label):
    table = pd.DataFrame({"x": [1, 3, 4, 9]})
    result, transform = group_data_into_bins(table, n_bins=2, bin_values="range", closed=closed)
    assert result["x_quantized"][0] == label
    assert "1 fraction" in notices_of(transform.apply, pd.DataFrame({"x": [2.5, 3.2, 3.7]}))


@pytest.mark.parametrize("missing_bin", [False, True])
def test_blanks_count_in_the_shares_of_evidence(missing_bin):
    x, y = [1] * 4 + [30] * 4 + [None] * 4, [1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1]
    found, _ = fit(x, y, bin_values="woe", missing_bin=missing_bin, **CUT_AT_18)
    assert found[0] == pytest.approx(math.log((3 / 5) / (1 / 7)))


@pytest.mark.parametrize("mode", ["monotonic", "decision_tree"])
def test_the_smallest_share_is_of_all_rows_with_a_target(mode):
    random = np.random.default_rng(0)
    x = random.random(4000)
    found, _ = fit(np.where(np.arange(4000) % 2, x, np.nan), random.random(4000) < x, mode=mode)
    assert 200 <= pd.Series(found).value_counts().min() < 400


def test_a_limit_that_stands_in_the_way_is_named_and_a_lower_one_offered():
    x, y = [0] * 970 + [9] * 30, np.append(np.arange(970) % 10 == 0, np.arange(30) % 3 > 0)
    message, changes = only_remedy(x, y, mode="monotonic")
    assert "5%" in message and fit(x, y, mode="monotonic", **changes)[1] == [4.5]


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "equal_width_custom", "bin_width": 10},
        {"mode": "equal_width_custom", "bin_width": 0.001},
        {"mode": "custom_edges", "edges": [1000]},
    ],
)
def test_typed_edges_that_miss_the_data_get_an_offer_that_fits(options):
    _, changes = only_remedy(range(18, 76), **options)
    assert 4 < len(set(fit(range(18, 76), **options | changes)[0])) < 15
    assert options.get("bin_width") != 10 or changes["bin_width"] == 10


def test_names_for_the_inner_bins_alone_get_a_hint():
    error = error_of(fit, [5], mode="custom_edges", edges="0, 18, 65, 100", names="a, b, c")
    assert error.code == 38 and "below the first edge" in error.message


@pytest.mark.parametrize(
    "edges", ["-Inf, 25, 40, Inf", "-inf; 25; 40,0; +inf", [-math.inf, 25, 40]]
)
def test_infinite_outer_edges_are_dropped(edges):
    assert fit([1], mode="custom_edges", edges=edges)[1] == [25, 40]


@pytest.mark.parametrize(
    ("amounts", "extra", "codes"),
    [
        (range(11), [98, 99], [98, 99]),
        (range(400, 900, 7), [-1, 9999], [-1, 9999]),
        (range(0, 200_000, 500), [-99], [-99]),
        (range(100), [999], [999]),
        (range(18, 90), [99], []),
        (range(100), [], []),
        (range(-9, 10), [], []),
        (range(-2, 3), [], []),
        (range(11), [500], []),
    ],
)
def test_numbers_that_look_like_codes_are_offered_as_such(amounts, extra, codes):
    def offered(**options):
        with collect_notices() as notices:
            fit([*amounts, *extra], n_bins=2, **options)
        return [each.remedy.changes for each in notices if each.field == "special_values"]

    assert offered() == [{"special_values": codes}] * bool(codes)
    assert offered(special_values=codes or None) == []


def test_only_edges_that_the_mode_finds_are_rounded():
    assert fit([1, 30], mode="custom_edges", edges=[18], round_to=10)[1] == [18]
    assert fit([1, 30], edited_edges=[18], round_to=10)[1] == [18]


def test_a_name_may_not_be_another_bins_range():
    assert error_of(fit, [5], names=["over 18", None], **CUT_AT_18).code == 38


def test_as_means_a_code_is_itself_and_blanks_get_the_mean_of_the_rest():
    found, _ = fit([5, 30, 40, -99, None], bin_values="mean", missing_bin=True, **CUT_AT_18)
    assert found == [5, 35, 35, -99, 25]


def test_one_new_name_cannot_serve_two_columns():
    assert error_of(group_data_into_bins, LOANS, new_name="Band").field == "new_name"


def test_a_column_can_be_left_without_a_setting_that_the_node_has():
    node = {"n_bins": 2, "special_values": [4]}
    values = node | column_settings.changed(node, {"people": {"special_values": None}})
    assert columns(group_data_into_bins(LOANS, output_mode="inplace", **values)[0]) == {
        "months": [3, 1, 1, 2],
        "people": [1, 1, 2, 2],
    }


def test_a_code_that_suits_no_column_is_not_dropped_in_silence():
    table = pd.DataFrame({"born": ["1900-01-01", "1990-05-05"], "pay": [-99, 5]})
    options = {"columns": ["born", "pay"], "special_values": "-99, 1900-01-01", "n_bins": 1}
    assert "1900-01-01" not in notices_of(group_data_into_bins, table, **options)
    said = notices_of(group_data_into_bins, table, as_of="2026-01-01", **options)
    assert 'No column could hold the special code "1900-01-01"' in said
