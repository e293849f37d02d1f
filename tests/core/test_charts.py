import io
import zipfile
from xml.etree import ElementTree

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from binstudio.core.charts.axis import Axis
from binstudio.core.charts.description import Chart, Marker, Scale, Series
from binstudio.core.charts.drawing import draw
from binstudio.core.charts.marks import Box, Words
from binstudio.core.charts.svg import chart_svg
from binstudio.core.charts.ticks import labelled_ticks
from binstudio.core.charts.workbook import add_chart_sheet
from binstudio.core.tables.workbook.writer import new_workbook


def bars(chart):
    return [m for m in draw(chart, 800, 300).marks if isinstance(m, Box) and m.tip]


def test_bars_start_at_zero_and_stack_away_from_it():
    series = [Series("a", [100, -50]), Series("b", [101, 25])]
    a1, a2, b1, b2 = bars(Chart("", series, ["x", "y"], stacked=True))
    assert np.allclose([a1.height / a2.height, b1.bottom, b2.bottom], [2, a1.y, a2.y])
    assert a1.tip == "x, a: 100"


def test_users_text_stays_text():
    name = '=A!B1</text><script>"&'
    chart = Chart(name, [Series(name, [1]), Series("b", [0.5], "line", on_right=True)], [name])
    texts = [each.text for each in ElementTree.fromstring(chart_svg(chart)).iter()]
    assert texts.count(name) == 3
    packed = io.BytesIO()
    with new_workbook(packed) as book:
        add_chart_sheet(book, "Charts", [chart])
    with zipfile.ZipFile(packed) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet2.xml")
        assert b"<c:lineChart>" in book.read("xl/charts/chart1.xml")


def test_dates_and_times_are_marked_at_round_values():
    def marks(low, high, style):
        return list(labelled_ticks(Axis(low, high), style, 5).values())

    assert marks(20450, 20800, "date") == ["2026-01", "2026-04", "2026-07", "2026-10"]
    assert marks(-4000, 12000, "date") == ["1960", "1970", "1980", "1990", "2000"]
    assert marks(0, 7200, "time") == ["0:00", "0:30", "1:00", "1:30", "2:00"]


def test_a_marker_is_found_again_from_its_pixel():
    curve = Series("", [0, 1], "curve", [0, 10])
    chart = Chart("", [curve], across=Scale(limits=(0, 10)), marker=Marker(4, "Cut-off"))
    frame = draw(chart, 500, 300).frame
    assert np.isclose(frame.position_at(frame.point(4, 0)[0]), 4)


@given(
    st.lists(st.floats(), max_size=30),
    st.sampled_from(["bars", "line", "curve"]),
    st.sampled_from(["number", "whole", "percent"]),
    st.booleans(),
    st.integers(1, 900),
)
def test_any_values_give_finite_marks(values, shape, style, sideways, size):
    labels = [f"bin {at} " * at for at in range(len(values))]
    chart = Chart(
        "t", [Series("s", values, shape)], labels, left=Scale("", style), sideways=sideways
    )
    placed = [m[:2] for m in draw(chart, size, size).marks if isinstance(m, Box | Words)]
    assert np.isfinite(placed).all()


def words(chart):
    return [m.text for m in draw(chart, 800, 400).marks if isinstance(m, Words)]


def test_a_small_credit_takes_little_room_and_ticks_are_written_alike():
    chart = Chart("", [Series("a", [19_000]), Series("b", [-300])], ["x"], stacked=True)
    assert -400 < draw(chart, 800, 400).frame.left.low <= -300
    narrow = Chart(
        "", [Series("a", [36_000]), Series("b", [-300])], ["x"], stacked=True, sideways=True
    )
    assert "20,000" in [m.text for m in draw(narrow, 330, 200).marks if isinstance(m, Words)]
    assert {"5,000", "10,000"} <= set(words(chart))


def test_labels_stay_off_neighbouring_bars():
    series = [Series(name, [1234.5 * (at + 1)] * 12) for at, name in enumerate("abc")]
    assert "2469" not in words(Chart("", series, list("abcdefghijkl")))
    assert "2469" in words(Chart("", [Series(s.name, s.values[:2]) for s in series], ["x", "y"]))


def test_in_a_narrow_chart_names_are_shortened_and_dates_are_thinned_out():
    def labels(categories):
        chart = Chart("", [Series("", [1.0] * len(categories))], categories=categories)
        marks = draw(chart, 300, 200).marks
        return [m.text for m in marks if isinstance(m, Words) and m.text[:2] in starts(categories)]

    def starts(categories):
        return {each[:2] for each in categories}

    names = ["Bakery", "Garage", "Dairy", "Hotel", "Builders", "Florist", "Printers"]
    assert [each[:2] for each in labels(names)] == [each[:2] for each in names]
    months = [f"2026-0{month}" for month in range(1, 8)]
    assert labels(months) == months[::2]
