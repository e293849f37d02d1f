import subprocess
import sys

import pytest

from binstudio.core import group_data_into_bins, load_transform, read_table
from binstudio.gui.shell import system_check
from binstudio.nodes.examples import EXAMPLES, example_flows
from binstudio.nodes.flow_file import save_flow
from support import add, binning_flow, cells, command, error_of


@pytest.fixture(autouse=True)
def in_the_folder(people, monkeypatch):
    monkeypatch.chdir(people.parent)


def test_bin_then_apply(tmp_path, capsys):
    flags = ["--mode", "custom_edges", "--edges", "-5, 18", "--columns", "age", "--closed", "left"]
    assert command("bin", "people.csv", "-o", "a.xlsx", *flags, "--save-transform", "t.json") == 0
    (tmp_path / "new.csv").write_text("x;AGE\n1;17,5\n2;18\n")
    assert command("apply", "t.json", "new.csv", "-o", "b.csv") == 0
    assert (tmp_path / "b.csv").read_text() == "x;AGE;age_quantized\n1;17,5;2\n2;18;3\n"
    assert cells(read_table("a.xlsx")["age_quantized"]) == [2] * 18 + [3] * 82
    assert 'Notice: Column "AGE" was used' in capsys.readouterr().err


def test_reading_and_writing_flags(tmp_path):
    (tmp_path / "in.txt").write_text("id|v\n1|1,250\n2|x\n")
    flags = ["--decimal", "point", "--column-types", "v=number", "--column-types", "id=text"]
    assert command("bin", "in.txt", "-o", "o.csv", *flags, "--out-separator", "semicolon") == 0
    assert (tmp_path / "o.csv").read_text() == "id;v;v_quantized\n1;1,250;1\n2;x;\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bin gone.csv -o o.csv", "was not found"),
        ("bin people.csv -o people.csv --overwrite", "also read"),
        ("bin people.csv -o taken.csv", "--overwrite"),
        ("bin people.csv -o o.csv --save-transform o.csv", "written twice"),
        ("bin people.csv -o o.csv --save-transform no/t.json", "folder does not exist"),
        ("bin people.csv -o o.csv --n-bins 0", "Error 0005"),
        ("bin people.csv -o o.csv --edges 1,2", "custom_edges"),
        ("bin people.csv -o o.csv --columns \x1b[31m", "\\x1b[31m"),
        ("bin people.csv", "--output"),
        ("export t.json", "Choose from: sql, excel. See"),
        ("apply people.csv people.csv -o o.csv", "damaged"),
        ("run people.csv", "damaged"),
        ("bins", "No such command"),
    ],
)
def test_a_failure_is_one_plain_line_and_writes_nothing(arguments, message, tmp_path, capsys):
    (tmp_path / "taken.csv").write_text("mine")
    assert command(*arguments.split()) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and len(list(tmp_path.iterdir())) == 2


def test_run_with_changes(people, tmp_path, capsys):
    flow = binning_flow(people, tmp_path / "out.csv")
    flow.find("data").name = "people.csv"
    save_flow(flow, "a.flow.json")
    assert command("run", "a.flow.json") == 0
    assert command("run", "a.flow.json") == 1 and "--overwrite" in capsys.readouterr().err
    changes = [
        "bins.mode=custom_edges",
        "bins.edges=9",
        'bins.columns=["age"]',
        "people.csv.header_row=1",
    ]
    assert command("run", "a.flow.json", "--overwrite", *(f"--set={each}" for each in changes)) == 0
    assert cells(read_table("out.csv").iloc[:, -1]) == [1] * 10 + [2] * 90
    for bad in ("nobody.seed=1", "bins.nope=1", "bins.edges=1", "bins", "bins.n_bins=x"):
        assert command("run", "a.flow.json", "--overwrite", "--set", bad) == 1


def test_a_list_of_records_is_set_as_json(people, tmp_path):
    flow = binning_flow(people, tmp_path / "out.csv")
    flow.wire(add(flow, "filter_rows", flow.find("bins"), name="filter"), flow.find("export"))
    save_flow(flow, "a.flow.json")
    change = 'filter.conditions=[{"column": "age", "test": "less", "value": 3}]'
    assert command("run", "a.flow.json", "--set", change) == 0
    assert cells(read_table("out.csv")["age"]) == [0, 1, 2]


