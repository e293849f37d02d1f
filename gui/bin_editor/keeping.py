"""Which columns the node bins, and the changes that keep or drop some. No Qt."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.mode import EdgeMode, Mode
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.numbers import column_type
from binstudio.core.settings.parameters import Values

_ROWS_GLANCED, _FEWEST_GLANCED, _DISTINCT_SHARE = 5000, 50, 0.95
_KEY_NAME = re.compile(r"(?i:(^|[\W_])(id|key|no|nr|number|ref)\W*$)|[a-z]I[dD]$")


def kept_columns(values: Values, fitting: Fitting) -> list[str]:
    """From the node where it lists them, for the fit may not yet have the tick just before."""
    listed = BinningOptions.valid_value(values, "columns")
    is_current = isinstance(listed, list) and set(listed) <= set(fitting.names)
    return list(listed) if is_current else [fitting.names[place] for place in fitting.places]


def with_kept(values: Values, fitting: Fitting, names: Collection[str]) -> Values:
    """A column that its mode cannot take gets one that can."""
    modes = {}
    for name in names:
        mode = BinningOptions.chosen_mode(column_settings.values_for(values, name))
        kind = column_type(fitting.dataset.iloc[:, fitting.names.index(name)])
        if mode and not _suits(mode, kind):
            modes[name] = {"mode": "quantiles" if kind in ("numeric", "date") else "categories"}
    wanted = {*kept_columns(values, fitting), *names}
    columns = [name for name in fitting.names if name in wanted]
    return {"columns": columns, **column_settings.changed(values, modes)}


def without_kept(values: Values, fitting: Fitting, names: Collection[str]) -> Values:
    if not (columns := [name for name in kept_columns(values, fitting) if name not in names]):
        raise StudioError(Code.NOTHING_SELECTED, "Keep at least one column.")
    return {"columns": columns}


def is_identifier(column: pd.Series) -> bool:
    """Text that hardly ever repeats; or such whole numbers, if they count up or are named so."""
    kind, head = column_type(column), column.iloc[:_ROWS_GLANCED].dropna()
    if kind not in ("text", "categorical", "numeric") or len(head) < _FEWEST_GLANCED:
        return False
    if head.astype("str").nunique() < _DISTINCT_SHARE * len(head):
        return False
    if kind != "numeric":
        return True
    numbers = head.to_numpy(np.float64)
    counts_up = numbers.max() < numbers.min() + 1.1 * len(column) and len(set(numbers)) == len(head)
    is_named_so = _KEY_NAME.search(str(column.name)) is not None
    return bool((numbers == numbers.round()).all() and (counts_up or is_named_so))


def _suits(mode: type[Mode], kind: str) -> bool:
    cuts_dates = issubclass(mode, EdgeMode) and mode.from_data
    return kind in mode.default_types or mode.supervised or (kind == "date" and cuts_dates)
