"""The one writer behind the window, the command and Python."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from ..base.errors import Code, StudioError
from ..base.files import AnyPath, writing
from ..base.words import joined, quoted
from ..columns.names import FILE_ROW, check_dataset, column_names
from .options import WRITE_SUFFIXES, WriteOptions
from .plain_columns import arrow_column
from .source import Source
from .text.csv_writer import write_csv
from .workbook.writer import check_fits, write_workbook


def write_table(dataset: pd.DataFrame, path: AnyPath, **options: Any) -> None:
    """Write a .csv, .tsv, .xlsx or .parquet file, replacing any that is there once it is whole.

    The keywords are the Export Data node's: `separator`, `decimal` and `guard_formulas`.
    """
    write_file(dataset, path, WriteOptions.from_keywords(options))


def write_file(
    dataset: pd.DataFrame, path: AnyPath, options: WriteOptions, source: Source | None = None
) -> None:
    check_dataset(dataset)
    named = [
        at
        for at, name in enumerate(dataset.index.names)
        if name not in (None, FILE_ROW) and name not in dataset
    ]
    write_parts([dataset.reset_index(named) if named else dataset], path, options)


def write_parts(parts: Iterable[pd.DataFrame], path: AnyPath, options: WriteOptions) -> None:
    """Consecutive rows of one table. They are taken one at a time, except for a workbook."""
    suffix = check_suffix(path)
    with writing(path) as file:
        if suffix == ".xlsx":
            write_workbook(pd.concat(_while_they_fit(parts)), file)
        elif suffix == ".parquet":
            _write_parquet(parts, file)
        else:
            write_csv(parts, file, options, tabs=suffix != ".csv")


def check_suffix(path: AnyPath, allowed: tuple[str, ...] = WRITE_SUFFIXES) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        message = f"{quoted(Path(path).name)} must end in {joined(allowed, 'or')}."
        raise StudioError(Code.UNREADABLE, message, "path")
    return suffix


def _while_they_fit(parts: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    rows = 0
    for part in parts:
        check_fits(rows := rows + len(part), part.shape[1])
        yield part


def _write_parquet(parts: Iterable[pd.DataFrame], file: BinaryIO) -> None:
    from pyarrow import parquet

    tables = (
        pa.table([arrow_column(c) for _, c in p.items()], names=column_names(p)) for p in parts
    )
    first = next(tables)
    with parquet.ParquetWriter(file, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table.cast(first.schema))
