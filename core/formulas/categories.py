"""What both languages must know about matching a category by its text."""

import re
from collections.abc import Iterable

from ..base.errors import Code, StudioError
from ..base.words import folded, quoted
from ..transforms.rules import Category


def refuse_dates(of: Category, names: Iterable[str], pattern: str) -> None:
    if any(re.fullmatch(pattern, name) for name in names if name not in of.days):
        raise StudioError(
            Code.FAILED,
            f"The categories of {quoted(of.name)} are dates that have a time, or show no order of "
            "day and month, so they cannot be exported. Bin them with Calendar Periods first.",
        )


def may_have_sharp_s(names: Iterable[str]) -> bool:
    """Straße and STRASSE are one category, but no LOWER makes them so."""
    return any("ss" in folded(name) for name in names)
