"""Loading the program quickly. It imports nothing that is slow to load."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For making objects that live for good. Searching them for garbage would take a fifth of the
    start, and would make each later search long enough to pause the window."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
