import json
import os
import subprocess
import sys
from pathlib import Path

from support import command


def test_a_project_with_our_nodes_saves_and_reopens_in_stock_ryven(people, tmp_path, capsys):
    assert command("ryven-path") == 0
    project, folder = tmp_path / "project.json", capsys.readouterr().out.strip()
    script = [sys.executable, Path(__file__).with_name("in_ryven.py"), folder, people, project]
    for _ in ("build and save", "reopen"):
        output = subprocess.check_output(
            script, text=True, env=os.environ | {"HOME": str(tmp_path)}
        )
        assert json.loads(output.splitlines()[-1]) == {
            "fields": ["mode", "edges"],
            "counts": [18, 47, 35],
            "young": [18, 2, 0],
        }
    assert project.stat().st_size < 20_000
