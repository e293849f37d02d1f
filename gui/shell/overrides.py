"""Keeping exceptions out of Qt.

PySide hands an exception in a slot to `sys.excepthook`. One in an override, such as `headerData`
or `paintEvent`, it leaves pending while Qt carries on, and that can end the process.
"""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from qtpy.QtCore import QObject


@cache
def guard_overrides() -> None:
    """In all our subclasses of Qt's classes, and in any QObject's that is imported later."""
    pending = list(QObject.__bases__)
    while pending:
        _guard_class(kind := pending.pop())
        pending += type.__subclasses__(kind)
    QObject.__init_subclass__ = classmethod(_guard_class)  # type: ignore[method-assign, assignment]


def _guard_class(kind: type) -> None:
    if not kind.__module__.startswith("binstudio."):
        return
    qt_bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide")]
    for name, method in list(vars(kind).items()):
        is_plain = inspect.isfunction(method) and not hasattr(method, "__wrapped__")
        if is_plain and name[0] != "_" and any(hasattr(base, name) for base in qt_bases):
            setattr(kind, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            traceback.clear_frames(error.__traceback__)  # They may hold a painter still at work.
        # Qt still needs an answer of the right type: 0, False, an empty rectangle.
        answer = method.__annotations__.get("return")
        return answer() if isinstance(answer, type) and answer is not Any else None

    return guarded
