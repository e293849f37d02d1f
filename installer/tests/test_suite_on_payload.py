"""The proof that pruning is safe: the project's own tests pass on the files that are carried."""

import shutil
import tomllib

import pytest

from ..fetch import windows_wheels
from ..places import PACKAGES, PROJECT, RUNTIME, remove

pytestmark = pytest.mark.timeout(3600)

# Only the tests themselves use these.
FROM_CONDA = {
    "DLLs/_sqlite3.pyd": "DLLs",
    "DLLs/_ssl.pyd": "DLLs",
    "Library/bin/sqlite3.dll": "",
    "Library/bin/lib[cs][rs][yl]*.dll": "",
}
FROM_WHEELS = ["PySide6/Q*Test.[dp][ly][ld]", "PySide6/plugins/platforms/qoffscreen.dll"]


def test_the_suite_passes_on_what_is_carried(wine, payload, tmp_path):
    conda, wheels, copy = payload.with_name("conda"), payload.with_name("wheels"), wine.drive / "a"
    shutil.copytree(payload, copy)
    for pattern, folder in FROM_CONDA.items():
        for file in conda.glob(pattern):
            shutil.copy(file, copy / RUNTIME / folder)
    for file in (file for pattern in FROM_WHEELS for file in wheels.glob(pattern)):
        shutil.copy(file, copy / PACKAGES / file.relative_to(wheels))

    tools = wine.drive / "tools"
    groups = tomllib.loads((PROJECT / "pyproject.toml").read_text())["dependency-groups"]
    windows_wheels(tools, *groups["dev"])
    for library in wheels.iterdir():
        remove(tools / library.name)
    (tools / "sitecustomize.py").write_text("import _winapi; del _winapi.CopyFile2  # Not in Wine.")
    remove(next((copy / RUNTIME).glob("*._pth")))

    report = wine.output_of(
        *(copy / RUNTIME / "python.exe", "-m", "pytest", "-q", "-p", "no:cacheprovider"),
        "--basetemp=C:/test files",  # QTest cannot type the accents in the usual folder.
        cwd=PROJECT,
        BINSTUDIO_EXAMPLES="3",
        PYTHONPATH=wine.name_of(tools),
        # Wine hides variables that start with QT_, and takes them by this name.
        WINEQT_QPA_FONTDIR=r"Z:\usr\share\fonts\truetype\dejavu",
    )
    print(report)
