"""Things the user should know about a result that is nonetheless right."""

import heapq
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from .errors import Remedy
from .words import counted, folded, joined, quoted

_MOST_NAMED = 5


class Tally(NamedTuple):
    size: int = 0
    noun: str = ""
    before: str = ""
    after: str = ""
    names: tuple[str, ...] = ()


class Notice(UserWarning):
    """Data for the window and the command, and a warning for Python callers."""

    def __init__(
        self, message: str, field: str | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.remedy = remedy
        self.tally = Tally()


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


def notify_count(
    count: int, noun: str, before: str = "", after: str = "", names: Iterable[str] = ()
) -> None:
    """A notice about so many things, which may end with a few of their names. Those from the parts
    of one long job add up to the one that the whole would give."""
    with _adding:
        collected = _collected.get() or []
        for place, earlier in enumerate(collected):
            if earlier.tally[1:4] == (noun, before, after):
                count += collected.pop(place).tally.size
                names = [*names, *earlier.tally.names]
                break
        spellings = {folded(name): name for name in names}
        first = [spellings[key] for key in heapq.nsmallest(_MOST_NAMED + 1, spellings)]
        shown = [*map(quoted, first[:_MOST_NAMED]), *["others"] * (len(first) > _MOST_NAMED)]
        notify(f"{before}{counted(count, noun)}{after}" + f": {joined(shown)}." * bool(shown))
        if kept := _collected.get():
            kept[-1].tally = Tally(count, noun, before, after, tuple(first))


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
        if notice.tally.size:
            notify_count(*notice.tally)
        else:
            notify(notice.message, notice.field, notice.remedy)
