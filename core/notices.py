"""Things the user should know about a result that is nonetheless right."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import Remedy


class Notice(UserWarning):
    """Data for the window and the command, and a warning for Python callers."""

    def __init__(
        self, message: str, field: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.remedy = remedy


_collected: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


def notify(message: str, field: str | None = None, remedy: Remedy | None = None) -> None:
    notice = Notice(message, field, remedy)
    collected = _collected.get()
    if collected is None:
        warnings.warn(notice, stacklevel=2)
    else:
        collected.append(notice)


@contextmanager
def collect_notices() -> Iterator[list[Notice]]:
    """Gather this thread's notices in a list, in place of warning about them."""
    notices: list[Notice] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)
