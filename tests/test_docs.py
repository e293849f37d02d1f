"""The commands and the code that the docs show really run."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest

from support import PROJECT, command

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name", ["command-and-python.md", "exports.md", "scorecards.md", "summaries.md"]
)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, scope = PROJECT / "docs" / name, {}
    assert command("examples", ".") == 0
    for line in "".join(blocks(page, "sh")).splitlines():
        assert command(*shlex.split(line)[1:]) == 0, line
    for code in blocks(page, "python"):
        exec(code, scope)


TRY_THE_NEW_FILES = """
import runpy, sys
from binstudio.cli import main
from binstudio.gui.palette.items import search
assert search("drop bl")[0].title == "Drop Blanks"
assert "### Halves" in runpy.run_path(sys.argv[1])["page"]()
main(["bin", "people.csv", "-o", "out.csv", "--mode", "halves", "--columns", "age"])
"""


def test_a_new_mode_and_a_new_node_are_one_file_each(people, tmp_path):
    package = tmp_path / "binstudio"
    for layer in ("core", "nodes", "gui", "cli"):
        shutil.copytree(PROJECT / layer, package / layer)
    (package / "__init__.py").touch()
    mode, node = blocks(PROJECT / "docs" / "architecture.md", "python")
    (package / "core" / "binning" / "modes" / "halves.py").write_text(mode)
    (package / "nodes" / "library" / "drop_blanks.py").write_text(node)
    script = PROJECT / "scripts" / "make_reference.py"
    subprocess.run([sys.executable, "-c", TRY_THE_NEW_FILES, script], cwd=tmp_path, check=True)
    assert [line[-1] for line in (tmp_path / "out.csv").read_text().split()[50:52]] == ["1", "2"]


def test_the_reference_page_is_current():
    script = runpy.run_path(str(PROJECT / "scripts" / "make_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
