"""polars, imported on first use. The window, and binning a DataFrame, then start without it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polars import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        import polars

        return globals().setdefault(name, getattr(polars, name))
