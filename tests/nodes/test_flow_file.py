import contextlib
import json
import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from binstudio.core import StudioError, load_transform, read_table
from binstudio.core.base.folders import saved_items_folder
from binstudio.nodes import runner
from binstudio.nodes.flow_file import load_flow, save_flow
from support import PROJECT, binning_flow, cells, error_of

RELEASED = PROJECT / "tests" / "released"


@pytest.fixture
def saved(people, tmp_path):
    flow = binning_flow(people, tmp_path / "out.csv", edited_edges={"age": [0.1 + 0.2, 2**60 + 1]})
    flow.description, flow.find("bins").comment = "Why", "<b>é</b>"
    save_flow(flow, tmp_path / "a.flow.json")
    return tmp_path / "a.flow.json"


def rewritten(path, change):
    document = json.loads(path.read_text(encoding="utf-8"))
    change(document)
    path.write_text(json.dumps(document))
    return path


def test_a_moved_folder_opens_whole_and_runs(saved, tmp_path_factory):
    moved = shutil.move(saved.parent, tmp_path_factory.mktemp("far") / "away")
    text = (moved / saved.name).read_text(encoding="utf-8")
    flow = load_flow(moved / saved.name)
    bins = flow.find("bins")
    assert (flow.title, flow.description, bins.comment) == ("Ages", "Why", "<b>é</b>")
    assert bins.position == (0, 200) and '"path": "people.csv"' in text
    flow.runner.run()
    assert bins.outputs[1].val.payload.edges["age"] == [0.1 + 0.2, 2**60 + 1]
    assert len(read_table(moved / "out.csv")) == 100
    save_flow(flow, moved / saved.name)
    assert (moved / saved.name).read_text(encoding="utf-8") == text


def test_an_unknown_node_is_kept_and_saved_back_unchanged(saved):
    rewritten(saved, lambda d: d["nodes"][1].update(type="from_the_future", extra=[1, {"a": None}]))
    before = json.loads(saved.read_text())
    flow = load_flow(saved)
    flow.runner.run()
    assert "from_the_future" in flow.runner.outcome(flow.find("bins")).error.message
    save_flow(flow, saved)
    assert json.loads(saved.read_text(encoding="utf-8")) == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(version=3), "newer version"),
        (lambda d: d.update(format="binstudio.transform"), "not a Bin Studio flow"),
        (lambda d: d["wires"][0].update(to="nobody"), "damaged"),
        (lambda d: d["wires"][0].update({"from": "bins"}), "loop"),
        (lambda d: d["wires"].append(d["wires"][1] | {"from": "data"}), "repeated"),
        (lambda d: d["nodes"][1]["parameters"].update(nbins=3), "nbins"),
        (lambda d: d["nodes"].extend([{}] * 6000), "5,000 nodes"),
        (lambda d: d.update(x=json.loads("[" * 50 + "]" * 50)), "levels deep"),
    ],
)
def test_a_flow_that_cannot_be_opened_says_why(saved, change, message):
    assert message in error_of(load_flow, rewritten(saved, change)).message


def test_opening_and_previewing_never_touch_a_network_path(saved, monkeypatch):
    rewritten(saved, lambda d: d["nodes"][0]["parameters"].update(path="//stranger/share/a.csv"))
    touched = []
    monkeypatch.setattr(runner, "stamp", touched.append)
    flow = load_flow(saved)
    assert flow.runner.plan([flow.find("bins")], preview=True) == []
    assert not [path for path in touched if "stranger" in str(path)]


