"""The one reader behind the window, the command and Python."""

import gzip
import io
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pyarrow as pa
from python_calamine import CalamineError

from .. import limits
from ..errors import Code, StudioError
from ..files import AnyPath, reading
from ..progress import checkpoint
from ..words import quoted
from .column_types import RawColumn, plan_columns, resolve_wishes
from .delimited import decode, text_grid
from .grid import Grid
from .layout import Layout, find_layout
from .options import ReadOptions, TextOptions
from .typed_files import read_arff, read_parquet
from .workbook import workbook_grid

_DAMAGE = (
    CalamineError,
    pa.ArrowException,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OSError,
)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_WORTH_THREADS = 50_000


@dataclass(frozen=True)
class Reading:
    table: pd.DataFrame
    used: dict[str, Any] = field(default_factory=dict)
    """The value, given or detected, of each read option that applies to this kind of file."""
    sheets: list[str] = field(default_factory=list)


def read_table(path: AnyPath, **options: Any) -> pd.DataFrame:
    """A CSV, TSV, text, workbook, Parquet or ARFF file as a DataFrame.

    What is detected can be overruled with the Import Data node's parameters: `sheet`, `encoding`,
    `separator`, `header_row`, `decimal` and `column_types`.
    """
    return read_file(path, ReadOptions.from_keywords(options)).table


def read_file(path: AnyPath, options: ReadOptions) -> Reading:
    name = Path(path).name
    with reading(path) as file:
        content = file.read()
    try:
        return _read_content(content, name.lower(), options)
    except StudioError as error:
        raise StudioError(error.code, f"{quoted(name)}: {error.message}", error.field) from None
    except _DAMAGE as error:
        message = f"{quoted(name)} is damaged, password-protected, too large, or not a table"
        raise StudioError(Code.FAILED, f"{message} ({str(error)[:200]}).", "path") from error


def read_text(text: str, options: TextOptions, spaces_possible: bool = False) -> Reading:
    return _from_grid(text_grid(text, options, spaces_possible), options)


def _read_content(content: bytes, name: str, options: ReadOptions) -> Reading:
    """The first bytes decide, for reporting systems give text files names like report.xls."""
    if content.startswith(b"\x1f\x8b"):
        content, name = _gunzip(content), name.removesuffix(".gz")
    if content.startswith(_WORKBOOK_STARTS) or (
        content and name.endswith((".xlsx", ".ods")) and b"\0" in content[:99]
    ):
        return _from_grid(workbook_grid(content, options.sheet), options)
    if name.endswith(".parquet") or content[:4] == content[-4:] == b"PAR1":
        return Reading(retyped(read_parquet(content), options))
    text, encoding = decode(content, options.encoding)
    checkpoint(0.2)
    if name.endswith(".arff"):
        return Reading(retyped(read_arff(text), options), {"encoding": encoding})
    found = read_text(text, options, spaces_possible=not name.endswith((".csv", ".tsv")))
    if found.table.attrs["separator"] == "\t" and not name.endswith(".csv"):
        del found.table.attrs["separator"]  # Excel expects tabs in a .txt, but not in a .csv.
    return replace(found, used=found.used | {"encoding": encoding})


def _gunzip(content: bytes) -> bytes:
    allowance, unpacked = limits.unpacked_allowance(len(content)), io.BytesIO()
    with gzip.open(io.BytesIO(content)) as file:
        while block := file.read(1 << 24):
            checkpoint()
            limits.check(unpacked.tell() + len(block), allowance, "It unpacks to", "bytes")
            unpacked.write(block)
    return unpacked.getvalue()


def _from_grid(grid: Grid, options: TextOptions) -> Reading:
    checkpoint(0.5)
    layout = find_layout(grid, options.header_row)
    columns = raw_columns(grid, layout, options)
    checkpoint(0.8)
    plans, mark = plan_columns(columns, grid, options.decimal)
    is_text = grid.separator is not None
    arrays = {c.name: c.convert(plan, is_text) for c, plan in zip(columns, plans, strict=True)}
    table = pd.DataFrame(arrays, copy=False)
    mark = mark or ("," if grid.separator == ";" else ".")
    used = {
        "header_row": 0 if layout.header is None else layout.header + grid.first_line,
        "decimal": mark,
    }
    if is_text:
        table.attrs = {"separator": grid.separator, "decimal": mark}
    extra = {"separator": grid.separator} if is_text else {"sheet": grid.sheet}
    return Reading(table, used | extra, grid.sheets)


def raw_columns(grid: Grid, layout: Layout, options: TextOptions) -> list[RawColumn]:
    body = grid.cells[layout.rows].get_columns()
    wishes = resolve_wishes(list(layout.names.values()), options.column_types or {})
    first = (
        grid.cells.row(layout.header) if layout.header is not None else [c.first() for c in body]
    )
    # In a file written as "a, b, c", the space belongs to the separator.
    spaced = grid.separator is not None and all(str(cell).startswith(" ") for cell in first[1:])

    def raw_column(place: int, wish: Any) -> RawColumn:
        cells = body[place]
        if spaced and place and cells.str.starts_with(" ").all():
            cells = cells.str.strip_chars_start(" ").str.replace('^"(.*)"$', "$1")
        stored = None if grid.stored is None else grid.stored[layout.rows, place]
        return RawColumn(layout.names[place], cells, stored, wish)

    if grid.cells.height < _ROWS_WORTH_THREADS:
        return list(map(raw_column, layout.names, wishes))
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return list(pool.map(raw_column, layout.names, wishes))


def retyped(table: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    """A typed file's table, with the column types that the user asked for."""
    wishes = resolve_wishes(list(table.columns), options.column_types or {})
    for name, wish in zip(list(table.columns), wishes, strict=True):
        if wish == "text" or (wish and table[name].dtype.kind not in "iuf"):
            column = RawColumn(name, pl.Series(table[name].astype("str")), None, wish)
            (plan,), _ = plan_columns([column], Grid(pl.DataFrame()), options.decimal)
            table[name] = column.convert(plan, from_text_file=False)
    return table
