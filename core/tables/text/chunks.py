"""A file's bytes, a few megabytes at a time: unpacked, and turned into UTF-8."""

import codecs
import gzip
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice

from ...base import limits
from ...base.errors import Code, StudioError
from ...base.files import AnyPath, reading
from ...base.notices import notify
from ...base.progress import checkpoint

CHUNK_BYTES = 1 << 20


def file_chunks(path: AnyPath, size: int = CHUNK_BYTES, share: float = 0) -> Iterator[bytes]:
    """Unpacked if the file is gzipped. Reading it all counts as this `share` of the work."""
    with reading(path) as file:
        is_packed, length, unpacked = file.read(2) == b"\x1f\x8b", file.seek(0, 2), 0
        file.seek(0)
        source = gzip.open(file) if is_packed else file  # noqa: SIM115
        while chunk := source.read(size):
            checkpoint(share * file.tell() / length if share else None)
            if is_packed:
                unpacked += len(chunk)
                limits.check(
                    unpacked, limits.unpacked_allowance(file.tell()), "It unpacks to", "bytes"
                )
            yield chunk


def find_encoding(path: AnyPath) -> str:
    """Plain ASCII says nothing about the encoding, so the first stretch that has more is asked."""
    import chardet

    # Two chunks, for the first accent may straddle the end of one.
    from_first_accent = dropwhile(bytes.isascii, file_chunks(path))
    telling = b"".join(islice(from_first_accent, 2))
    name = chardet.detect(
        telling or next(file_chunks(path, CHUNK_BYTES // 16), b" "),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=2 * CHUNK_BYTES,
        compat_names=False,
        # Latin-1 lacks the € that may come later. Plain ASCII must not pass for Windows-1252.
        prefer_superset=bool(telling),
    )["encoding"]
    if name is None:
        message = "This does not look like a table in text. If it is one, set its Encoding."
        raise StudioError(Code.FAILED, message, "encoding")
    if not name.startswith(("utf", "ascii")):
        message = f"The file is not in Unicode, so its encoding was guessed: {name}."
        notify(f"{message} If accents or signs look wrong, set the Encoding.", "encoding")
    return name


def exact_encoding(encoding: str, start: bytes) -> str:
    """The one that has a fixed byte order, and takes a byte order mark as just a character."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-be" if start.lstrip(b"\0").startswith(codecs.BOM_UTF16_BE) else "-le")
    return name


def in_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError as error:
        raise not_in(encoding) from error


def not_in(encoding: str) -> StudioError:
    message = f"It cannot be read as {encoding} text. Set another Encoding."
    return StudioError(Code.FAILED, message, "encoding")
