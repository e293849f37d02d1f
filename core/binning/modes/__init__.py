"""Every file in this folder is one binning mode, and is found without being listed."""

import importlib
import pkgutil

from ..mode import Mode

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

MODES: dict[str, type[Mode]] = {
    mode.key: mode for mode in sorted(Mode.__subclasses__(), key=lambda mode: mode.menu_order)
}
