"""Loading the program quickly. It imports nothing that is slow to load."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's own 700, opening a large flow sets off a search of every object.
_NEW_OBJECTS_BETWEEN_SEARCHES = 10_000


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For making objects that live for good. Searching them for garbage would take a fifth of the
    start, and would make each later search long enough to pause the window."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_NEW_OBJECTS_BETWEEN_SEARCHES)
        gc.enable()
