"""Whether a column's own values give the outcome away.

Its bins need not show it: Monotonic keeps both outcomes in every bin, so such a column gets one.
"""

import numpy as np

from ..columns.classes import Classes
from ..columns.numbers import Array
from ..kernels.totals import bin_counts
from .fitted.partitions import Cells
from .target import Target

# With fewer rows to a category, as in an identifier, they may all be alike by chance.
_LEAST_ROWS_EACH = 20


def gives_away(cells: Cells, target: Target, weights: Array | None = None) -> bool:
    """For a target of two classes: one cut, or the categories, tell them apart in every row that
    has a value."""
    values = cells.codes if isinstance(cells, Classes) else cells.floats()
    counted = target.known & (values >= 0 if isinstance(cells, Classes) else ~np.isnan(values))
    if weights is not None:
        counted &= weights > 0
    events, others = (
        values.compress(counted & is_of) for is_of in (target.is_event, ~target.is_event)
    )
    if min(len(events), len(others)) < _LEAST_ROWS_EACH:
        return False
    if not isinstance(cells, Classes):
        return bool(events.max() < others.min() or others.max() < events.min())
    first, second = (bin_counts(each, len(cells.names)) > 0 for each in (events, others))
    are_common = (first | second).sum() * _LEAST_ROWS_EACH <= counted.sum()
    return bool(are_common and not (first & second).any())
