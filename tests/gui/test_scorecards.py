import pytest
from loans import make_loans
from qtpy.QtCore import QPoint

from binstudio.gui.palette.items import search
from binstudio.gui.visualize.report.columns import ColumnsView, SegmentsView
from binstudio.gui.visualize.report.scorecard import PerformanceView
from binstudio.gui.visualize.viewer import Viewer
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.flow_file import save_flow
from support import add


@pytest.fixture
def scoring(user, tmp_path):
    make_loans(2000).to_csv(tmp_path / "loans.csv", index=False)
    flow = Experiment("Loans")
    split = add(flow, "split_data", add(flow, "import_data", path=tmp_path / "loans.csv"))
    binning = {"mode": "monotonic", "target": "bad", "columns": ["age", "income", "home", "noise"]}
    bins = add(flow, "group_data_into_bins", split, name="bins", **binning)
    card = add(flow, "build_scorecard", (bins, 1), split, name="card")
    add(flow, "bin_report", (card, 1), split, (split, 1), name="report", over="opened")
    for at, node in enumerate(flow.nodes):
        node.position = (at % 2 * 200, at * 100)
    save_flow(flow, tmp_path / "loans.flow.json")
    user.will_choose(tmp_path / "loans.flow.json")
    user.keys("Ctrl+O")
    return user


def shown(user, name, output=0):
    user.port_menu(user.flow.find(name), output, "Visualize")
    return user.window.findChild(Viewer).view


def tab(user, view, title):
    bar = view.tabs.tabBar()
    user.click(bar, bar.tabRect([*map(bar.tabText, range(bar.count()))].index(title)).center())


def cells(table, column):
    return [table.model().index(row, column).data() for row in range(table.model().rowCount())]


def test_a_scorecard_shows_its_points_and_what_it_left_out(scoring):
    view = shown(scoring, "card", 1)
    assert cells(view.terms, 0) == ["age", "income", "home", "noise"] and "blank" in cells(
        view.points, 1
    )
    assert "too low" in cells(view.terms, 3)[3]
    view.window().close()
    scoring.select(scoring.flow.find("card"))
    before = cells(scoring.window.preview.points.points, 2)
    scoring.fill("base_points", 900)
    assert cells(scoring.window.preview.points.points, 2) == [str(int(p) + 100) for p in before]


def test_a_new_report_is_wired_to_the_fitted_rows_and_the_hold_out(scoring):
    scoring.select(card := scoring.flow.find("card"))
    scoring.window.node_palette.chosen.emit(search("bin report")[0])
    split = scoring.flow.sources(card)[1]
    wired = [*map(scoring.flow.connected_output, scoring.flow.nodes[-1].inputs)]
    assert wired == [card.outputs[1], *split.outputs]


@pytest.mark.parametrize(
    ("column", "value", "is_held_out"), [("opened", "30/06/2026", True), ("age", "50", False)]
)
def test_rows_after_a_date_are_a_hold_out_too(user, tmp_path, column, value, is_held_out):
    make_loans(500).to_csv(tmp_path / "loans.csv", index=False)
    user.drop_file(tmp_path / "loans.csv")
    user.window.node_palette.chosen.emit(search("filter rows")[0])
    rows = user.flow.nodes[-1]
    condition = {"column": column, "test": "at_most", "value": value}
    user.window.document.edit(rows, {"conditions": [condition]})
    for title in ("group data", "bin report"):
        user.window.node_palette.chosen.emit(search(title)[0])
    second = user.flow.connected_output(user.flow.nodes[-1].inputs[2])
    assert second is (rows.outputs[1] if is_held_out else None)


def test_new_applications_are_scored_without_drawing_a_wire(scoring, tmp_path):
    scoring.select(scoring.flow.find("card"))
    for title in ("apply", "import data"):
        scoring.window.node_palette.chosen.emit(search(title)[0])
    applying, reader = scoring.flow.nodes[-2:]
    scoring.fill("path", tmp_path / "loans.csv")
    scoring.select(applying)
    assert reader.position[1] < applying.position[1]
    assert "score" in scoring.window.runs.payload(applying.outputs[0])


def test_a_dragged_cut_off_changes_the_share_accepted_and_is_saved(scoring, tmp_path):
    view = shown(scoring, "report")
    part = view.findChild(PerformanceView)
    before, middle = cells(part.accepted, 2), part.spread.rect().center()
    part.spread.grab()
    scoring.drag(middle, QPoint(part.spread.width() - 60, middle.y()), part.spread)
    after = cells(part.accepted, 2)
    assert all(float(new[:-1]) < float(old[:-1]) for new, old in zip(after, before, strict=True))
    scoring.will_choose(tmp_path / "report")
    scoring.click(view.save)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert f"Cut-off {part.cut_off.value()}" in page and after[1] in page and "loans.csv" in page


def test_a_cut_off_chosen_in_the_report_decides_each_scored_row(scoring):
    scoring.select(scoring.flow.find("report"))
    assert "have a Gini of" in scoring.window.preview.findings.toPlainText()
    scoring.press("Open the Report")
    view = scoring.window.findChild(Viewer).view
    view.findChild(PerformanceView).cut_off.setValue(540)
    assert "A cut-off of 540 accepts" in view.findings.toPlainText()
    scoring.press("Use This Cut-off", view)
    (renewed,) = [each for each in scoring.window.findChildren(Viewer) if each.isVisible()]
    assert "now accepts scores of 540" in scoring.texts(renewed) and renewed.outdated.isHidden()
    scored = scoring.flow.find("card").outputs[0].val.payload
    assert (scored["decision"] == "Accept").tolist() == (scored["score"] >= 540).tolist()
    assert renewed.findChild(PerformanceView).cut_off.value() == 540


def test_the_ranking_sorts_and_opens_a_column_in_the_editor(scoring):
    view = shown(scoring, "report")
    tab(scoring, view, "By opened")
    assert cells(view.findChild(SegmentsView).rates, 0)[0] == "2026-01"
    tab(scoring, view, "Columns")
    part = view.findChild(ColumnsView)
    header = part.ranking.horizontalHeader()
    scoring.click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 8))
    assert cells(part.ranking, 1) in (["age", "home", "income"], ["income", "home", "age"])
    home = part.ranking.visualRect(part.ranking.model().index(1, 1)).center()
    scoring.click(part.ranking.viewport(), home)
    assert part.chart.figure.title == "Bins of home"
    scoring.double_click(part.ranking.viewport(), home)
    editor = scoring.window.preview.editor
    assert editor.node is scoring.flow.find("bins") and editor.preview.name == "home"
