"""Converting only the columns that a flow uses, in a run whose datasets nobody will look at."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from binstudio.core.base.errors import StudioError

from .node import Carries, StudioNode

needed_columns: ContextVar[set[str] | None] = ContextVar("needed columns", default=None)
"""For a node that reads a file. None means all."""


@contextmanager
def converting_only_for(nodes: Iterable[StudioNode]) -> Iterator[None]:
    takers = [node for node in nodes if any(p.carries is Carries.DATASET for p in node.takes)]
    used = list(map(_columns_used, takers))
    token = needed_columns.set(None if None in used else {n for each in used for n in each or ()})
    try:
        yield
    finally:
        needed_columns.reset(token)


def _columns_used(node: StudioNode) -> list[str] | None:
    try:
        return node.columns_used(node.settings_type.read(node.values))
    except StudioError:
        return None  # The run will tell of it.
