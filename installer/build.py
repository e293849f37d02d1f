"""The steps of the build, in order."""

import shutil
from pathlib import Path

from . import dlls, fetch, launchers, licences, prune
from .pack import pack
from .places import HERE, PYTHON_DLL, RUNTIME, VERSION, remove, run

_TOOLS = {
    "makensis": "Debian's nsis",
    "x86_64-w64-mingw32-gcc": "Debian's gcc-mingw-w64-x86-64-win32",
    "micromamba": "micromamba",
    "uv": "uv",
}


def build(work: Path, output: Path, compress: bool = True) -> Path:
    """Leaves in `work` the `payload` that is installed, and the `conda` and `wheels` behind it."""
    if missing := [source for tool, source in _TOOLS.items() if not shutil.which(tool)]:
        raise SystemExit(f"Install these first: {', '.join(missing)}.")
    remove(work)
    conda, wheels, payload = work / "conda", work / "wheels", work / "payload"
    fetch.conda_python(conda, "win-64")
    fetch.app_and_libraries(wheels, work)
    prune.copy_what_is_used(conda, wheels, payload)
    dlls.drop_unreached(payload)
    licences.gather(conda, wheels, payload)
    launchers.draw_pictures(work)
    launchers.add_to(payload, work)
    dlls.check_imports(payload)
    shutil.copy(HERE / "user_path.py", payload / RUNTIME)
    # With this file, Python heeds no variable, registry key or other Python's packages.
    (payload / RUNTIME / PYTHON_DLL).with_suffix("._pth").write_text(
        "Lib\nDLLs\nLib\\site-packages\n"
    )
    _compile(payload, work / "host")
    return pack(payload, work, output, VERSION, compress)


def _compile(payload: Path, host: Path) -> None:
    """Bytecode is the same on every system. Unchecked, it stays valid whatever the files' dates."""
    fetch.conda_python(host, "linux-64")
    options = "-q", "-f", "-j0", "--invalidation-mode=unchecked-hash"
    run(host / "bin" / "python", "-m", "compileall", *options, RUNTIME / "Lib", cwd=payload)
