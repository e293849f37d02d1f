"""Files that change while they are in use, and files behind links."""

import os

import pandas as pd
import pytest

from binstudio.core import read_table, write_table
from binstudio.core.base.files import reading, write_bytes
from binstudio.core.base.progress import Cancelled, watched_by
from binstudio.nodes.flow_file import load_flow, save_flow
from support import binning_flow, command, error_of


def rewriting(path, content, at_checkpoint):
    """Another program saves over the file, that far into the work."""
    passed = []

    def watch(share):
        passed.append(share)
        if len(passed) == at_checkpoint:
            path.write_bytes(content)
            os.utime(path, (1, 1))

    return watched_by(watch), passed


def test_a_file_that_changes_while_it_is_open_is_refused(people):
    def read():
        with reading(people) as file:
            file.read(10)
            people.write_text("age\n1\n")

    assert "changed while it was being read" in error_of(read).message


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_a_table_is_refused_whenever_in_the_reading_it_changes(tmp_path, suffix):
    path, other = tmp_path / f"in{suffix}", tmp_path / f"other{suffix}"
    write_table(pd.DataFrame({"x": range(50)}), path)
    write_table(pd.DataFrame({"x": range(50, 0, -1)}), other)
    old, (counting, passed) = path.read_bytes(), rewriting(path, b"", None)
    with counting:
        read_table(path)
    assert passed
    for moment in range(1, len(passed) + 1):
        for new in (other.read_bytes(), other.read_bytes()[:20]):
            path.write_bytes(old)
            with rewriting(path, new, moment)[0]:
                assert "changed while" in error_of(read_table, path).message


@pytest.mark.parametrize("job", ["bin", "run"])
def test_the_command_writes_nothing_from_such_a_file(people, job, capsys):
    out, flow = people.with_name("out.csv"), people.with_name("job.flow.json")
    save_flow(binning_flow(people, out), flow)
    arguments = [flow] if job == "run" else [people, "-o", out]
    with rewriting(people, people.read_bytes().replace(b"9", b"8"), 2)[0]:
        assert command(job, *arguments) == 1
    assert "changed while" in capsys.readouterr().err and not out.exists()


def test_consent_to_replace_a_file_does_not_cover_changes_made_during_the_run(people):
    (out := people.with_name("out.csv")).write_text("old")
    runner = binning_flow(people, out).runner
    steps = runner.plan()
    agreed = runner.files_to_replace(steps)
    out.write_text("newer work")
    runner.execute(steps, agreed)
    assert agreed == [out] and out.read_text() == "newer work"


@pytest.fixture
def linked(tmp_path):
    """A link, from elsewhere, to a folder of flows."""
    if os.name == "nt":
        pytest.skip("Windows lets few users make links")
    for folder in ("flows", "elsewhere"):
        (tmp_path / folder).mkdir()
    (link := tmp_path / "elsewhere" / "link").symlink_to(tmp_path / "flows")
    return link


def test_a_flow_reads_the_same_files_through_a_link(people, linked):
    real = people.parent / "flows" / "job.flow.json"
    save_flow(binning_flow(people, linked / "out.csv"), linked / real.name)
    text = real.read_text()
    assert '"../people.csv"' in text and '"out.csv"' in text
    for way in (real, linked / real.name):
        flow = load_flow(way)
        assert flow.find("data").values["path"] == str(people)
        save_flow(flow, way)
        assert real.read_text() == text


def test_two_outputs_may_not_be_one_file_by_way_of_a_link(people, linked, capsys):
    out = people.parent / "flows" / "out.csv"
    (dangling := people.with_name("bins.json")).symlink_to(out)
    for other in (dangling, linked / "out.csv"):
        assert command("bin", people, "-o", out, "--save-transform", other) == 1
        assert "written twice" in capsys.readouterr().err and not out.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_is_still_private_once_it_is_replaced(people):
    people.chmod(0o600)
    write_bytes(people, b"new")
    assert people.stat().st_mode & 0o777 == 0o600


def test_a_write_that_is_cancelled_at_its_very_end_leaves_the_old_file(people):
    def cancel(share):
        raise Cancelled

    with watched_by(cancel), pytest.raises(Cancelled):
        write_bytes(people, b"new")
    assert people.read_text().startswith("name") and list(people.parent.iterdir()) == [people]
