"""A CSV, TSV or other delimited text file as a grid."""

import csv
import io
import re
from collections import Counter, deque
from typing import Any

import chardet
import numpy as np
import polars as pl
import pyarrow as pa
from pyarrow import csv as arrow_csv

from .. import limits
from ..errors import Code, StudioError
from ..notices import notify
from .grid import Grid
from .options import NO_SEPARATOR, TextOptions
from .separator import find_separator, first_rows

_HEAD_CHARACTERS = 1 << 20
_BLOCK_BYTES = 1 << 23
_UNUSED_CHARACTER = "\x1f"


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    name = (
        encoding
        or chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=max(1, len(content)),
            compat_names=False,
        )["encoding"]
    )
    if name is None:
        message = "This does not look like a table in text. If it is one, set its Encoding."
        raise StudioError(Code.FAILED, message, "encoding")
    try:
        text = content.decode(name)
    except UnicodeError as error:
        message = f"It cannot be read as {name} text. Set another Encoding."
        raise StudioError(Code.FAILED, message, "encoding") from error
    if not encoding and not name.startswith(("utf", "ascii")):
        message = f"The file is not in Unicode, so its encoding was guessed: {name}."
        notify(f"{message} If accents or signs look wrong, set the Encoding.", "encoding")
    return text.lstrip("\ufeff").rstrip("\x1a"), name


def text_grid(text: str, options: TextOptions, spaces_possible: bool = False) -> Grid:
    separator, first_line = options.separator, 1
    if hint := re.match(r'"?sep=([ -~\t])"?[,;\t]*(?:\r\n|\r|\n)', text, re.IGNORECASE):
        separator, first_line, text = separator or hint[1], 2, text[hint.end() :]
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text[:100], re.IGNORECASE):
        message = "This is a web page or XML, not a table. Open it in Excel and save it as .xlsx."
        raise StudioError(Code.FAILED, message, "path")
    separator = separator or find_separator(_head(text), spaces_possible)
    if separator == " ":
        text = re.sub(r'("[^"]*")|^ +| +(?=\r?$)|( ) +', r"\1\2", text, flags=re.MULTILINE)
    delimiter = _UNUSED_CHARACTER if separator == NO_SEPARATOR else separator
    widths = Counter(map(len, first_rows(_head(text), delimiter)))
    cells, field_counts = _parse(text, delimiter, max(widths, key=widths.__getitem__, default=1))
    if '"' in text and any(c.str.contains(r"[\r\n]").any() for c in cells if c.dtype == pl.String):
        _check_quotes(text, delimiter, first_line)
    return Grid(cells, first_line, separator, field_counts=field_counts)


def _head(text: str) -> str:
    head = text[:_HEAD_CHARACTERS]
    return head if len(head) == len(text) else head[: max(head.rfind("\n"), head.rfind("\r"))]


def _parse(text: str, delimiter: str, width: int) -> tuple[pl.DataFrame, Any]:
    """Every row in order, and its count of fields. Rows of another width are parsed apart."""
    content = text.encode() if text.endswith(("\n", "\r")) else text.encode() + b"\n"
    cells, odd = _rows_of_width(content, delimiter, width, threads=True)
    if not odd:
        return cells, np.full(cells.height, width, np.int32)
    if odd[0].number is None:
        # Only a single thread knows which row it is at.
        cells, odd = _rows_of_width(content, delimiter, width, threads=False)
    counts = np.full(cells.height + len(odd), width, np.int32)
    places = np.array([row.number - 1 for row in odd])
    counts[places] = [row.actual_columns for row in odd]
    widest = int(counts.max())
    limits.check_table(len(counts), widest)
    padded = "".join(f"{row.text}{delimiter * (widest - row.actual_columns)}\n" for row in odd)
    extra, _ = _rows_of_width(padded.encode(), delimiter, widest, threads=False)
    if extra.height != len(odd):
        _check_quotes(text, delimiter, 1)
    order = np.argsort(np.concatenate([np.flatnonzero(counts == width), places]), kind="stable")
    return pl.concat([cells, extra], how="diagonal")[order], counts


def _rows_of_width(
    content: bytes, delimiter: str, width: int, threads: bool
) -> tuple[pl.DataFrame, list[Any]]:
    limits.check_table(0, width)
    names = [str(place) for place in range(width)]
    odd: list[Any] = []

    def set_aside(row: Any) -> str:
        odd.append(row)
        return "skip"

    threads = threads and len(content) > _BLOCK_BYTES
    table = arrow_csv.read_csv(
        pa.py_buffer(content),
        arrow_csv.ReadOptions(column_names=names, use_threads=threads, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in content,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
            check_utf8=False,
        ),
    )
    return pl.DataFrame(table), odd


def _check_quotes(text: str, delimiter: str, first_line: int) -> None:
    """A quote that is never closed would swallow the rows after it without a word."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    csv.field_size_limit(max(csv.field_size_limit(), _BLOCK_BYTES))
    last_whole_row = deque([0], maxlen=1)
    try:
        last_whole_row.extend(reader.line_num for _ in reader)
    except csv.Error as error:
        message = f'Line {last_whole_row[0] + first_line:,} has a quote (") that is not closed'
        raise StudioError(Code.FAILED, f"{message} properly. Correct that line.", "path") from error
