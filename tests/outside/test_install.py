"""A wheel and a git URL, each installed away from the checkout."""

import os
import subprocess
import sys

import pytest

from support import PROJECT

OPEN_AND_RUN = """
from qtpy.QtCore import QTimer
from binstudio.gui.shell.app import start
app, window = start(example=True)
window.runs.ended.connect(lambda: (print(window.title_bar.status.text()), window.close()))
QTimer.singleShot(100, window.flows.run)
app.exec()
"""


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_main_job_runs_from_an_install(route, tmp_path):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run("git", "clone", "-q", PROJECT, "clone")
    source = f"binstudio @ git+{(tmp_path / 'clone').as_uri()}"
    if route == "wheel":
        run("uv", "build", "-q", "--wheel", "clone", "-o", "dist")
        (source,) = (tmp_path / "dist").glob("*.whl")
    run("uv", "venv", "-q", "--python", os.environ.get("BINSTUDIO_PYTHON", sys.executable), "env")
    run("uv", "pip", "install", "-q", "--python", "env", source)
    programs = tmp_path / "env" / "bin"
    flows = run(programs / "binstudio", "examples", "examples").splitlines()
    run(programs / "binstudio", "run", flows[0])
    assert (tmp_path / "examples" / "test-binned.csv").read_text().count("\n") == 361
    assert run(programs / "python", "-c", OPEN_AND_RUN).startswith("Finished running")
    assert (
        sum(
            file.stat().st_size
            for file in (tmp_path / "env").rglob("*")
            if file.is_file() and not file.is_symlink()
        )
        < 850e6
    )
