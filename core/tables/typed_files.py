"""Parquet and ARFF, whose columns come with their types."""

import io
import re

import pandas as pd
import pyarrow as pa

from .. import limits
from ..columns import free_names


def read_parquet(content: bytes) -> pd.DataFrame:
    from pyarrow import parquet

    file = parquet.ParquetFile(pa.BufferReader(content))
    limits.check_table(file.metadata.num_rows, file.metadata.num_columns)
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    unpacked = sum(group.total_byte_size for group in groups)
    limits.check(unpacked, limits.UNPACKED_BYTES, "It unpacks to", "bytes")
    return from_arrow(file.read())


def from_arrow(table: pa.Table) -> pd.DataFrame:
    """Whole numbers stay whole beside blanks, and pandas' own row numbers are left out."""
    columns = {}
    names = free_names(table.column_names, ())
    for name, column in zip(names, table.columns, strict=True):
        if re.fullmatch(r"__index_level_\d+__", name) and pa.types.is_integer(column.type):
            continue
        if column.null_count and (pa.types.is_integer(column.type) or column.type == pa.bool_()):
            columns[name] = column.to_pandas(types_mapper=pd.ArrowDtype).convert_dtypes()
        else:
            columns[name] = column.to_pandas()
    return pd.DataFrame(columns, copy=False)


def read_arff(text: str) -> pd.DataFrame:
    import arff

    try:
        document = arff.load(io.StringIO(text, newline=None))
    except arff.ArffException as error:
        raise ValueError(str(error)) from error
    names = [name for name, _ in document["attributes"]]
    limits.check_table(len(document["data"]), len(names))
    table = pd.DataFrame(document["data"], columns=names, dtype=object)
    kinds = {"NUMERIC": "float64", "REAL": "float64", "INTEGER": "Int64"}
    return table.astype(
        {name: kinds.get(str(kind), "str") for name, kind in document["attributes"]}
    )
