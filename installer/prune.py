"""Which files are carried. A test runs the whole suite on what these rules keep.

No rule here names a DLL that another file imports: `dlls.drop_unreached` works those out.
"""

import shutil
from pathlib import Path

from .places import PACKAGES, RUNTIME, remove

_UNUSED_PYTHON = """
    DLLs/_ctypes_test.pyd DLLs/_test* DLLs/xxlimited* DLLs/winsound.pyd DLLs/*.ico
    DLLs/_ssl.pyd DLLs/_hashlib.pyd DLLs/_sqlite3.pyd DLLs/_tkinter.pyd DLLs/_wmi.pyd
    Lib/site-packages Lib/ensurepip Lib/venv Lib/test Lib/pydoc_data
    Lib/tkinter Lib/idlelib Lib/turtle*
    api-ms-win-*.dll ucrtbase.dll **/__pycache__
"""
_UNUSED_IN_WHEELS = """
    bin .lock **/tests **/include **/*.pyi **/*.pxd **/*.pxi **/*.pyx **/*.lib **/*.a
    _polars_runtime_32 polars_runtime_32-* numpy/random/_examples
    pyarrow/src pyarrow/includes pyarrow/_*flight* pyarrow/_substrait* pyarrow/_*orc.*
    pyarrow/_hdfs* pyarrow/_s3fs* pyarrow/_gcsfs* pyarrow/_azurefs* pyarrow/_*encryption*
    pyarrow/_*tests* shiboken6/lib shiboken6/msvcp* shiboken6/vc* shiboken6/concrt*
"""
# Most of each of these folders is unused, so the rule says what to keep. Some of Qt is GPL-only.
_ONLY = {
    "PySide6": """
        *.py support/*.py Qt6*.dll pyside6.abi3.dll QtCore.pyd QtGui.pyd QtWidgets.pyd
        plugins/platforms/qwindows.dll plugins/iconengines/qsvgicon.dll
        plugins/imageformats/qsvg.dll
    """,
    "qtawesome/fonts": "materialdesignicons6-*",
    "*.dist-info": "METADATA",
}


def copy_what_is_used(conda: Path, wheels: Path, payload: Path) -> None:
    runtime, packages = payload / RUNTIME, payload / PACKAGES
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, runtime / name)
    for file in [*conda.glob("Library/bin/*.dll"), *conda.glob("*.dll"), conda / "python.exe"]:
        shutil.copy(file, runtime)
    _drop(runtime, _UNUSED_PYTHON)
    shutil.copytree(wheels, packages)
    _drop(packages, _UNUSED_IN_WHEELS)
    for pattern, kept in _ONLY.items():
        for folder in packages.glob(pattern):
            for file in set(folder.rglob("*")) - _matching(folder, kept):
                if file.is_file():
                    file.unlink()
    for folder in sorted(runtime.rglob("*/"), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()


def _drop(folder: Path, patterns: str) -> None:
    for path in _matching(folder, patterns):
        remove(path)


def _matching(folder: Path, patterns: str) -> set[Path]:
    return {path for pattern in patterns.split() for path in folder.glob(pattern)}
