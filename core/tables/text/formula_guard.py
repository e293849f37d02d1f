"""The apostrophe that stops a spreadsheet from running a CSV file's text as a formula."""

from __future__ import annotations

from ...base import lazy_polars as pl

_FORMULA = r"^'*(?:\s*[=@]|[\t\r]|\s*[-+](?s:.))"
_HARMLESS = r"^'*\s*[-+](?:[0-9.,]*[0-9]%?|-*)\s*$"


def needs_guard(cells: pl.Series) -> pl.Series:
    """Text that already starts with apostrophes counts too, so that reading back is exact."""
    suspect = cells.str.contains(_FORMULA).fill_null(False)
    return suspect & ~cells.str.contains(_HARMLESS).fill_null(False) if suspect.any() else suspect


def guarded(cells: pl.Series) -> tuple[pl.Series, int]:
    """The cells, and how many of them got an apostrophe."""
    # Sorting is the quicker test, and no cell that starts with a plain letter is a formula.
    if not ((cells < "A") | (cells > "~")).any():
        return cells, 0
    risky = needs_guard(cells)
    count = int(risky.sum())
    return (("'" + cells).zip_with(risky, cells).alias(cells.name) if count else cells), count


def unguarded(cells: pl.Series) -> pl.Series:
    marked = cells.str.starts_with("'").fill_null(False)
    return (
        cells.str.slice(1).zip_with(marked & needs_guard(cells), cells) if marked.any() else cells
    )
