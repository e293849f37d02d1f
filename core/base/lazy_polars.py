"""polars, imported on first use. The window, and binning a DataFrame, then start without it."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polars import *  # noqa: F403
else:
    # This thread stays. On Windows, polars' allocator crashes once the one that loaded it ends.
    _loader = ThreadPoolExecutor(1)

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        polars = _loader.submit(import_module, "polars").result()
        return globals().setdefault(name, getattr(polars, name))
