"""Changing the types that the columns of a Parquet or ARFF file came with."""

import pandas as pd

from ..base import lazy_polars as pl
from .column_types import plan_columns, wishes_for
from .options import TextOptions
from .unconverted_column import RawColumn, to_pandas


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
