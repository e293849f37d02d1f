"""Where this user's own Bin Studio files live. BINSTUDIO_HOME moves all of them."""

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    """Preferences, saved datasets and transforms, the log and unsaved work."""
    home = os.environ.get("BINSTUDIO_HOME")
    return Path(home) if home else platformdirs.user_data_path("Bin Studio", appauthor=False)


def documents_folder() -> Path:
    return Path(os.environ.get("BINSTUDIO_HOME") or platformdirs.user_documents_path())


def saved_items_folder() -> Path:
    return settings_folder() / "saved"
