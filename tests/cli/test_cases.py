"""Small jobs for the command, each with its right output."""

import csv
import shlex

import pytest

from support import cases, command


def written_columns(path, encoding):
    lines = path.read_bytes().decode(encoding).removeprefix("\ufeff").splitlines(keepends=True)
    header, *rows = csv.reader(lines, delimiter=max(",;\t", key=lines[0].count))
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


@pytest.mark.parametrize("case", cases("commands.json"))
def test_a_job_gives_its_right_output(case, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    encoding = case.get("encoding", "utf-8")
    for name, text in case["files"].items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    statuses = [command(*shlex.split(line)) for line in case["run"]]
    said = capsys.readouterr().err
    assert case.get("says", "") in said
    if "or_says" in case and case["or_says"] in said:
        return
    assert any(statuses) == case.get("refused", False), said
    if any(statuses):
        return
    written = written_columns(tmp_path / "out.csv", encoding)
    assert {name: written.get(name) for name in case.get("cells", ())} == case.get("cells", {})
    assert case.get("lacks") not in written
    if case.get("unchanged"):
        before, after = ((tmp_path / n).read_bytes().splitlines() for n in ("in.csv", "out.csv"))
        assert [new[: len(old)] for old, new in zip(before, after, strict=True)] == before
