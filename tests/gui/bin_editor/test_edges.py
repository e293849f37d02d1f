import pytest
from editing import at, cell, shown, type_in_table
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QImage

from binstudio.core import read_table
from binstudio.core.binning.mode import EdgeMode
from binstudio.core.binning.modes import MODES
from binstudio.gui.bin_editor.bin_table import EDGE, NAME, RANGE, ROWS
from support import cells, command


@pytest.mark.parametrize("mode", [m for m in MODES.values() if issubclass(m, EdgeMode)])
def test_it_shows_the_edges_that_run_gives_and_exports_nothing(opened, mode, people):
    opened.choose("target", "left")
    opened.choose("mode", mode.label)
    for typed in {"edges", "percentiles"} & set(opened.page.form.fields):
        opened.fill(typed, "10, 20")
    previewed, counts = opened.editor.histogram.edges, shown(opened, ROWS)
    assert not people.with_name("out.csv").exists()
    opened.keys("F5")
    binned, transform = (port.val.payload for port in opened.bins.outputs)
    assert previewed == [e // 1 if mode.from_data else e for e in transform.edges["age"]]
    assert counts == [*map(str, binned["age_quantized"].value_counts(sort=False))]


def test_dragging_snaps_counts_follow_and_one_undo_takes_it_back(opened, people):
    def counts_follow():
        opened.settle()
        assert shown(opened, ROWS)[:2] == ["11", "39"] and not opened.bins.values["per_column"]

    opened.drag(at(opened, 24.75), at(opened, 10.2), opened.editor.histogram, counts_follow)
    assert opened.bins.values["per_column"] == {"age": {"edited_edges": [10, 49, 74]}}
    assert "no longer" in opened.editor.note.text()
    opened.keys("Ctrl+S")
    assert command("run", opened.flow.path) == 0
    result = read_table(people.with_name("out.csv"))
    assert (cells(result["age_quantized"]).count(1), cells(result["pay_quantized"]).count(1)) == (
        11,
        25,
    )
    opened.keys("Ctrl+Z")
    assert opened.editor.histogram.edges == [24, 49, 74]


def test_add_nudge_type_delete_and_reset(opened):
    plot = opened.editor.histogram
    opened.activate(plot)
    opened.double_click(plot, at(opened, 90))
    assert plot.edges == [24, 49, 74, 90]
    opened.keys("Right", "Right", "Left")
    assert plot.edges[-1] == 91
    opened.keys("Up", "Del")
    assert plot.edges == [24, 49, 91] and opened.bins in opened.flow.nodes
    type_in_table(opened, 0, EDGE, "17.25")
    opened.fill("n_bins", 2)
    assert plot.edges == [17.25, 49, 91]
    opened.press("Reset")
    assert plot.edges == [49] and opened.bins.values["per_column"] is None


def test_an_edge_cannot_pass_its_neighbour(opened):
    opened.drag(at(opened, 24.75), at(opened, 80), opened.editor.histogram)
    assert 46 < opened.editor.histogram.edges[0] < 49 == opened.editor.histogram.edges[1]


def test_custom_edges_are_written_back_to_their_field(opened):
    opened.choose("mode", "Custom Edges")
    opened.double_click(opened.editor.histogram, at(opened, 30))
    assert opened.field("edges").text() == "30"


def test_names_are_typed_in_the_table_and_follow_a_merge(opened):
    type_in_table(opened, 0, NAME, "young")
    type_in_table(opened, 3, NAME, "old")
    opened.click(opened.editor.histogram, at(opened, 24.75))
    opened.keys("Del", "F5", on=opened.editor.histogram)
    binned = opened.bins.outputs[0].val.payload
    assert list(binned["age_quantized"].cat.categories) == ["young", "over 49 up to 74", "old"]
    assert binned["pay_quantized"].iloc[0] == 1


def test_rates_blanks_and_stepping_through_columns(opened, people):
    people.write_text("a,b,y\n1,5,p\n2,6,q\n3,,q\n4,8,q\n,9,p\n")
    opened.fill("n_bins", 2)
    opened.choose("target", "y")
    assert shown(opened, "Event rate") == ["50.0%", "0.0%", "100.0%"] and shown(opened, ROWS) == [
        "2",
        "2",
        "1",
    ]
    opened.press("Next column")
    assert opened.editor.histogram.edges == [7]


def test_a_long_tail_opens_on_a_log_axis_and_zooms(opened, people):
    people.write_text("v\n" + "".join(f"{1.2**n:.2f}\n" for n in range(100)))
    opened.fill("n_bins", 2)
    plot = opened.editor.histogram
    assert opened.editor.bins.view_choice.currentText() == "Log scale"
    assert 0.3 < plot.axis.share_of(plot.edges[0]) < 0.7
    opened.choose(opened.editor.bins.view_choice, "Whole range")
    before = plot.axis
    opened.turn_wheel(plot, 2)
    assert plot.axis.high < before.high * 0.7


@pytest.mark.parametrize(
    "cells",
    [
        "-1e308 1e308 0",
        "7 7",
        "NA NA",
        "inf 1 -inf",
        "1e-300 2e-300",
        "9007199254740993 9007199254740992",
    ],
)
def test_odd_columns_draw_on_every_scale(opened, people, cells):
    people.write_text(
        "id,v\n" + "".join(f"a,{cell}\n" for cell in cells.replace("NA", "").split(" "))
    )
    opened.fill("n_bins", 3)
    for scale in ("Whole range", "Trim the tails", "Log scale"):
        opened.choose(opened.editor.bins.view_choice, scale)
        opened.keys("Down", "Right", on=opened.editor.histogram)
        opened.editor.histogram.grab()
    assert sum(map(int, shown(opened, ROWS))) == len(cells.split())


def test_enlarge_and_save_a_picture(opened, tmp_path):
    small = opened.editor.histogram.size()
    opened.press("Enlarge")
    assert opened.editor.histogram.height() > 1.4 * small.height()
    opened.will_choose(tmp_path / "bins")
    opened.press("Save as a picture")
    assert QImage(str(tmp_path / "bins.png")).size() == opened.editor.histogram.size() * 2
    opened.press("Back to the canvas")
    assert opened.canvas.isVisible()


def test_edges_are_added_and_deleted_from_the_menu(opened):
    opened.fill("n_bins", 2)
    plot = opened.editor.histogram
    (middle,) = plot.edges
    opened.right_click(at(opened, middle + 10), plot)
    opened.pick("Add an Edge Here")
    first, added = plot.edges
    assert first == int(middle) and added == pytest.approx(middle + 10, abs=1)
    opened.click(plot, at(opened, middle))
    opened.right_click(at(opened, middle), plot)
    opened.pick("Delete This Edge")
    assert plot.edges == [added]


def test_keys_zoom_and_a_drag_beside_the_edges_pans(opened):
    opened.fill("n_bins", 2)
    plot = opened.editor.histogram
    whole, edges = plot.axis, list(plot.edges)
    opened.keys("=", "=", on=plot)
    zoomed = plot.axis
    assert whole.low < zoomed.low and zoomed.high < whole.high
    start = at(opened, edges[0]) + QPoint(60, 0)
    opened.drag(start, start + QPoint(20, 0), plot)
    assert plot.axis.low < zoomed.low and plot.edges == edges


def test_ranges_are_merged_from_the_table(opened):
    table = opened.editor.table
    for row in (1, 3):
        opened.click(table.viewport(), cell(table, row, RANGE), Qt.KeyboardModifier.ControlModifier)
    opened.right_click(cell(table, 1, RANGE), table.viewport())
    opened.pick("Merge These Bins")
    assert shown(opened, RANGE) == ["24 or less", "over 24"]
    opened.keys("Ctrl+Z")
    opened.right_click(cell(table, 0, RANGE), table.viewport())
    opened.pick("Merge with the Next Bin")
    assert shown(opened, ROWS) == ["50", "25", "25"]