@pytest.mark.parametrize(
    ("flags", "ends"),
    [
        (["--names", '[null, "old"]'], ["49 or less", "old"]),
        (["--names", "[10, 20]"], [10, 20]),
        (["--names", "[0, 50); [50, 100)"], ["[0, 50)", "[50, 100)"]),
        (["--mode", "categories", "--edited-groups", "[[99], [null]]"], [2, 1]),
    ],
)
def test_a_flag_takes_a_list_as_json_and_other_brackets_as_text(flags, ends):
    job = "bin", "people.csv", "-o", "o.csv", "--columns", '["age"]', "--n-bins", 2
    assert command(*job, *flags) == 0
    assert cells(read_table("o.csv")["age_quantized"].iloc[[0, -1]]) == ends


def test_a_flag_that_needs_another_is_not_dropped_in_silence(capsys):
    assert command("bin", "people.csv", "-o", "o.csv", "--save-transform", "t.json") == 0
    assert command("report", "t.json", "people.csv", "-o", "r.csv", "--event", "no") == 0
    assert '"event" was ignored: it counts only if "target"' in capsys.readouterr().err


@pytest.mark.parametrize("flow", [path.name for path in example_flows()])
def test_an_example_runs_from_a_copy_and_never_in_place(flow, tmp_path, capsys):
    assert command("examples", "copy") == 0
    before = set((tmp_path / "copy").iterdir())
    assert command("run", f"copy/{flow}") == 0
    assert set((tmp_path / "copy").iterdir()) > before
    assert command("run", EXAMPLES / flow) == 1 and "Work on a copy" in capsys.readouterr().err


def test_only_the_window_imports_qt(people, tmp_path):
    save_flow(binning_flow(people, tmp_path / "out.csv"), "a.flow.json")
    script = (
        "import sys; from binstudio.cli import main; main(['run', 'a.flow.json']);"
        "main(['bin', 'people.csv', '-o', 'b.csv']); print({'qtpy', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_missing_system_library_names_its_package(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(system_check, "_loads", lambda name: name != "libEGL.so.1")
    assert "apt install libegl1`" in error_of(system_check.check_system, False).message


@pytest.mark.skipif(
    sys.platform != "linux", reason="the other systems' launchers go in the real home"
)
def test_the_launcher_starts_the_program_that_has_no_console(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert command("launcher") == 0
    assert 'binstudio-app" %f' in (tmp_path / "applications" / "binstudio.desktop").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="as above")
def test_the_launcher_finds_the_program_after_an_install_for_one_user(tmp_path, monkeypatch):
    (about := tmp_path / "lib" / "binstudio-9.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: binstudio\nVersion: 9\n")
    (about / "RECORD").write_text("../binstudio-app,,\n")
    (tmp_path / "binstudio-app").touch()
    monkeypatch.syspath_prepend(about.parent)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert command("launcher") == 0
    entry = (tmp_path / "applications" / "binstudio.desktop").read_text()
    assert f'"{tmp_path}/binstudio-app"' in entry


def test_the_weight_groups_and_end_date_are_read_though_they_are_not_binned(tmp_path):
    rows = [f"2026-01-{n + 1:02},2026-02-{n % 3 + 1:02},{n}.5,{n % 2}.0\n" for n in range(12)]
    (tmp_path / "in.csv").write_text("due,paid,w,g\n" + "".join(rows))
    options = {"columns": "due", "as_of": "paid", "weight": "w", "within": "g", "n_bins": 2}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert command("bin", "in.csv", "-o", "o.csv", "--save-transform", "t.json", *flags) == 0
    expected = group_data_into_bins(read_table("in.csv"), **options)[1]
    assert load_transform("t.json").edges == expected.edges


@pytest.mark.parametrize(("output", "message"), [("in/out", "outside"), ("out", "--overwrite")])
def test_a_folder_is_written_neither_into_itself_nor_over_files(output, message, tmp_path, capsys):
    for folder in ("in", "out"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.csv").write_text("x\n1\n")
    assert command("bin", "in", "-o", output) == 1 and message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.rglob("a.csv")] == ["x\n1\n"] * 2
