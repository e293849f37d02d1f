"""The rows that share their values in some columns."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..kernels.totals import bin_counts
from .classes import Classes
from .numbers import Array

GroupKey: TypeAlias = tuple[str, ...]
"""A category of each column. A blank is ""."""


def row_groups(columns: Sequence[Classes]) -> dict[GroupKey, Array]:
    """The places of each group's rows, in an order of groups that ignores the order of rows."""
    keys: list[GroupKey] = [()]
    codes = np.zeros(len(columns[0].codes), np.int8)
    for classes in columns:
        names = ["", *classes.names]
        if len(keys) == 1:
            pairs, codes = np.arange(len(names)), classes.codes + 1
        else:
            codes, pairs = pd.factorize(codes * np.int64(len(names)) + classes.codes + 1, sort=True)
        keys = [(*keys[pair // len(names)], names[pair % len(names)]) for pair in pairs.tolist()]
    # Arrow sorts a narrow range by counting, three times as fast as NumPy.
    order = pc.sort_indices(pa.array(codes)).to_numpy().view(np.int64)
    rows = np.split(order, bin_counts(codes, len(keys)).cumsum()[:-1])
    return {key: each for key, each in zip(keys, rows, strict=True) if len(each)}


def group_title(key: GroupKey) -> str:
    return ", ".join(name or "(blank)" for name in key)
