"""Finding the kinds of a thing, such as modes and nodes, without listing them."""

import importlib
import pkgutil
from typing import Any, TypeVar

T = TypeVar("T", bound=type)


def kinds_in(package: str, base: T, key: str) -> dict[str, T]:
    """Every class in the package's files that descends from `base` and sets its own `key`."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")
    found: dict[str, T] = {}
    pending: list[Any] = [base]
    for kind in pending:
        pending += kind.__subclasses__()
        if key in vars(kind) and kind.__module__.startswith(package):
            found[getattr(kind, key)] = kind
    return found
