import inspect
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from ..base.decimals import FLOATS_HOLD_EVERY_WHOLE_TO
from ..base.errors import Code, StudioError
from ..base.notices import collect_notices
from ..binning.fit import Fitting
from ..binning.fitted.column import SUFFIX
from ..binning.settings import BinningOptions
from ..binning.transform import BinningTransform
from ..columns.names import free_names
from ..columns.numbers import column_types
from ..transforms.load import load_transform

# A pipeline wants plain numbers in place of the originals, and passes the target itself.
_DEFAULTS = {each.name: each.default for each in BinningOptions.declared() if each.name != "target"}
_DEFAULTS |= {"output_mode": "inplace", "categorical": False, "fitted": None}


class BinTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the keywords of `group_data_into_bins`, with `y` as the target. Those that the mode
    does not use are ignored, so that one grid search can try several modes.

    With `fitted`, a transform or the path of a saved one, `fit` learns nothing and uses its bins.
    After fitting, `transform_` is the ITransform.
    """

    def __init__(self, **parameters: Any) -> None:
        if unknown := parameters.keys() - _DEFAULTS.keys():
            raise TypeError(f"BinTransformer has no parameter {min(unknown)!r}")
        for name, default in _DEFAULTS.items():
            setattr(self, name, parameters.get(name, default))

    # scikit-learn finds an estimator's parameters in this signature.
    __init__.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, default=d)
            for n, d in _DEFAULTS.items()
        ]
    )

    def fit(self, X: Any, y: Any = None) -> Self:
        table, values = self._table(X, reset=True), self.get_params()
        transform = values["fitted"]
        if transform is None:
            mode, given = BinningOptions.chosen_mode(values), table
            if y is not None and (
                (mode and mode.supervised) or values["bin_values"] in ("woe", "target_mean")
            ):
                (values["target"],) = free_names(["target"], table.columns)
                given = table.assign(**{values["target"]: np.asarray(y).ravel()})
            transform = Fitting(given, BinningOptions.read(values)).transform()
        elif not isinstance(transform, BinningTransform):
            transform = load_transform(transform)
        if not isinstance(transform, BinningTransform):
            raise StudioError(Code.WRONG_TYPE, "`fitted` must come from Group Data into Bins.")
        self.transform_ = transform
        self._empty = table.iloc[:0]
        return self

    def transform(self, X: Any) -> Any:
        """An array of floats or, if some column holds what floats cannot, a DataFrame."""
        check_is_fitted(self)
        result = self.transform_.apply(
            self._table(X, reset=False).set_axis(self._empty.columns, axis=1)
        )
        plain = {
            n: c.cat.categories.dtype.kind in "if"
            for n, c in result.select_dtypes("category").items()
        }
        kinds = zip(result.columns, column_types(result), strict=True)
        if all(plain.get(name, kind == "numeric") for name, kind in kinds) and _fits_floats(result):
            return result.astype(np.float64).to_numpy(copy=True)
        return result

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        names = list(self._empty.columns)
        if input_features is not None:
            given = list(input_features)
            if hasattr(self, "feature_names_in_") and given != names:
                raise ValueError("input_features is not equal to feature_names_in_")
            if len(given) != len(names):
                raise ValueError(f"input_features should have length equal to {len(names)}")
        with collect_notices():
            out = list(self.transform_.apply(self._empty).columns)
        if input_features is not None:
            suffixes = ("", SUFFIX)
            renamed = {
                old + s: new + s for old, new in zip(names, given, strict=True) for s in suffixes
            }
            out = [renamed.get(name, name) for name in out]
        return np.array(out, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _table(self, X: Any, reset: bool) -> pd.DataFrame:
        """Each column keeps its own type: one type for all would move values across edges."""
        is_frame = hasattr(X, "columns") and hasattr(X, "__arrow_c_stream__")
        if is_frame and not isinstance(X, pd.DataFrame):
            X = _from_arrow(pa.table(X))
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=reset, skip_check_array=True)
            table = X
        else:
            table = pd.DataFrame(validate_data(self, X, reset=reset, ensure_all_finite=False))
            if isinstance(X, list | tuple) or getattr(X, "dtype", None) == np.object_:
                own = pd.DataFrame(X).infer_objects().select_dtypes("number")
                table[own.columns] = own
        unnamed = [f"x{place}" for place in range(table.shape[1])]
        return table.set_axis(list(getattr(self, "feature_names_in_", unnamed)), axis=1)


def _from_arrow(table: pa.Table) -> pd.DataFrame:
    """Whole numbers stay whole, even beside a blank."""
    whole = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}
    frame: pd.DataFrame = table.to_pandas(types_mapper=whole.get)
    return frame


def _fits_floats(table: pd.DataFrame) -> bool:
    whole, limit = table.select_dtypes("integer"), FLOATS_HOLD_EVERY_WHOLE_TO
    return not any(((column > limit) | (column < -limit)).any() for _, column in whole.items())
