"""Fitting and applying on Dask, for data larger than memory or than one machine."""

from ..base.extras import require_extra

require_extra("dask")