def test_files_of_every_released_version_open_whole(tmp_path):
    flow = load_flow(RELEASED / "v1.flow.json")
    save_flow(flow, copy := tmp_path / "copy.flow.json")
    assert [node.values for node in load_flow(copy).nodes] == [node.values for node in flow.nodes]
    flow.runner.execute(flow.runner.plan(preview=True))
    assert all(flow.runner.outcome(node).result for node in flow.nodes)
    new = pd.DataFrame({"age": [17, 18, -99, None], "kind": list("abab")})
    for kind, column, expected in (
        ("bins", "age_quantized", ["child", "adult", "code -99", "blank"]),
        ("normalize", "age", [0.175, 0.2, -2.725, None]),
        ("indicators", "kind_a", [1, 0, 1, 0]),
        ("clusters", "group", [1, 1, 1, None]),
    ):
        transform = load_transform(RELEASED / f"v1-{kind}.transform.json")
        assert cells(transform.apply(new)[column]) == expected


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("number", [25.0, 75.0, 100.0, None]),
        ("range", ["about 23.3333 or less", "over about 32.6667", "code -99", "blank"]),
        ("woe", [1.3217558399823195, -0.2876820724517809, -1.3862943611198906, None]),
    ],
)
def test_bins_of_format_1_give_the_values_that_they_gave(how, expected, tmp_path):
    load_transform(RELEASED / f"v1-bins-{how}.transform.json").save(tmp_path / "t.json")
    result = load_transform(tmp_path / "t.json").apply(pd.DataFrame({"age": [17, 99, -99, None]}))
    assert cells(result.iloc[:, -1]) == expected


def test_a_flow_of_format_1_keeps_every_setting():
    flow = load_flow(RELEASED / "v1.flow.json")
    for node in json.loads((RELEASED / "v1.flow.json").read_text(encoding="utf-8"))["nodes"]:
        saved, values = node["parameters"], flow.find(node["name"]).values
        if edited := saved.pop("edited_edges", None):
            assert values["per_column"] == {c: {"edited_edges": e} for c, e in edited.items()}
        saved.pop("path", None)
        assert {name: values[name] for name in saved} == saved


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | st.just(10**400),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("original", sorted(RELEASED.glob("*.json")), ids=lambda path: path.name)
@settings(max_examples=settings.default.max_examples * 4)
@given(data=st.data())
def test_mangled_files_raise_only_studio_errors(original, data, tmp_path):
    document = json.loads(original.read_text())
    parent, key = data.draw(st.sampled_from(list(places(document))))
    parent[key] = data.draw(junk)
    if data.draw(st.integers(0, 5)) == 0:
        del parent[key]
    content = json.dumps(document).encode()
    if data.draw(st.integers(0, 5)) == 0:
        at = data.draw(st.integers(0, len(content)))
        content = content[:at] + data.draw(st.binary(max_size=2)) + content[at + 1 :]
    (path := tmp_path / original.name).write_bytes(content)
    with contextlib.suppress(StudioError):
        if "transform" in path.name:
            transform = load_transform(path)
            assert transform.describe() and len(transform.details())
            assert (
                len(transform.apply(pd.DataFrame({"age": [1.0, None], "kind": ["a", None]}))) == 2
            )
        else:
            flow = load_flow(path)
            flow.runner.execute(flow.runner.plan(preview=True))
            errors = [
                outcome.error for node in flow.nodes if (outcome := flow.runner.outcome(node))
            ]
            assert not any("unexpected" in str(error) for error in errors)
            save_flow(flow, path)


def test_a_flow_that_notepad_saved_with_a_byte_order_mark_opens(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes())
    assert load_flow(saved).title == "Ages"


def test_a_moved_flow_still_finds_the_palettes_saved_items(tmp_path):
    item = saved_items_folder() / "rows.parquet"
    save_flow(binning_flow(item, tmp_path / "out.csv"), path := tmp_path / "a.flow.json")
    (tmp_path / "deeper").mkdir()
    moved = path.rename(tmp_path / "deeper" / path.name)
    assert load_flow(moved).find("data").values["path"] == str(item)


def test_weights_of_evidence_of_format_1_are_still_plain_numbers():
    transform = load_transform(RELEASED / "v1-bins-woe.transform.json")
    assert transform.apply(pd.DataFrame({"age": [17]})).iloc[:, -1].dtype == float


@pytest.mark.parametrize("names", ["a, b", "a, a"])
def test_names_that_a_flow_of_format_1_did_not_write_are_still_not_written(saved, names):
    def as_format_1(document):
        document["version"], document["nodes"][1]["parameters"] = 1, {"n_bins": 2, "names": names}

    flow = load_flow(rewritten(saved, as_format_1))
    flow.runner.run()
    assert set(read_table(saved.with_name("out.csv"))["age_quantized"]) == {1, 2}
