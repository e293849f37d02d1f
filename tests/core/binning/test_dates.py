import datetime

import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins, load_transform
from support import cells, error_of, fit

DAYS = ["2026-01-01", "2026-01-02 23:30", "2026-03-31", "2026-04-01", None]


def test_dates_are_cut_at_whole_days_and_shown_as_dates():
    bins, edges = fit(DAYS, n_bins=2, bin_values="range")
    assert edges == [datetime.date(2026, 2, 15)]
    assert bins == ["2026-02-15 or earlier"] * 2 + ["after 2026-02-15"] * 2 + [None]


@pytest.mark.parametrize(
    "edges",
    [
        "2026-01-02, 31/03/2026",
        "Jan 2, 2026, 31 Mar 2026",
        [datetime.date(2026, 1, 2), pd.Timestamp("2026-03-31")],
        np.array(["2026-01-02", "2026-03-31"], "M8[ns]"),
    ],
)
@pytest.mark.parametrize("stored", [pd.Series, lambda days: pd.to_datetime(days, format="ISO8601")])
def test_edges_are_typed_as_dates(edges, stored):
    assert fit(stored(DAYS), mode="custom_edges", edges=edges)[0] == [1, 1, 2, 3, None]


def test_an_edge_of_the_wrong_kind_is_refused():
    assert "holds dates" in error_of(fit, DAYS, mode="custom_edges", edges="30").message
    assert "holds numbers" in error_of(fit, [1], mode="custom_edges", edges="1:30").message


def test_times_and_durations_are_typed_and_shown_as_hours_and_minutes():
    options = {"mode": "custom_edges", "edges": "1:30, 12:00", "bin_values": "range"}
    assert fit(["1:30", "09:15"], **options)[0] == ["1:30 or earlier", "after 1:30 up to 12:00"]
    spans = pd.to_timedelta([1, 30], unit="h")
    assert fit(spans, **options)[0] == ["1:30 or less", "over 12:00"]
    assert fit(spans, mode="round_numbers", n_bins=3)[1] == list(pd.to_timedelta([12, 24], "h"))


def test_a_date_can_be_a_special_code():
    values = ["2026-01-01", "2026-01-05", "9999-12-31"]
    options = {"special_values": "9999-12-31", "bin_values": "range"}
    assert fit(values, n_bins=2, **options)[0][1:] == ["after 2026-01-03", "code 9999-12-31"]
    assert fit(values, mode="calendar", **options)[0][1:] == ["2026-01", "code 9999-12-31"]


def test_time_is_counted_up_to_another_column_or_to_today():
    table = pd.DataFrame(
        {"due": ["2026-01-31", "2026-05-01"], "paid": ["2026-03-01", "2026-04-01"]}
    )
    options = {"mode": "custom_edges", "edges": [-1, 0], "time_unit": "months"}
    result, transform = group_data_into_bins(table, as_of="paid", **options)
    assert list(transform.edges) == ["due"] and cells(result["due_quantized"]) == [3, 1]
    assert '"paid"' in error_of(transform.apply, table[["due"]]).message
    around = [datetime.date.today() + datetime.timedelta(days) for days in (9, -9)]
    assert fit(around, mode="custom_edges", edges=[0], as_of="today")[0] == [1, 2]


@pytest.mark.parametrize(
    ("period", "text"),
    [("year", "%Y"), ("quarter", "%Y-Q%q"), ("month", "%Y-%m"), ("day", "%Y-%m-%d"), ("week", "")],
)
def test_periods_are_those_of_pandas_for_new_dates_too(period, text):
    days = pd.Series(np.random.default_rng(0).integers(-1826, 27174, 400).astype("M8[D]"))
    table = pd.DataFrame({"x": days})
    _, transform = group_data_into_bins(table[:9], mode="calendar", period=period)
    found = transform.apply(table)["x_quantized"]
    expected = days.dt.to_period("D").dt.strftime(text) if text else days.dt.strftime("%G-W%V")
    assert cells(found) == cells(expected) and found.cat.categories.is_monotonic_increasing


