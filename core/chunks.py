"""Working through a long array in cache-sized pieces, on a few threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

S = TypeVar("S")
T = TypeVar("T")

CHUNK = 1 << 17
# Past a few threads, they queue for the interpreter between NumPy calls.
_THREADS = min(4, os.cpu_count() or 1)
_CHUNKS_WORTH_A_THREAD = 3


def map_chunks(work: Callable[[slice], T], length: int) -> list[T]:
    """`work` for each consecutive slice of `range(length)`, in order."""
    shares = _on_threads(lambda pieces: list(map(work, pieces)), length)
    return [result for share in shares for result in share]


def sum_chunks(work: Callable[[slice], Any], length: int) -> Any:
    return sum(_on_threads(lambda pieces: sum(map(work, pieces)), length))


def _on_threads(work: Callable[[list[slice]], T], length: int) -> list[T]:
    pieces = [slice(start, start + CHUNK) for start in range(0, length, CHUNK)]
    threads = min(_THREADS, len(pieces) // _CHUNKS_WORTH_A_THREAD)
    if threads < 2:
        return [work(pieces)]
    size = -(-len(pieces) // threads)
    first, *others = (pieces[start : start + size] for start in range(0, len(pieces), size))
    with ThreadPoolExecutor(threads - 1) as pool:
        results = pool.map(work, others)
        return [work(first), *results]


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
