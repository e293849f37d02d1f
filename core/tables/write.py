"""The one writer behind the window, the command and Python."""

from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from ..columns import check_dataset, column_names
from ..errors import Code, StudioError
from ..files import AnyPath, writing
from ..words import joined, quoted
from .csv_writer import write_csv
from .options import WRITE_SUFFIXES, WriteOptions
from .plain_columns import arrow_column
from .workbook_writer import write_workbook


def write_table(dataset: pd.DataFrame, path: AnyPath, **options: Any) -> None:
    """Write a .csv, .tsv, .xlsx or .parquet file, replacing any that is there once it is whole.

    The keywords are the Export Data node's: `separator`, `decimal` and `guard_formulas`.
    """
    write_file(dataset, path, WriteOptions.from_keywords(options))


def write_file(dataset: pd.DataFrame, path: AnyPath, options: WriteOptions) -> None:
    check_dataset(dataset)
    suffix = check_suffix(path)
    with writing(path) as file:
        if suffix == ".xlsx":
            write_workbook(dataset, file)
        elif suffix == ".parquet":
            _write_parquet(dataset, file)
        else:
            write_csv([dataset], file, options, tabs=suffix != ".csv", whole=True)


def check_suffix(path: AnyPath, allowed: tuple[str, ...] = WRITE_SUFFIXES) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        message = f"{quoted(Path(path).name)} must end in {joined(allowed, 'or')}."
        raise StudioError(Code.UNREADABLE, message, "path")
    return suffix


def _write_parquet(dataset: pd.DataFrame, file: BinaryIO) -> None:
    from pyarrow import parquet

    columns = [arrow_column(column) for _, column in dataset.items()]
    parquet.write_table(pa.table(columns, names=column_names(dataset)), file)
