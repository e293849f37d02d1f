"""Dask DataFrames, for callers in Python."""

from typing import Any

import pandas as pd

from ..binning.settings import BinningOptions
from ..binning.transform import BinningTransform
from .fit import ROWS_GLANCED_AT, PartedFitting


def fit_frame(frame: Any, options: BinningOptions) -> BinningTransform:
    frame = frame.rename(columns=str)
    heads = (part.head(ROWS_GLANCED_AT) for part in frame.map_partitions(_head).partitions)
    head = next((each for each in heads if len(each)), frame._meta)
    return PartedFitting(head, lambda names: frame[names].to_delayed(), options).transform()


def _head(part: pd.DataFrame) -> pd.DataFrame:
    return part.head(ROWS_GLANCED_AT)
