import numpy as np
import pandas as pd
from editing import at, cell, open_bins, shown, type_in_table, written
from loans import make_loans

from binstudio.gui.bin_editor.bin_table import EDGE, NAME, RANGE, ROWS, WRITTEN

CODED = pd.DataFrame({"v": [1, 2, 3, 4, 5, 6, -99, -98, None], "y": [0, 1, 0, 1, 1, 1, 0, 1, 0]})


def merge(user, row, into):
    user.click(user.editor.table.viewport(), cell(user.editor.table, row, EDGE))
    user.pick(into)


def test_codes_and_blanks_are_merged_named_and_taken_out(user, tmp_path):
    open_bins(user, tmp_path, CODED, columns=["v"], n_bins=2, special_values="-99, -98, -97")
    assert shown(user, RANGE) == ["3 or less", "over 3", "code -99", "code -98", "blank"]
    assert shown(user, WRITTEN)[-1] == "stays blank"
    merge(user, 3, "code -99")
    merge(user, 3, "over 3")
    type_in_table(user, 2, NAME, "Refused")
    assert shown(user, WRITTEN) == ["3 or less", "over 3, or blank", "Refused"]
    assert list(written(user, "v"))[-3:] == ["Refused", "Refused", "over 3, or blank"]
    type_in_table(user, 0, EDGE, "5")
    assert shown(user, RANGE)[1] == "over 5, or blank"
    user.right_click(cell(user.editor.table, 1, RANGE), user.editor.table.viewport())
    user.pick("Take Out the Blanks")
    assert shown(user, ROWS) == ["5", "1", "2", "1"]


def test_a_name_leaves_weights_of_evidence_and_other_ranges_alone(user, tmp_path):
    open_bins(user, tmp_path, CODED.head(6), target="y", n_bins=2, bin_values="woe")
    evidence = shown(user, WRITTEN)
    type_in_table(user, 0, NAME, "low")
    assert shown(user, WRITTEN) == evidence and shown(user, "Events") == ["1", "3"]
    assert np.allclose(written(user, "v").iloc[[0, -1]], [*map(float, evidence)], atol=1e-5)
    user.choose("bin_values", "A name of mine")
    type_in_table(user, 0, EDGE, "2")
    assert shown(user, WRITTEN) == ["low", "over 2"]


def test_settings_that_run_refuses_show_no_bins(opened):
    type_in_table(opened, 0, NAME, "young")
    opened.fill("n_bins", 3)
    assert opened.editor.histogram.edges == [] == shown(opened, ROWS)
    assert "3 bins but 4 names" in opened.editor.note.text()
    opened.press("Forget the names")
    assert shown(opened, WRITTEN) == ["1", "2", "3"] and opened.bins.values["per_column"] is None


def test_a_refusal_in_another_column_is_told(user, tmp_path):
    open_bins(user, tmp_path, make_loans(200), columns=["age", "noise"], names="a, b, c, d")
    assert user.editor.note.text().startswith('Run would stop. Bin names: "noise" has 3 bins')


def test_a_notice_has_its_remedy_as_a_button(user, tmp_path):
    table = pd.DataFrame({"v": range(100, 200)})
    open_bins(user, tmp_path, table, mode="custom_edges", edges="1, 2")
    user.press("Use edges that fit the data", user.editor)
    assert 100 <= min(user.editor.histogram.edges) < 200


