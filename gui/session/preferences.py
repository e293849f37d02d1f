"""What is remembered for this user, outside any flow."""

import hashlib
from pathlib import Path
from typing import cast

from qtpy.QtCore import QSettings

from binstudio.core.base.files import Stamp, folded_path
from binstudio.core.base.folders import documents_folder, settings_folder

_MOST_RECENT = 8


def store() -> QSettings:
    return QSettings(str(settings_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def last_folder() -> Path:
    return Path(str(store().value("last_folder", documents_folder())))


def set_last_folder(folder: Path) -> None:
    store().setValue("last_folder", str(folder))


def theme() -> str:
    return str(store().value("theme", "system"))


def recent_flows() -> list[Path]:
    return [Path(line) for line in str(store().value("recent", "")).split("\n") if line]


def add_recent_flow(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_flows()]))[:_MOST_RECENT]
    store().setValue("recent", "\n".join(map(str, paths)))


def last_written(flow: Path, target: Path) -> Stamp:
    """How this flow left the file. A stranger's flow that names the same file must ask."""
    noted = str(store().value(_written_key(flow, target), "")).split()
    return cast(Stamp, tuple(map(int, noted)) or None)


def note_written(flow: Path, target: Path, stamp: Stamp) -> None:
    store().setValue(_written_key(flow, target), " ".join(map(str, stamp or ())))


def _written_key(flow: Path, target: Path) -> str:
    pair = repr((folded_path(flow), folded_path(target)))
    return f"written/{hashlib.sha256(pair.encode()).hexdigest()}"
