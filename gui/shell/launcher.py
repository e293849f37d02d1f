"""A desktop launcher that starts the window with no console."""

import os
import platform
import plistlib
import re
import shlex
import sys
from importlib import metadata
from pathlib import Path

import platformdirs

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.files import make_folder, write_bytes

_ICON = Path(__file__).parent.parent / "art" / "icon.svg"


def add_launcher() -> Path:
    # The installer's own list, for --user and --prefix each put programs somewhere else.
    installed = (
        file for each in metadata.distributions(name="binstudio") for file in each.files or ()
    )
    program = next(
        (os.path.normpath(f.locate()) for f in installed if f.stem == "binstudio-app"), None
    )
    if program is None:
        raise StudioError(Code.FAILED, "The binstudio-app program is missing. Install again.")
    return {"win32": _shortcut, "darwin": _bundle}.get(sys.platform, _desktop_entry)(program)


def _shortcut(program: str) -> Path:
    from qtpy.QtCore import QFile

    link = platformdirs.user_desktop_path() / "Bin Studio.lnk"
    link.unlink(missing_ok=True)
    if not QFile.link(program, str(link)):
        raise StudioError(Code.FAILED, f"The shortcut {link} could not be made.")
    return link


def _bundle(program: str) -> Path:
    bundle = Path.home() / "Applications" / "Bin Studio.app"
    about = {
        "CFBundleName": "Bin Studio",
        "CFBundleExecutable": "start",
        "CFBundlePackageType": "APPL",
        # Or macOS would start a bundle that is only a script as an Intel program.
        "LSArchitecturePriority": [platform.machine()],
    }
    _write(bundle / "Contents" / "Info.plist", plistlib.dumps(about))
    script = _write(
        bundle / "Contents" / "MacOS" / "start",
        f"#!/bin/sh\nexec {shlex.quote(program)}\n".encode(),
    )
    script.chmod(0o755)
    return bundle


def _desktop_entry(program: str) -> Path:
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", program).replace("\\", "\\\\").replace("%", "%%")
    entry = (
        f'[Desktop Entry]\nType=Application\nName=Bin Studio\nExec="{escaped}" %f\nIcon={_ICON}\n'
        "Terminal=false\nCategories=Office;\n"
    )
    return _write(
        platformdirs.user_data_path() / "applications" / "binstudio.desktop", entry.encode()
    )


def _write(path: Path, content: bytes) -> Path:
    make_folder(path.parent)
    write_bytes(path, content)
    return path
