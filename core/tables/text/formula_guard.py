"""The apostrophe that stops a spreadsheet from running a CSV file's text as a formula."""

from __future__ import annotations

from ...base import lazy_polars as pl
from ...columns.text_numbers import words

_FORMULA = r"^'*(?:\s*[=@]|[\t\r]|\s*[-+](?s:.))"
_HARMLESS = r"^'*\s*[-+](?:[0-9.,]*[0-9]%?|-*)\s*$"


def needs_guard(cells: pl.Series) -> pl.Series:
    """Text that already starts with apostrophes counts too, so that reading back is exact."""
    # Sorting is the quicker test, and no cell that starts with a plain letter is a formula.
    suspect = ((cells < "A") | (cells > "~")).fill_null(False)
    if suspect.any():
        suspect = cells.str.contains(_FORMULA).fill_null(False)
    return suspect & ~cells.str.contains(_HARMLESS).fill_null(False) if suspect.any() else suspect


def with_apostrophes(cells: pl.Series, risky: pl.Series) -> pl.Series:
    return ("'" + cells).zip_with(risky, cells) if risky.any() else cells


def typed_formulas(cells: pl.Series) -> pl.Series:
    """Of a text file's own cells, those that are neither guarded already nor numbers, as -$3 is."""
    risky = needs_guard(cells) & ~cells.str.starts_with("'").fill_null(False)
    return risky & words(cells) if risky.any() else risky


def formula_signs(separator: bytes) -> str:
    """A pattern that finds each row in which a cell may be a formula. It is quick, because it
    starts with one of a few pairs of characters."""
    each = rf"\x{separator.hex()}"
    digits = "0-9." if separator == b"," else "0-9.,"
    after_sign = rf"[{digits}]*[^{digits}\r\n{each}]"
    tab = "" if separator == b"\t" else rf"|[\r\n{each}]\t"
    return rf'[\r\n\t" {each}](?:[=@]|[-+]{after_sign})|"[\t\r][^\n]{tab}'


def unguarded(cells: pl.Series) -> pl.Series:
    marked = cells.str.starts_with("'").fill_null(False)
    return (
        cells.str.slice(1).zip_with(marked & needs_guard(cells), cells) if marked.any() else cells
    )
