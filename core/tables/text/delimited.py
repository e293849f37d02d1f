"""A CSV, TSV or other delimited text file as grids, one for each block of rows."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter, deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ...base import lazy_polars as pl
from ...base import limits
from ...base.errors import Code, StudioError
from ..grid import Grid
from ..options import NO_SEPARATOR, TextOptions
from .blocks import Block
from .quick_parse import NumberTypes, plain_cells
from .separator import find_separator, first_rows

_HEAD_BYTES = 1 << 20
# One stray row of endless separators would pad all the others, so it counts for more.
_ODD_ROW_WEIGHT = 20
_UNUSED_CHARACTER = "\x1f"
_SEPARATOR_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int
    """How many fields most rows have."""

    @classmethod
    def of(cls, first: Block, options: TextOptions, spaces_possible: bool) -> Dialect:
        content = first.content
        if re.match(rb"\s*<(\?xml|!doctype|html|table)", content[:100], re.IGNORECASE):
            message = (
                "This is a web page or XML, not a table. Open it in Excel and save it as .xlsx."
            )
            raise StudioError(Code.FAILED, message, "path")
        hint = _SEPARATOR_HINT.match(content)
        head = content[hint.end() if hint else 0 : _HEAD_BYTES]
        if len(content) > _HEAD_BYTES:
            head = head[: max(head.rfind(b"\n"), head.rfind(b"\r"))]
        separator = options.separator or (
            hint[1].decode()
            if hint
            else find_separator(head.decode(errors="ignore"), spaces_possible)
        )
        dialect = cls(separator, 1)
        rows = first_rows(dialect._single_spaced(head).decode(errors="ignore"), dialect.delimiter)
        widths = Counter(map(len, rows))
        return cls(separator, max(widths, key=widths.__getitem__, default=1))

    @property
    def delimiter(self) -> str:
        return _UNUSED_CHARACTER if self.separator == NO_SEPARATOR else self.separator

    def grid(self, block: Block, numbers: NumberTypes) -> Grid:
        content, line = block.content, block.first_line
        if block.is_first and (hint := _SEPARATOR_HINT.match(content)):
            content, line = content[hint.end() :], line + 1
        content = self._single_spaced(
            content if content.endswith((b"\n", b"\r")) else content + b"\n"
        )
        # A table's header and closing rows are judged by their text.
        is_inner = not (block.is_first or block.is_last)
        cells, field_counts = self._parse(content, line, numbers if is_inner else {})
        if (
            b'"' in content
            and cells.select(pl.any_horizontal(pl.all().str.contains(r"[\r\n]").any())).item()
        ):
            self._check_quotes(content, line)
        return Grid(
            cells,
            line,
            self.separator,
            field_counts,
            starts_quoted=block.is_first and self._starts_quoted(content),
            is_first=block.is_first,
            is_last=block.is_last,
            size=len(content),
        )

    def _starts_quoted(self, content: bytes) -> bool:
        delimiter = re.escape(self.delimiter.encode())
        quoted_line = re.compile(rb'"[^"]*"(?:%b"[^"]*")*' % delimiter)
        first, *others = content[:_HEAD_BYTES].splitlines()[:2] or [b""]
        return (
            bool(quoted_line.fullmatch(first))
            and not any(quoted_line.fullmatch(line) and line != b'""' for line in others)
            and not re.search(rb'"[^"]*[0-9][,.][0-9]', first)
        )

    def _single_spaced(self, content: bytes) -> bytes:
        if self.separator != " ":
            return content
        return re.sub(rb'("[^"]*")|^ +| +(?=\r?$)|( ) +', rb"\1\2", content, flags=re.MULTILINE)

    def _parse(self, content: bytes, line: int, numbers: NumberTypes) -> tuple[pl.DataFrame, Any]:
        """Every row in order, and its count of fields. Rows of another width are parsed apart."""
        limits.check_table(0, self.width)
        plain = plain_cells(content, self.delimiter, self.width, numbers)
        cells, odd = self._rows_of_width(content, self.width) if plain is None else (plain, [])
        counts = np.full(cells.height + len(odd), self.width, np.int32)
        if not odd:
            return cells, counts
        places = np.array([row.number - 1 for row in odd])
        counts[places] = [row.actual_columns for row in odd]
        widest = int(counts.max())
        limits.check_table(len(counts) * _ODD_ROW_WEIGHT, widest)
        padded = "".join(f"{r.text}{self.delimiter * (widest - r.actual_columns)}\n" for r in odd)
        extra, _ = self._rows_of_width(padded.encode(), widest)
        if extra.height != len(odd):
            self._check_quotes(content, line)
        order = np.concatenate([np.flatnonzero(counts == self.width), places]).argsort(
            kind="stable"
        )
        return pl.concat([cells, extra], how="diagonal")[order], counts

    def _rows_of_width(self, content: bytes, width: int) -> tuple[pl.DataFrame, list[Any]]:
        names = [str(place) for place in range(width)]
        odd: list[Any] = []

        def set_aside(row: Any) -> str:
            odd.append(row)
            return "skip"

        table = arrow_csv.read_csv(
            pa.py_buffer(content),
            arrow_csv.ReadOptions(
                column_names=names, use_threads=False, block_size=len(content) + 1
            ),
            arrow_csv.ParseOptions(
                delimiter=self.delimiter,
                newlines_in_values=True,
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

    def _check_quotes(self, content: bytes, line: int) -> None:
        """A quote that is never closed would swallow the rows after it without a word."""
        text = io.StringIO(content.decode(), newline="")
        reader = csv.reader(text, delimiter=self.delimiter, strict=True)
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
        last_whole_row = deque([0], maxlen=1)
        try:
            last_whole_row.extend(reader.line_num for _ in reader)
        except csv.Error as error:
            message = f'Line {last_whole_row[0] + line:,} has a quote (") that is not closed'
            raise StudioError(
                Code.FAILED, f"{message} properly. Correct that line.", "path"
            ) from error
