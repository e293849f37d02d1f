"""Things the user should know about a result that is nonetheless right."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import Remedy
from .words import counted


class Notice(UserWarning):
    """Data for the window and the command, and a warning for Python callers."""

    def __init__(
        self, message: str, field: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.remedy = remedy
        self.tally = 0, "", "", ""


_collected: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)
_adding = threading.RLock()


def notify(message: str, field: str | None = None, remedy: Remedy | None = None) -> None:
    notice = Notice(message, field, remedy)
    collected = _collected.get()
    if collected is None:
        warnings.warn(notice, stacklevel=2)
    else:
        with _adding:
            collected.append(notice)


def notify_count(count: int, noun: str, before: str = "", after: str = "") -> None:
    """A notice about so many things. Those from the parts of one long job add up to one."""
    with _adding:
        collected = _collected.get() or []
        for place, earlier in enumerate(collected):
            if earlier.tally[1:] == (noun, before, after):
                count += collected.pop(place).tally[0]
                break
        notify(f"{before}{counted(count, noun)}{after}")
        if kept := _collected.get():
            kept[-1].tally = count, noun, before, after


@contextmanager
def collect_notices() -> Iterator[list[Notice]]:
    """Gather this job's notices in a list, each once, in place of warning about them."""
    notices: list[Notice] = []
    token = _collected.set(notices)
    try:
        yield notices
    finally:
        _collected.reset(token)
        notices[:] = {each.message: each for each in notices}.values()


def pass_on(notices: list[Notice]) -> None:
    """Notices that were collected elsewhere, such as in another process."""
    for notice in notices:
        if notice.tally[0]:
            notify_count(*notice.tally)
        else:
            notify(notice.message, notice.field, notice.remedy)