def test_a_hidden_turn_shows_in_fine_steps_and_is_offered(user, tmp_path):
    values = np.arange(3000) % 100
    table = pd.DataFrame({"v": values, "y": np.arange(3000) // 100 < 3 + abs(values - 50) // 3})
    open_bins(user, tmp_path, table, mode="monotonic", target="y")
    rates, before = user.editor.histogram.spread.fine_rates, user.editor.worth.text()
    assert rates[0] > 0.5 > 0.15 > rates[len(rates) // 2] and rates[-1] > 0.5
    promised = user.editor.note.text().split()[-1].rstrip(".")
    user.press("Allow one turn")
    assert before != user.editor.worth.text() == f"Information value {promised}"


def test_dates_and_times_are_shown_typed_and_dragged_as_such(user, tmp_path):
    days, times = pd.date_range("2026-01-01", periods=60), [f"1:{m:02}" for m in range(60)]
    table = pd.DataFrame({"day": days, "call": times})
    open_bins(user, tmp_path, table, columns=["day", "call"], n_bins=2)
    type_in_table(user, 0, EDGE, "10 Jan 2026")
    assert (shown(user, EDGE)[0], shown(user, ROWS)) == ("2026-01-10", ["10", "50"])
    user.press("Next column")
    user.drag(at(user, user.editor.histogram.edges[0]), at(user, 4500), user.editor.histogram)
    assert (shown(user, EDGE)[0], shown(user, ROWS)) == ("1:15", ["16", "44"])


def test_calendar_periods_are_charted(user, tmp_path):
    table = pd.DataFrame({"day": pd.date_range("2026-01-01", periods=59)})
    open_bins(user, tmp_path, table, mode="calendar")
    chart = user.editor.bins.chart
    assert chart.isVisible() and chart.figure.categories == ["2026-01", "2026-02"]
    assert shown(user, ROWS) == ["31", "28"]


def test_weights_are_in_every_figure_beside_the_rows(user, tmp_path):
    table = pd.DataFrame({"v": [1, 2, 3, 4], "w": [1, 3, 2, 2], "y": [1, 0, 1, 0]})
    open_bins(user, tmp_path, table, mode="custom_edges", edges="1", weight="w", target="y")
    figures = [shown(user, each) for each in ("Rows", "Weight", "Share", "Event rate")]
    assert figures == [["1", "3"], ["1", "7"], ["12.5%", "87.5%"], ["100.0%", "28.6%"]]
    _, heights = user.editor.histogram.spread.bars(user.editor.histogram.axis, 50)
    assert list(heights[heights > 0] / heights.max() * 3) == [1, 3, 2, 2]


def test_each_group_is_stepped_to_and_edited_alone(user, tmp_path):
    table = pd.DataFrame({"team": [*"aaaabbbb"], "v": [1, 2, 3, 4, 10, 20, 30, 40]})
    open_bins(user, tmp_path, table, n_bins=2, within=["team"])
    assert user.editor.histogram.edges == [2]
    user.press("Next group")
    type_in_table(user, 0, EDGE, "15")
    assert list(written(user, "v")) == [1, 1, 2, 2, 1, 2, 2, 2]
    user.press("Reset")
    assert user.editor.histogram.edges == [25] and user.bins.values["per_column"] is None


def test_a_column_that_is_no_longer_chosen_gives_way(opened):
    opened.press("Next column")
    opened.window.document.edit(opened.bins, {"columns": ["age"]})
    opened.settle()
    assert opened.editor.preview.name == "age"


def test_codes_are_set_apart_in_one_click_which_leaves_the_focus_in_the_editor(user, tmp_path):
    scores = pd.DataFrame({"score": [*range(11), 98, 99]})
    open_bins(user, tmp_path, scores, mode="custom_edges", edges=[6, 8])
    user.press("Make them special codes", user.editor)
    assert shown(user, ROWS) == ["7", "2", "2", "1", "1"] and user.editor.hasFocus()


def test_the_histogram_follows_the_unit_of_time_before_any_edge_is_typed(user, tmp_path):
    starts = pd.DataFrame({"start": ["2016-01-31", "2021-01-31"]})
    open_bins(user, tmp_path, starts, mode="custom_edges", columns=["start"], as_of="2026-01-31")
    assert user.editor.histogram.spread.quantile(1) == 3653
    user.choose("time_unit", "Years")
    assert user.editor.histogram.spread.quantile(1) == 10
