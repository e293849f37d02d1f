"""What is remembered for this user, outside any flow."""

import hashlib
from pathlib import Path

from qtpy.QtCore import QSettings

from binstudio.core.base.files import folded_path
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


def has_consent(flow: Path | None, target: Path) -> bool:
    return flow is not None and store().contains(_consent_key(flow, target))


def give_consent(flow: Path, target: Path) -> None:
    """For this flow only: a stranger's flow that names the same file must ask again."""
    store().setValue(_consent_key(flow, target), True)


def _consent_key(flow: Path, target: Path) -> str:
    pair = repr((folded_path(flow), folded_path(target)))
    return f"may_replace/{hashlib.sha256(pair.encode()).hexdigest()}"
