"""Every file in this folder is one binning mode, and is found without being listed."""

from ...base.subclasses import kinds_in
from ..mode import Mode

MODES: dict[str, type[Mode]] = dict(
    sorted(kinds_in(__name__, Mode, "key").items(), key=lambda item: item[1].menu_order)
)
