"""Working through a long array in cache-sized pieces, on a few threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")

CHUNK = 1 << 16
# Past a few threads, they queue for the interpreter between NumPy calls.
_THREADS = min(4, os.cpu_count() or 1)
_CHUNKS_WORTH_A_THREAD = 4


def map_chunks(work: Callable[[slice], T], length: int) -> list[T]:
    """`work` for each consecutive slice of `range(length)`, in order."""
    pieces = [slice(start, start + CHUNK) for start in range(0, length, CHUNK)]
    threads = min(_THREADS, len(pieces) // _CHUNKS_WORTH_A_THREAD)
    if threads < 2:
        return [work(piece) for piece in pieces]
    share = -(-len(pieces) // threads)

    def run(first: int) -> list[T]:
        return [work(piece) for piece in pieces[first : first + share]]

    with ThreadPoolExecutor(threads - 1) as pool:
        others = pool.map(run, range(share, len(pieces), share))
        return run(0) + [result for results in others for result in results]


def map_ahead(work: Callable[[S], T], items: Iterable[S]) -> Iterator[T]:
    """`map`, on threads, holding only a few items at a time."""
    with ThreadPoolExecutor(_THREADS) as pool:
        pending: deque[Future[T]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
