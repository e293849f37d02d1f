"""Menus of bins, for merging and moving things into them."""

from collections.abc import Callable, Sequence
from functools import partial

from qtpy.QtWidgets import QMenu

from binstudio.core.binning.fitted.bins import Bin

from ..widgets.basic import action, menu_text

_MOST_ITEMS, _LONGEST_TITLE = 200, 60


def add_bins(menu: QMenu, bins: Sequence[Bin], chosen: Callable[[Bin], object]) -> None:
    """Of very many, the first and the last."""
    half = _MOST_ITEMS // 2
    for each in bins if len(bins) <= _MOST_ITEMS else [*bins[:half], *bins[-half:]]:
        action(menu, menu_text(each.title[:_LONGEST_TITLE]), partial(chosen, each))
