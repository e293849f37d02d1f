"""A file's bytes as blocks of whole rows in UTF-8. Blocks keep memory small and pauses short."""

import codecs
import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import chardet
import numpy as np

from ...base import limits
from ...base.errors import Code, StudioError
from ...base.files import AnyPath, reading
from ...base.notices import notify
from ...base.progress import checkpoint

CHUNK_BYTES = 6 << 20
# A wide table gets larger blocks, or the work for each column would swamp the work on its cells.
_LEAST_ROWS, _MOST_BYTES = 10_000, 1 << 27
_LINES_TO_CLOSE_A_QUOTE = 2000


@dataclass(frozen=True)
class Block:
    content: bytes
    first_line: int
    is_first: bool
    is_last: bool


def file_chunks(path: AnyPath, share_of_work: float = 0) -> Iterator[bytes]:
    """The file's bytes, unpacked if it is gzipped."""
    with reading(path) as file:
        is_packed, size, unpacked = file.read(2) == b"\x1f\x8b", file.seek(0, 2), 0
        file.seek(0)
        source = gzip.open(file) if is_packed else file  # noqa: SIM115
        while chunk := source.read(CHUNK_BYTES):
            checkpoint(share_of_work * file.tell() / size if share_of_work else None)
            if is_packed:
                unpacked += len(chunk)
                limits.check(
                    unpacked, limits.unpacked_allowance(file.tell()), "It unpacks to", "bytes"
                )
            yield chunk


def find_encoding(chunks: Iterable[bytes]) -> str:
    """Plain ASCII says nothing about the encoding, so the first chunk that has more is asked."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    telling = next((chunk for chunk in chain([first], chunks) if not chunk.isascii()), first)
    era = chardet.EncodingEra.MODERN_WEB
    name = chardet.detect(telling, encoding_era=era, max_bytes=CHUNK_BYTES, compat_names=False)[
        "encoding"
    ]
    if name is None:
        message = "This does not look like a table in text. If it is one, set its Encoding."
        raise StudioError(Code.FAILED, message, "encoding")
    if not name.startswith(("utf", "ascii")):
        message = f"The file is not in Unicode, so its encoding was guessed: {name}."
        notify(f"{message} If accents or signs look wrong, set the Encoding.", "encoding")
    return name


def in_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError as error:
        message = f"It cannot be read as {encoding} text. Set another Encoding."
        raise StudioError(Code.FAILED, message, "encoding") from error


def row_blocks(chunks: Iterable[bytes]) -> Iterator[Block]:
    """At least one block. The last is never a scrap, so a table's closing rows stay together."""
    chunks = iter(chunks)
    held = [next(chunks, b"").removeprefix(codecs.BOM_UTF8)]
    line_end = b"\n" if b"\n" in held[0] or b"\r" not in held[0] else b"\r"
    line, lines_held = 1, count_byte(held[0], line_end)
    for chunk in chunks:
        size, lines = sum(map(len, held)), count_byte(chunk, line_end)
        if not lines_held + lines:
            limits.check(size, limits.LINE_BYTES, "A line has", "bytes")
        is_enough = lines_held >= _LEAST_ROWS or size >= _MOST_BYTES
        if is_enough and len(chunk) >= CHUNK_BYTES // 4 and lines:
            cut, lines_taken = _row_end(
                chunk, line_end, sum(count_byte(each, b'"') for each in held)
            )
            yield Block(b"".join([*held, memoryview(chunk)[:cut]]), line, line == 1, is_last=False)
            line += lines_held + lines_taken
            held, lines_held = [chunk[cut:]], lines - lines_taken
        else:
            held.append(chunk)
            lines_held += lines
            limits.check(size, 2 * _MOST_BYTES, "A line has", "bytes")
    yield Block(b"".join(held).rstrip(b"\x1a"), line, line == 1, is_last=True)


def _row_end(chunk: bytes, line_end: bytes, quotes: int) -> tuple[int, int]:
    """Just after the chunk's first line end outside quotes, and how many lines that is.

    A stray quote, as in 5" pipe, upsets the count. Then the first line end is taken, and if that
    is inside a quoted cell, parsing reports the quote as not closed.
    """
    start = 0
    for lines in range(1, _LINES_TO_CLOSE_A_QUOTE):
        if not (stop := chunk.find(line_end, start) + 1):
            break
        quotes += chunk.count(b'"', start, stop)
        if quotes % 2 == 0:
            return stop, lines
        start = stop
    return chunk.find(line_end) + 1, 1


def count_byte(content: bytes, byte: bytes) -> int:
    """As bytes.count, but several times faster, and without holding the interpreter."""
    return (
        int(np.count_nonzero(np.frombuffer(content, np.uint8) == byte[0])) if byte in content else 0
    )
