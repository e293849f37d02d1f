"""A DataFrame's columns as the few plain types that the writers know."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa

from ..decimals import as_float64
from . import lazy_polars as pl


def arrow_column(column: pd.Series) -> pa.Array:
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column))
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.categories.dtype.kind == "O":
        column = column.cat.rename_categories(str)
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        return pa.array(column.astype("str"), from_pandas=True)


def plain_column(column: pd.Series, is_whole: bool = True) -> pl.Series:
    """Numbers, text, true and false, or dates. Only a whole column can show that its times are all
    midnight."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        places = pl.Series(column.cat.codes.to_numpy())
        categories = plain_column(pd.Series(column.cat.categories)).extend_constant(None, 1)
        return categories.gather(places)
    array = arrow_column(column)
    if pa.types.is_floating(array.type) and array.type != pa.float64():
        array = pa.array(as_float64(np.asarray(array)), from_pandas=True)
    if pa.types.is_binary(array.type) or pa.types.is_large_binary(array.type):
        return pl.Series(array).bin.encode("hex")
    if not any(is_plain(array.type) for is_plain in _PLAIN) or getattr(array.type, "tz", None):
        array = pa.array(column.astype("str"), from_pandas=True)
    values = pl.Series(array)
    if is_whole and values.dtype == pl.Datetime and (values.dt.truncate("1d") == values).all():
        return values.cast(pl.Date)
    return values.cast(pl.String) if values.dtype == pl.Null else values


def plain_frame(dataset: pd.DataFrame, is_whole: bool = True) -> pl.DataFrame:
    """Its columns are named by their places, for the real names may repeat."""
    columns = (plain_column(column, is_whole) for _, column in dataset.items())
    return pl.DataFrame({str(place): column for place, column in enumerate(columns)})


_PLAIN = (
    pa.types.is_integer,
    pa.types.is_floating,
    pa.types.is_decimal128,
    pa.types.is_boolean,
    pa.types.is_string,
    pa.types.is_large_string,
    pa.types.is_date,
    pa.types.is_timestamp,
    pa.types.is_null,
)
