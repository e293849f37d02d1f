import pandas as pd
import pytest

from binstudio.core import read_table
from binstudio.core.settings.parameters import Kind
from binstudio.nodes.examples import EXAMPLES, example_flows, sample_reader
from binstudio.nodes.flow_file import load_flow, save_flow
from binstudio.nodes.own_file import Part, likely_answers, on_own_file, parts_of
from support import add, command

MADE_BY_THE_EXAMPLES = [
    *("Overdue", "Grade", "Answer", "Pay quartile", "Orders", "R", "RFM"),
    *("age_quantized", "my age_quantized"),
]
SWAPPABLE = [path.name for path in example_flows() if sample_reader(load_flow(path))]


def example(name):
    flow = load_flow(EXAMPLES / f"{name}.flow.json")
    sample = read_table(sample_reader(flow).values["path"])
    return flow, sample, parts_of(flow, list(sample))


def swapped(flow, table, answers, folder):
    table.to_csv(path := folder / "mine.csv", index=False)
    return on_own_file(flow, {"path": str(path)}, list(table), answers)


def written_by(flow, folder):
    save_flow(flow, path := folder / "mine.flow.json")
    assert command("run", path) == 0
    tables = [each for each in flow.paths(Kind.FILE_OUT) if each.suffix in (".csv", ".xlsx")]
    return [read_table(each) for each in tables]


@pytest.mark.parametrize("name", SWAPPABLE)
def test_the_same_rows_under_other_headings_give_the_same_answer(name, tmp_path):
    """The old headings stay as decoys, and so do those that the flow would give its own columns."""
    assert command("examples", tmp_path / "copy") == 0
    flow = load_flow(tmp_path / "copy" / name)
    sample = read_table(sample_reader(flow).values["path"])
    decoys = pd.DataFrame(
        "decoy", sample.index, list(dict.fromkeys([*sample, *MADE_BY_THE_EXAMPLES]))
    )
    answers = {
        part: [each if part.needs == "day" else f"my {each}" for each in part.names]
        for part in parts_of(flow, list(sample))
    }
    own = swapped(flow, pd.concat([decoys, sample.add_prefix("my ")], axis=1), answers, tmp_path)
    assert {path.parent for path in own.paths(Kind.FILE_OUT)} == {tmp_path}
    results = zip(written_by(own, tmp_path), written_by(flow, tmp_path / "copy"), strict=True)
    for mine, theirs in results:
        mine = mine.loc[:, ~(mine == "decoy").all()].replace(r"\bmy ", "", regex=True)
        pd.testing.assert_frame_equal(mine.set_axis(theirs.columns, axis=1), theirs)


def test_the_parts_are_what_the_flow_takes_from_its_file():
    def needs(name):
        return {part.title: part.needs for part in example(name)[2]}

    assert needs("aged-debt") == {
        "Due date": "column",
        "Customer": "column",
        "Amount due": "column",
        "Count the time up to": "day",
    }
    assert needs("grades") == {"Mark": "column", "Class": "column or none"}
    assert needs("4-credit-scorecard") == {
        "defaulted": "column",
        "Columns to bin": "columns",
    }


def test_a_part_can_be_left_out_and_no_result_replaces_a_file(tmp_path):
    flow, _, (mark, group) = example("grades")
    (earlier := tmp_path / "mine-grades.xlsx").write_text("last term")
    table = pd.DataFrame({"Result": [29, 30, 75, 80]})
    own = swapped(flow, table, {mark: ["Result"], group: []}, tmp_path)
    each, counts = written_by(own, tmp_path)
    assert each.to_dict("list") == {"Result": [29, 30, 75, 80], "Grade": ["U", "E", "A", "A"]}
    assert counts.iloc[:, 1].tolist() == [1, 1, 0, 0, 0, 2]
    assert earlier.read_text() == "last term"


def test_changes_to_the_example_come_along(tmp_path):
    flow, sample, _ = example("grades")
    bins = flow.find("Grade")
    bins.values = bins.edited({"edited_edges": {"Mark": [10, 20, 30, 40, 50]}})
    rules = [{"action": "exclude", "by": "name", "values": ["Class"]}]
    kept = add(flow, "select_columns", bins, columns={"begin": "all", "rules": rules})
    kept.values = kept.edited({"rename": {"Mark": "Points"}, "first": ["Grade"]})
    add(flow, "export_data", kept, path="kept.csv")
    answers = dict(zip(parts_of(flow, list(sample)), (["Result"], ["Set"]), strict=True))
    own = swapped(flow, pd.DataFrame({"Result": [15, 50], "Set": ["x", "y"]}), answers, tmp_path)
    assert written_by(own, tmp_path)[-1].to_dict("list") == {
        "Grade": ["E", "A"],
        "Points": [15, 50],
    }


def test_the_target_is_never_among_the_columns_to_bin(tmp_path):
    flow, _, (several, target) = example("3-entropy")
    table = pd.DataFrame({"x": [1, 2], "y": [0, 1]})
    own = swapped(flow, table, {several: ["x", "y"], target: ["y"]}, tmp_path)
    assert own.find("Group Data into Bins").values["columns"] == ["x"]


@pytest.mark.parametrize(
    ("columns", "likely"),
    [
        ({"AMOUNT DUE": [1.5], "Amount": [2.5]}, ["AMOUNT DUE"]),
        ({"amount": [1.5], "Paid": [2.5]}, ["amount"]),
        ({"Amount due in EUR": [1.5], "Amount due in GBP": [2.5]}, []),
        ({"AmountDue": [1.5], "Amount paid": [2.5]}, ["AmountDue"]),
        ({"Due": ["2026-01-31"], "Paid": [2.5]}, []),
    ],
)
def test_a_column_is_suggested_only_when_its_name_and_type_leave_no_doubt(columns, likely):
    part = Part("Amount due", ("Amount due",))
    assert likely_answers([part], example("aged-debt")[1], pd.DataFrame(columns)) == {part: likely}
