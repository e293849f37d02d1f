"""The `binstudio` command."""

import os

from .loading import lasting_objects

_LARGEST_REUSED_BYTES = 31_000_000


def main(arguments: list[str] | None = None) -> None:
    # We use threads of our own, and NumPy's would only spin at the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once glibc has freed a block this large, it reuses smaller ones and maps no fresh pages.
    bytes(_LARGEST_REUSED_BYTES)
    with lasting_objects():
        from .entry import run
    run(arguments)
