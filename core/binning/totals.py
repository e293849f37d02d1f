"""Counts, sums and means by bin."""

import numpy as np

from ..number_column import Array


def bin_counts(codes: Array, bins: int) -> Array:
    return np.bincount(codes.astype(np.intp) + 1, minlength=bins + 1)[1:]


def bin_totals(codes: Array, bins: int, amounts: Array) -> Array:
    """Each bin's count of finite amounts, over their sum."""
    finite = np.isfinite(amounts)
    codes, amounts = codes[finite], amounts[finite]
    if not ((amounts == 0) | (amounts == 1)).all():
        order = amounts.argsort()  # Added in this order, the sums do not depend on the rows' order.
        codes, amounts = codes[order], amounts[order]
    sums = np.bincount(codes.astype(np.intp) + 1, amounts, bins + 1)[1:]
    return np.array([bin_counts(codes, bins), np.nan_to_num(sums)], np.float64)


def means(counts: Array, sums: Array) -> Array:
    """An empty bin gets the overall mean."""
    overall = sums.sum() / max(counts.sum(), 1)
    return np.asarray(np.where(counts > 0, sums / counts.clip(1), overall))
