"""Dask DataFrames, for callers in Python."""

from typing import Any

import pandas as pd

from ..base.notices import collect_notices
from ..binning.settings import BinningOptions
from ..binning.transform import BinningTransform
from ..transforms.protocol import SavedTransform
from .fit import ROWS_GLANCED_AT, PartedFitting


def fit_frame(frame: Any, options: BinningOptions) -> BinningTransform:
    heads = (part.head(ROWS_GLANCED_AT) for part in frame.map_partitions(_head).partitions)
    head = next((each for each in heads if len(each)), frame._meta)
    return PartedFitting(head, lambda names: frame[names].to_delayed(), options).transform()


def apply_to_frame(transform: SavedTransform, frame: Any) -> Any:
    """Lazily. Notices about the columns come now; there are none about values."""
    return frame.map_partitions(_apply_quietly, transform, meta=transform.apply(frame._meta))


def _head(part: pd.DataFrame) -> pd.DataFrame:
    return part.head(ROWS_GLANCED_AT)


def _apply_quietly(part: pd.DataFrame, transform: SavedTransform) -> pd.DataFrame:
    with collect_notices():
        return transform.apply(part)
