"""Every file in this folder is one kind of node, and is found without being listed."""

import importlib
import pkgutil

from ..node import StudioNode

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

NODE_TYPES: dict[str, type[StudioNode]] = {
    node.identifier: node
    for node in StudioNode.__subclasses__()
    if node.__module__.startswith(__name__)
}
