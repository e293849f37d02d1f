"""Working through a long array in cache-sized pieces, on a few threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

S = TypeVar("S")
T = TypeVar("T")

CHUNK = 1 << 17
_LONGEST_PIECE_IN_CHUNKS, _LEAST_PIECES = 3, 16
# Past a few threads, they queue for the interpreter between NumPy calls.
_THREADS = min(4, os.cpu_count() or 1)
_CHUNKS_WORTH_A_THREAD = 3


def map_chunks(work: Callable[[slice], T], length: int) -> list[T]:
    """`work` for each consecutive slice of `range(length)`, in order."""
    shares = _on_threads(lambda pieces: [(piece.start, work(piece)) for piece in pieces], length)
    return [result for _, result in sorted(chain(*shares), key=itemgetter(0))]


def sum_chunks(work: Callable[[slice], Any], length: int) -> Any:
    """For whole numbers, whose sum does not depend on the order."""
    return sum(_on_threads(lambda pieces: sum(map(work, pieces)), length))


def joined_chunks(
    work: Callable[[slice], NDArray[Any]], source: NDArray[Any], room: int, dtype: Any = None
) -> NDArray[Any]:
    """The arrays that `work` gives for the slices of `source`, end to end in one of this length.

    They are never all held twice, as they would be for `np.concatenate`.
    """
    result, filled = np.empty(room, dtype or source.dtype), 0
    for start in range(0, len(source), CHUNK):
        piece = work(slice(start, start + CHUNK))
        result[filled : filled + len(piece)] = piece
        filled += len(piece)
    return result


def looked_up(table: NDArray[Any], codes: NDArray[Any]) -> NDArray[Any]:
    """`table[codes]`, without first widening all the codes at once."""
    found = np.empty(len(codes), table.dtype)
    map_chunks(lambda piece: np.copyto(found[piece], table.take(codes[piece])), len(codes))
    return found


def rank_type(size: int) -> type[np.signedinteger[Any]]:
    return np.int32 if size < 2**31 else np.int64


def _on_threads(work: Callable[[Iterator[slice]], T], length: int) -> list[T]:
    """Each thread takes the next piece as it comes free."""
    # Longer pieces mean fewer turns at the interpreter, and larger scratch arrays.
    size = CHUNK * min(_LONGEST_PIECE_IN_CHUNKS, length // (CHUNK * _LEAST_PIECES) or 1)
    pieces = iter([slice(start, start + size) for start in range(0, length, size)])
    threads = min(_THREADS, length // CHUNK // _CHUNKS_WORTH_A_THREAD)
    if threads < 2:
        return [work(pieces)]
    with ThreadPoolExecutor(threads - 1) as pool:
        others = [_submit(pool, work, pieces) for _ in range(threads - 1)]
        return [work(pieces), *(each.result() for each in others)]


def map_ahead(work: Callable[[S], T], items: Iterable[S]) -> Iterator[T]:
    """`map`, on threads, holding only a few items at a time."""
    threads = _THREADS + 1  # One is always waiting, for the disk or the interpreter.
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[T]] = deque()
        for item in items:
            pending.append(_submit(pool, work, item))
            if len(pending) >= threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _submit(pool: ThreadPoolExecutor, work: Callable[[S], T], item: S) -> Future[T]:
    """In the caller's context, so that its notices arrive and it hears of a cancel."""
    return pool.submit(copy_context().run, work, item)
