"""What the steps of the build share: where things are, and how a tool is run."""

import shutil
import subprocess
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parent
VERSION: str = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
PYTHON = "3.13"
PYTHON_DLL = f"python{PYTHON.replace('.', '')}.dll"

# Within the payload, which is the folder that is installed.
RUNTIME = Path("python")
PACKAGES = RUNTIME / "Lib" / "site-packages"


def run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
