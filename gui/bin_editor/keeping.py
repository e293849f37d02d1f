"""Which columns the node bins, and the changes that keep or drop some. No Qt."""

from collections.abc import Collection
from typing import Any

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.mode import EdgeMode, Mode
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.columns.numbers import column_type
from binstudio.core.settings.parameters import Values


def valid_setting(values: Values, name: str) -> Any:
    """A parameter's value, or None if it is invalid."""
    try:
        return next(p for p in BinningOptions.declared() if p.name == name).read(values.get(name))
    except StudioError:
        return None


def kept_columns(values: Values, fitting: Fitting) -> list[str]:
    """From the node where it lists them, for the fit may not yet have the tick just before."""
    listed = valid_setting(values, "columns")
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


def _suits(mode: type[Mode], kind: str) -> bool:
    cuts_dates = issubclass(mode, EdgeMode) and mode.from_data
    return kind in mode.default_types or mode.supervised or (kind == "date" and cuts_dates)