def test_a_financial_year_and_its_quiet_quarters():
    table = pd.DataFrame({"x": ["2026-03-31", "2026-10-01"]})
    result, _ = group_data_into_bins(table, mode="calendar", period="quarter", year_starts=4)
    assert list(result["x_quantized"].cat.categories) == [
        "2025/26-Q4",
        *(f"2026/27-Q{n}" for n in (1, 2, 3)),
    ]


def test_day_first_answers_what_nothing_settles():
    assert error_of(fit, ["01/02/2026"], mode="calendar").field == "day_first"
    assert fit(["01/02/2026"], mode="calendar", day_first=True)[0] == ["2026-02"]
    assert fit(["01/02/2026"], mode="calendar", day_first=False)[0] == ["2026-01"]


def test_a_period_with_only_weightless_rows_has_a_bin_of_its_own():
    table = pd.DataFrame({"x": ["2026-01-31", "2026-02-01"], "w": [1, 0]})
    result, transform = group_data_into_bins(table, mode="calendar", weight="w")
    held = [each.value for each in transform.columns[0].bins if each.totals.rows]
    assert cells(result["x_quantized"]) == held == ["2026-01", "2026-02"]


def test_a_period_is_written_alike_whether_it_is_fitted_merged_into_or_new():
    table = pd.DataFrame({"x": ["2026-01-31", "2026-02-01", None]})
    options = {
        "mode": "calendar",
        "bin_values": "numbered_range",
        "merged": {"blank": "2026-02-01"},
    }
    _, transform = group_data_into_bins(table, **options)
    new = transform.apply(pd.DataFrame({"x": ["2025-12-31", *table["x"]]}))
    assert cells(new["x_quantized"]) == ["2025-12", "2026-01", "2026-02", "2026-02"]


def test_years_stay_text_beside_blanks_that_are_named_with_a_number():
    options = {"period": "year", "bin_values": "name", "special_names": {"blank": "0"}}
    _, transform = group_data_into_bins(pd.DataFrame({"x": DAYS}), mode="calendar", **options)
    new = transform.apply(pd.DataFrame({"x": ["2026-05-05", "2027-05-05", None]}))
    assert cells(new["x_quantized"]) == ["2026", "2027", "0"]


def test_periods_within_groups_are_written_just_as_apply_writes_them():
    table = pd.DataFrame({"x": ["2026-01-31", "2026-02-01"], "shop": ["a", "b"]})
    options = {"mode": "calendar", "within": ["shop"], "merged": {"blank": "2026-01-31"}}
    result, transform = group_data_into_bins(table, **options)
    pd.testing.assert_frame_equal(result, transform.apply(table))


@pytest.mark.parametrize(
    ("closed", "right"),
    [
        ("right", ["minus 1 day or less", "0 days", "1 day", "2 to 30 days", "31 days or more"]),
        (
            "left",
            ["minus 2 days or less", "minus 1 day", "0 days", "1 to 29 days", "30 days or more"],
        ),
    ],
)
def test_ranges_of_counted_time_name_both_ends_and_the_unit(closed, right):
    counts = [-1, 0, 1, 30, 31] if closed == "right" else [-2, -1, 0, 29, 30]
    due = pd.Timestamp("2026-03-31") - pd.to_timedelta(counts, "D")
    edges = {"mode": "custom_edges", "edges": [-1, 0, 1, 30], "closed": closed}
    assert fit(due, as_of="2026-03-31", bin_values="range", **edges)[0] == right


def test_the_centuries_up_to_a_stray_date_get_no_bins():
    table = pd.DataFrame({"x": ["1900-01-01", "2026-01-01", "2026-03-01"]})
    found = group_data_into_bins(table, mode="calendar")[0]["x_quantized"]
    assert list(found.cat.categories) == ["1900-01", "2026-01", "2026-02", "2026-03"]


@pytest.mark.parametrize(
    ("fitted", "month"), [("13/03/2026", "2026-02"), ("03/13/2026", "2026-01")]
)
def test_the_order_of_day_and_month_is_remembered_when_saved(fitted, month, tmp_path):
    _, transform = group_data_into_bins(pd.DataFrame({"x": [fitted]}), mode="calendar")
    transform.save(tmp_path / "t.json")
    new = load_transform(tmp_path / "t.json").apply(pd.DataFrame({"x": ["01/02/2026"]}))
    assert cells(new["x_quantized"]) == [month]
