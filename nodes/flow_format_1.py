"""Flows saved in format 1, restated in format 2."""

from typing import Any

import msgspec

from binstudio.core.base.errors import StudioError
from binstudio.core.binning import column_settings
from binstudio.core.binning.setting_readers import read_names
from binstudio.core.settings.parameters import is_blank


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    for node in msgspec.convert(document.get("nodes"), list[Any]):
        is_binning = isinstance(node, dict) and node.get("type") == "group_data_into_bins"
        if is_binning and isinstance(values := node.get("parameters"), dict):
            # Names used to be read only while they were written, so those left over may be faulty.
            if values.get("bin_values") != "name" and not _are_readable(values.get("names")):
                values["names"] = None
            values.setdefault("bin_values", "number")
            values |= column_settings.changed(values, {})
    return document


def _are_readable(names: object) -> bool:
    try:
        return is_blank(names) or bool(read_names(names))
    except StudioError:
        return False
