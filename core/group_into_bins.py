"""Binning for callers in Python, whose dataset may be in memory or on Dask."""

from typing import Any

import pandas as pd

from .binning.fit import Fitting
from .binning.settings import BinningOptions
from .binning.transform import BinningTransform
from .transforms.protocol import is_dask_frame


def group_data_into_bins(
    dataset: pd.DataFrame, /, **keywords: Any
) -> tuple[pd.DataFrame, BinningTransform]:
    """Bin columns of `dataset`, and give the transform that bins new data in the same way.

    The keywords are the parameters of the Group Data into Bins node: `mode`, `columns`,
    `n_bins` and so on. Bad input raises StudioError; notices are issued as warnings.
    Given a Dask DataFrame, it gives one back.
    """
    options = BinningOptions.from_keywords(keywords)
    if not is_dask_frame(dataset):
        return Fitting(dataset, options).run()
    from .distributed.frames import fit_frame

    transform = fit_frame(dataset, options)
    return transform.apply(dataset), transform
