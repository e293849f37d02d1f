"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float | None], None]


class Cancelled(BaseException):
    """Raised by a watcher. Not an Exception, so that no error handler swallows it."""


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(share_done: float | None = None) -> None:
    """A place where the work may safely stop."""
    if watcher := _watcher.get():
        watcher(share_done)


def tracked(items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        checkpoint(done / len(items))
        yield item


@contextmanager
def reporting_as(start: float, stop: float) -> Iterator[None]:
    """The work inside counts as this stretch of the whole."""
    outer = _watcher.get() or (lambda share: None)
    with watched_by(lambda share: outer(None if share is None else start + share * (stop - start))):
        yield
