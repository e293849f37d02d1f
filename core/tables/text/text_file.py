"""A CSV, TSV or other delimited text file as blocks of whole rows, as often as they are wanted."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ...base import limits
from ...base.errors import Code, StudioError
from ...base.files import AnyPath, reading, stamp
from ...base.words import quoted
from ..grid import Places
from ..options import NO_SEPARATOR, ReadOptions, TextOptions
from .block import Shape, TextBlock
from .chunks import exact_encoding, file_chunks, find_encoding, in_utf8, not_in
from .quotes import find_quotes, last_row_end
from .separator import find_separator, first_rows

BLOCK_BYTES = 2 << 20
HELD_BYTES = 64 << 20
"""A longer file is read again when its text is needed again. That is quicker than holding it."""

# A wide table gets larger blocks, or the work for each column would swamp the work on its cells.
_COLUMNS_IN_A_BLOCK, _MOST_BLOCK_BYTES = 50, 128 << 20
_SHAPES_KEPT_BYTES = 1 << 30
_HEAD_BYTES = 1 << 20
_UNUSED_CHARACTER = "\x1f"
_SEPARATOR_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)

Chunks = Callable[[int, float], Iterable[bytes]]
"""The text in UTF-8, given the size of a chunk and the share of the work that reading it is."""
Stretch = Callable[[int, int], bytes]
"""So many bytes of that text from this offset, for a file that holds it as it is."""


@dataclass(frozen=True)
class _Cut:
    content: bytes
    """From the line end before its first row, to beyond its last."""
    end: int
    quotes: Places
    offset: int
    """Where its first row starts in the text."""


class TextFile:
    def __init__(
        self,
        chunks: Chunks,
        encoding: str,
        options: TextOptions,
        suffix: str,
        length: int = 0,
        stretch: Stretch | None = None,
    ) -> None:
        self._chunks, self._stretch, self.encoding, self.suffix = chunks, stretch, encoding, suffix
        head = next(iter(chunks(_HEAD_BYTES, 0)), b"")
        self.has_mark = head.startswith(codecs.BOM_UTF8)
        """Whether it starts with a byte order mark."""
        head = head.removeprefix(codecs.BOM_UTF8)
        if re.match(rb"\s*<(\?xml|!doctype|html|table)", head[:100], re.IGNORECASE):
            message = "This is a web page or XML, not a table. Open it in Excel and save it as"
            raise StudioError(Code.FAILED, f"{message} .xlsx.", "path")
        hint = _SEPARATOR_HINT.match(head)
        self.hint = hint[0] if hint else b""
        """A first line such as sep=; which is no row of the table."""
        self.first_row = 1 + bool(hint)
        text = head[len(self.hint) :].decode(errors="ignore")
        if len(head) > _HEAD_BYTES // 4:
            text = text[: max(text.rfind("\n"), text.rfind("\r"), 0)]
        self.separator = options.separator or (
            hint[1].decode() if hint else find_separator(text, suffix not in (".csv", ".tsv"))
        )
        delimiter = _UNUSED_CHARACTER if self.separator == NO_SEPARATOR else self.separator
        self._delimiter = delimiter.encode()
        line_end = re.search(r"\r\n|\r|\n", re.sub(r'"[^"]*"', "", text[:100_000]))
        self.line_end = line_end[0] if line_end else "\n"
        width = max(map(len, first_rows(text, delimiter)), default=1)
        self._size = min(BLOCK_BYTES * max(1, width // _COLUMNS_IN_A_BLOCK), _MOST_BLOCK_BYTES)
        self._preamble = len(codecs.BOM_UTF8) * self.has_mark + len(self.hint)
        self.likely_blocks = length * 5 // (4 * self._size) + (length > self._size)
        """Rather too many."""
        self._is_long = length >= HELD_BYTES
        self._held: dict[int, _Cut] = {}
        self._spans: list[tuple[int, int]] = []
        """Each block's offset and length, once the file has been read to its end."""
        self._shapes: dict[int, Shape] = {}

    @classmethod
    def at(cls, path: AnyPath, options: ReadOptions) -> TextFile:
        path, seen, start = Path(path).absolute(), stamp(path), next(file_chunks(path, 4), b"")
        encoding = exact_encoding(options.encoding or find_encoding(path), start)
        is_utf8 = encoding in ("ascii", "utf-8")

        def check_unchanged() -> None:
            if stamp(path) != seen:
                message = f"{quoted(path.name)} has changed since it was read. Run again."
                raise StudioError(Code.FAILED, message)

        def chunks(size: int, share: float) -> Iterator[bytes]:
            read = file_chunks(path, size, share)
            for chunk in read if is_utf8 else in_utf8(read, encoding):
                check_unchanged()
                yield chunk

        def stretch(offset: int, size: int) -> bytes:
            with reading(path) as file:
                check_unchanged()
                file.seek(offset)
                return file.read(size)

        is_plain = is_utf8 and stretch(0, 4) == start
        length = path.stat().st_size
        return cls(
            chunks, encoding, options, suffix_of(path), length, stretch if is_plain else None
        )

    @classmethod
    def typed(cls, text: str, options: TextOptions) -> TextFile:
        content = text.encode(errors="replace")
        return cls(lambda *_: [content], "ascii", options, suffix=".tsv")

    def blocks(
        self, only: Collection[int] | None = None, share: float = 0
    ) -> Iterator[Callable[[], TextBlock]]:
        """Each is made only when it is called for, which may be on another thread."""
        wanted = range(len(self._spans)) if only is None and self._spans else only
        if wanted is not None and self._spans and (self._stretch or self._held.keys() >= {*wanted}):
            yield from (partial(self._again, number) for number in wanted)
            return
        held, spans, last = dict[int, _Cut](), [], None if wanted is None else max(wanted)
        for number, cut in enumerate(self._cuts(share)):
            # A table's head and foot are looked at more than once.
            is_short = not self._is_long and cut.offset + cut.end < HELD_BYTES
            held = {n: each for n, each in held.items() if is_short or n in (0, number - 1)}
            held[number] = cut
            spans.append((cut.offset, cut.end))
            if wanted is None or number in wanted:
                yield partial(self._block, number, cut)
            if number == last:
                return
        self._held, self._spans = held, spans

    def _line_at(self, offset: int) -> int:
        """As an editor numbers it. This reads the file again, so it is only for errors."""
        line, previous = self.first_row, b""
        for chunk in self._text(0):
            chunk, offset = chunk[: max(0, offset)], offset - len(chunk)
            line += _line_ends(previous + chunk) - _line_ends(previous)
            previous = chunk[-1:]
        return line

    def line_of(self, number: int, row: int) -> int:
        block = next(self.blocks([number]))()
        before = block.content[1 : block.start_of(row)]
        return self._line_at(self._spans[number][0]) + _line_ends(before)

    def _text(self, share: float) -> Iterator[bytes]:
        skip = self._preamble
        for chunk in self._chunks(self._size, share):
            yield chunk[skip:]
            skip = max(0, skip - len(chunk))

    def _cuts(self, share: float) -> Iterator[_Cut]:
        """At least one. Each ends where a row does."""
        pending, offset = [b"\n"], 0
        for chunk in self._text(share):
            pending.append(chunk)
            # An unfinished row is searched again only once it has doubled.
            if sum(map(len, pending)) < min(2 * len(pending[0]), limits.LINE_BYTES):
                continue
            content = b"".join(pending)
            quotes = find_quotes(content, self._delimiter)
            if (end := last_row_end(content, quotes)) > 1:
                yield _Cut(content, end, quotes[: np.searchsorted(quotes, end)], offset)
            elif len(content) > limits.LINE_BYTES:
                self._check_closed(_Cut(content, len(content), quotes, offset))
                limits.check(len(content), limits.LINE_BYTES, "A line has", "bytes")
            pending, offset = [b"\n" + content[end:]], offset + end - 1
        content = b"".join(pending).rstrip(b"\x1a")
        if len(content) > 1 or not offset:
            content += b"\n" * (len(content) < 2 or not content.endswith(b"\n"))
            cut = _Cut(content, len(content), find_quotes(content, self._delimiter), offset)
            self._check_closed(cut)
            yield cut

    def _again(self, number: int) -> TextBlock:
        if number in self._held or not self._stretch:
            return self._block(number, self._held[number])
        offset, size = self._spans[number]
        return self._parsed(self._stretch(self._preamble + offset - 1, size), size, None, number)

    def _block(self, number: int, cut: _Cut) -> TextBlock:
        block = self._parsed(cut.content, cut.end, cut.quotes, number)
        if number not in self._shapes:
            if not block.is_utf8():
                raise not_in(self.encoding)
            limits.check(block.longest_row(), limits.LINE_BYTES, "A line has", "bytes")
            if (stray := block.stray_quote()) is not None:
                raise self._not_closed(cut.offset, block.content[1:stray])
            if cut.offset < _SHAPES_KEPT_BYTES:
                self._shapes[number] = block.shape
        return block

    def _parsed(self, content: bytes, end: int, quotes: Places | None, number: int) -> TextBlock:
        if self.separator == " ":
            spaces = rb'("[^"\r\n]*")|(?<=[\r\n]) +| +(?=[\r\n])|( ) +'
            return TextBlock(re.sub(spaces, rb"\1\2", content[:end]), self._delimiter)
        return TextBlock(content, self._delimiter, end, quotes, self._shapes.get(number))

    def _check_closed(self, cut: _Cut) -> None:
        """A quote that is never closed would swallow the rows after it without a word."""
        if len(cut.quotes) % 2:
            raise self._not_closed(cut.offset, cut.content[1 : cut.quotes[-1]])

    def _not_closed(self, offset: int, before: bytes) -> StudioError:
        line = self._line_at(offset) + _line_ends(before)
        message = f'Line {line:,} has a quote (") that is not closed properly. Correct that line.'
        return StudioError(Code.FAILED, message, "path")


def suffix_of(path: AnyPath) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _line_ends(content: bytes) -> int:
    return content.count(b"\n") + content.count(b"\r") - content.count(b"\r\n")
