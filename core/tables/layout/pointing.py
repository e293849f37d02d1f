"""How a row that the user points at is saved, so that it suits next month's longer file."""

from __future__ import annotations

import re

import numpy as np

from ..file_rows import row_array
from .body import Layout
from .choices import RowChoice, is_label
from .judged import judged_rows

_NEAR_AN_END = 20


def entry_for(layout: Layout, number: int) -> str:
    """For `skip_rows` or `keep_rows`: the row's label if that is its alone and has no figure that
    might change, or else its number, counted from the nearer end of the table."""
    (row,) = judged_rows(layout.rows, row_array([number]))
    filled, label = layout.filled, row.label
    above, below = (
        len(filled.between(layout.header.end, number)),
        len(filled.between(number, filled.stop)),
    )
    is_at_top = number < layout.header.end or (above < 3 and not row.numbers and above < below - 1)
    if label and is_label(label) and not is_at_top and not re.search("[0-9]", label):
        alike = layout.rows.visit(filled, lambda block, *_: RowChoice([label]).labelled_in(block))
        if len(np.concatenate(list(alike))) == 1:
            return label
    return str(-below if not is_at_top and below <= min(above, _NEAR_AN_END) else number)
