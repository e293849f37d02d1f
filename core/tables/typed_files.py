"""Parquet and ARFF, whose columns come with their types."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base import lazy_polars as pl
from ..base import limits
from ..base.files import AnyPath, reading
from ..base.progress import checkpoint
from ..columns.diagnosis import ROWS_BEFORE
from ..columns.names import free_names
from .column_types import plan_columns, wishes_for
from .options import TextOptions
from .unconverted_column import RawColumn, to_pandas

_ARFF_ATTRIBUTE = r"""(?im)^(\s*@attribute\s+('[^']*'|"[^"]*"|\S+)\s+)%s"""
_CELLS_PER_PART = 2_000_000


def read_parquet(path: AnyPath) -> pd.DataFrame:
    from pyarrow import parquet

    with reading(path) as source:
        file = parquet.ParquetFile(source)
        limits.check_table(file.metadata.num_rows, file.metadata.num_columns)
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        unpacked = sum(group.total_byte_size for group in groups)
        limits.check(unpacked, limits.UNPACKED_BYTES, "It unpacks to", "bytes")
        return _from_arrow(file.read(), 0)


def parquet_parts(path: AnyPath) -> Iterator[pd.DataFrame]:
    from pyarrow import parquet

    with reading(path) as source:
        file, done = parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False), 0
        for batch in file.iter_batches(max(1, _CELLS_PER_PART // file.metadata.num_columns)):
            checkpoint(done / file.metadata.num_rows)
            part = _from_arrow(pa.table(batch), done)
            part.attrs[ROWS_BEFORE] = done
            done += len(part)
            yield part
        if not done:
            yield _from_arrow(file.schema_arrow.empty_table(), 0)


def read_arff(text: str) -> pd.DataFrame:
    import arff

    # The library knows no dates, and takes whole numbers by way of floats. Both go as text.
    text = re.sub(_ARFF_ATTRIBUTE % r"date\b.*", r"\1string", text)
    wholes = {match[2].strip("'\"") for match in re.finditer(_ARFF_ATTRIBUTE % "integer", text)}
    try:
        document = arff.load(
            io.StringIO(re.sub(_ARFF_ATTRIBUTE % "integer", r"\1string", text), newline=None)
        )
    except arff.ArffException as error:
        raise ValueError(str(error)) from error
    kinds = {
        name: "float64" if kind in ("NUMERIC", "REAL") else "str"
        for name, kind in document["attributes"]
    }
    limits.check_table(len(document["data"]), len(kinds))
    table = pd.DataFrame(document["data"], columns=list(kinds), dtype=object).astype(kinds)
    return retyped(table, TextOptions(column_types=dict.fromkeys(wholes, "number")))


def retyped(table: pd.DataFrame, options: TextOptions) -> pd.DataFrame:
    """The table with the column types that the user asked for."""
    wishes = {name: wish for name, wish in wishes_for(list(table.columns), options).items() if wish}
    columns = {
        name: RawColumn(pl.Series(table[name].astype("str"), dtype=pl.String), wish, keep_text=True)
        for name, wish in wishes.items()
    }
    plans, _ = plan_columns({name: each.survey for name, each in columns.items()}, options, ",")
    for name, plan in plans.items():
        if plan.kind == "text" or table[name].dtype.kind not in "iuf":
            table[name] = to_pandas([columns[name].values(plan)], plan)
    return table


def _from_arrow(table: pa.Table, rows_before: int) -> pd.DataFrame:
    """Whole numbers stay whole beside blanks, and pandas' own row numbers are left out."""
    columns = {}
    # pandas saves a named index of evenly spaced numbers as a mere description.
    for index in (table.schema.pandas_metadata or {}).get("index_columns", []):
        if (
            isinstance(index, dict)
            and index.get("name")
            and index["name"] not in table.column_names
        ):
            places = np.arange(rows_before, rows_before + table.num_rows)
            columns[str(index["name"])] = pd.Series(index["start"] + index["step"] * places)
    for name, column in zip(free_names(table.column_names, ()), table.columns, strict=True):
        if re.fullmatch(r"__index_level_\d+__", name) and pa.types.is_integer(column.type):
            continue
        if column.null_count and (pa.types.is_integer(column.type) or column.type == pa.bool_()):
            columns[name] = column.to_pandas(types_mapper=pd.ArrowDtype).convert_dtypes()
        elif (
            pa.types.is_decimal(column.type)
            or pa.types.is_nested(column.type)
            or pa.types.is_date(column.type)
        ):
            columns[name] = column.to_pandas(types_mapper=pd.ArrowDtype)
        else:
            columns[name] = column.to_pandas()
    return pd.DataFrame(columns, copy=False)
