"""The one reader behind the window, the command and Python."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from ..base.errors import Code, StudioError
from ..base.files import AnyPath, unchanged
from ..base.words import quoted
from ..columns.names import FILE_ROW
from .grid_table import Grids, GridTable, Parse
from .options import DecimalMark, ReadOptions, TextOptions
from .source import Source
from .text.blocks import file_chunks, find_encoding, in_utf8, row_blocks
from .text.delimited import Dialect
from .typed.arff import read_arff
from .typed.parquet import read_parquet
from .typed_files import retyped
from .workbook.reader import workbook_grid

_DAMAGE = (CalamineError, pa.ArrowException, zipfile.BadZipFile, zlib.error, EOFError, ValueError)
_FORMATS = {b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook"}


@dataclass(frozen=True)
class Reading:
    table: pd.DataFrame
    used: dict[str, Any] = field(default_factory=dict)
    """The value, given or detected, of each read option that applies to this kind of file."""
    sheets: list[str] = field(default_factory=list)
    source: Source | None = None


def read_table(path: AnyPath, **options: Any) -> pd.DataFrame:
    """A CSV, TSV, text, workbook, Parquet or ARFF file as a DataFrame.

    What is detected can be overruled with the Import Data node's parameters: `sheet`, `encoding`,
    `separator`, `header_row`, `decimal` and `column_types`.
    """
    return read_file(path, ReadOptions.from_keywords(options)).table.reset_index(drop=True)


def read_file(path: AnyPath, options: ReadOptions) -> Reading:
    with unchanged(path), naming_faults(path):
        kind = format_of(path)
        if kind == "parquet":
            return Reading(retyped(read_parquet(path), options))
        if kind == "workbook":
            grid = workbook_grid(b"".join(file_chunks(path)), options.sheet)
            return _whole(GridTable(lambda: iter([lambda numbers: grid]), options), path)
        encoding = options.encoding or find_encoding(file_chunks(path))
        if kind == "arff":
            text = b"".join(in_utf8(file_chunks(path), encoding)).decode("utf-8-sig")
            return Reading(retyped(read_arff(text), options), {"encoding": encoding})
        return _whole(text_table(path, options, encoding), path, encoding=encoding)


def read_text(text: str, options: TextOptions) -> Reading:
    return _whole(GridTable(_text_grids(lambda: [text.encode()], options, False), options), "")


def format_of(path: AnyPath) -> str:
    """The first bytes decide, for reporting systems give text files names like report.xls."""
    if Path(path).is_dir():
        return "parquet"
    with naming_faults(path), closing(file_chunks(path)) as chunks:  # type: ignore[type-var]
        start = next(chunks, b"")[:5]
    if start[:4] == b"PAR1" and not start[4:].isalnum() and start[4:] not in b",;\t|_\r\n":
        return "parquet"
    return _FORMATS.get(start[:4]) or ("arff" if _suffix(path) == ".arff" else "text")


def text_table(path: AnyPath, options: TextOptions, encoding: str, keep: bool = True) -> GridTable:
    spaces_possible = _suffix(path) not in (".csv", ".tsv")
    grids = _text_grids(lambda: in_utf8(file_chunks(path, 0.9), encoding), options, spaces_possible)
    return GridTable(grids, options, keep, Path(path).stat().st_size)


def habits(source: GridTable, mark: DecimalMark, path: AnyPath) -> dict[Any, Any]:
    """For a table's attrs: how a CSV written from it should look."""
    if source.separator is None:
        return {}
    # Excel expects tabs in a .txt, but not in a .csv.
    keeps_separator = source.separator != "\t" or _suffix(path) == ".csv"
    return {"separator": source.separator if keeps_separator else None, "decimal": mark}


@contextmanager
def naming_faults(path: AnyPath) -> Iterator[None]:
    name = quoted(Path(path).name)
    try:
        yield
    except StudioError as error:
        message = error.message if error.message.startswith(name) else f"{name}: {error.message}"
        raise StudioError(error.code, message, error.field, error.remedy) from None
    except (*_DAMAGE, OSError) as error:
        message = f"{name} is damaged, password-protected, too large, or not a table"
        raise StudioError(Code.FAILED, f"{message} ({str(error)[:200]}).", "path") from error


def _text_grids(
    chunks: Callable[[], Iterable[bytes]], options: TextOptions, spaces_possible: bool
) -> Grids:
    def grids() -> Iterator[Parse]:
        dialect = None
        for block in row_blocks(chunks()):
            dialect = dialect or Dialect.of(block, options, spaces_possible)
            yield partial(dialect.grid, block)

    return grids


def _whole(source: GridTable, path: AnyPath, **used: Any) -> Reading:
    plans, mark = source.plan()
    if not plans:
        raise StudioError(Code.EMPTY, "There is nothing in it.", "path")
    table = source.whole(plans)
    table.attrs = habits(source, mark, path)
    used |= {"header_row": source.header.line if source.header.is_present else 0, "decimal": mark}
    used |= {"sheet": source.sheet} if source.separator is None else {"separator": source.separator}
    if source.separator is not None:
        return Reading(table, used, source.sheets)
    table.index = pd.Index(source.first_rows, name=FILE_ROW)
    header = source.header
    places = [header.names.index(name) for name in table]
    record = Source(Path(path), source.first, table, places, [header.line] * header.is_present)
    return Reading(table, used, source.sheets, record)


def _suffix(path: AnyPath) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix
