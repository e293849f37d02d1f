"""How people and spreadsheets spell numbers and blanks, and reading a column of such cells.

The patterns suit both Python's and polars' regular expressions.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Literal, TypeAlias

from ..base import lazy_polars as pl

DecimalMark: TypeAlias = Literal[".", ","]

BLANK_SPELLINGS = frozenset(
    """na n/a n.a. n.a nan -nan null none nil missing <na> (blank) (null) \\n ? . .. - -- --- – —
    #n/a #na #div/0! #value! #ref! #name? #num! #null! #spill! #calc! #nv #wert! #bezug! #zahl!
    #valeur! #nom? #n/d #n/b #¡div/0! #¡valor! #valor! #valore! #waarde! k.a. n.v.t. n/d""".split()  # noqa: SIM905
) | {""}
"""Among numbers, so is any other cell with no letter or digit, such as : or ***."""

# Ł is how £ comes out when a Western file with no other accents is guessed as Central European.
_CURRENCY = (
    r"(?:(?:US|AU|CA|NZ|HK|[ACRS])?\$|[€£Ł¥₹₩₽₺₪₫฿₴₦₱￥]|USD|EUR|GBP|CHF|JPY|CNY|INR|AUD|CAD|NZD"
    r"|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|kr\.?|zł|Kč|Ft)"
)
UNIT = f"(?:{_CURRENCY}|%)"
_SIGN = "[-+−]"
_EXPONENT = "(?:[eE][-+]?[0-9]+)?"
INFINITY = "(?i:infinity|inf|∞)"
SPACER = "[ '’\u00a0\u202f\u2009]"
_ACCOUNTING_ZERO = rf"^(?:{_CURRENCY}\s*-|-\s*{_CURRENCY})$"


def _spelling(mark: str, group: str) -> str:
    whole = (
        f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{3}})+|(?:{SPACER}[0-9]{{3}})+)"
        f"|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
    )
    digits = f"(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+){_EXPONENT}"
    amount = rf"(?:{_CURRENCY}\s*{digits}|{digits}(?:\s*{UNIT})?)"
    forms = [
        rf"(?:{_SIGN} ?)?{amount}",
        rf"{amount}-",
        rf"\(\s*{amount}\s*\)",
        rf"{_CURRENCY}\s*(?:{_SIGN}{digits}|\({digits}\))",
        rf"\({digits}\)\s*{UNIT}",
        f"{_SIGN}?{INFINITY}",
        _ACCOUNTING_ZERO[1:-1],
    ]
    return f"^(?:{'|'.join(forms)})$"


SPELLINGS = {".": _spelling(r"\.", ","), ",": _spelling(",", r"\.")}
_NOT_IN_A_NUMBER = r"[^\W\d_eE]|[:/]|[0-9]-[0-9]"
_SIMPLE = re.compile(r" *-?[0-9]+[.,]?[0-9]* *")
_NO_CENTS = "([0-9][.,])[-–]{1,2}([^-–0-9]|$)"
_FULL_WIDTH, _HALF_WIDTH = "０１２３４５６７８９．，－％", "0123456789.,-%"
_TO_HALF_WIDTH = str.maketrans(_FULL_WIDTH, _HALF_WIDTH)


def is_number(cell: str) -> bool:
    if _SIMPLE.fullmatch(cell):
        return True
    cell = re.sub(_NO_CENTS, r"\g<1>00\2", cell.strip().translate(_TO_HALF_WIDTH), count=1)
    if not re.search("(?i)[0-9∞-]|inf", cell) or re.search(
        _NOT_IN_A_NUMBER, re.sub(f"{_CURRENCY}|{INFINITY}", "", cell)
    ):
        return False  # Most words end here, which spares compiling the long patterns.
    return len(cell) < 400 and any(_compiled(mark).match(cell) for mark in SPELLINGS)


def is_word(cell: str) -> bool:
    if is_number(cell):
        return False
    return any(map(str.isalnum, cell)) and cell.strip().lower() not in BLANK_SPELLINGS


def blanks(cells: pl.Series) -> pl.Series:
    trimmed = cells.str.strip_chars()
    is_sign = ~trimmed.str.contains(rf"[\p{{L}}\p{{N}}∞]|{_ACCOUNTING_ZERO}")
    return (is_sign | trimmed.str.to_lowercase().is_in(list(BLANK_SPELLINGS))).fill_null(True)


def words(cells: pl.Series) -> pl.Series:
    trimmed = tidied(cells)
    return ~(
        blanks(cells) | trimmed.str.contains(SPELLINGS["."]) | trimmed.str.contains(SPELLINGS[","])
    )


def restated(cells: pl.Series, mark: DecimalMark) -> pl.Series:
    """Numbers that have this decimal mark, with the other one, and otherwise as they were."""
    swapped = cells.str.replace_many([".", ",", "kr."], [",", ".", "kr."], leftmost=True)
    return swapped.zip_with(tidied(cells).str.contains(SPELLINGS[mark]).fill_null(False), cells)


def to_numbers(cells: pl.Series, mark: DecimalMark, whole: bool) -> pl.Series:
    """Null for a cell that is no number. A cell that fits only the other mark is read by it."""
    dtype = pl.Int64 if whole else pl.Float64
    if mark == ".":
        numbers = cells.cast(dtype, strict=False)
    else:
        # A point may be a thousands mark here, so it is spoilt: its cell takes the careful way.
        plain = cells.str.replace(".", "x", literal=True).str.replace(",", ".", literal=True)
        numbers = plain.cast(dtype, strict=False)
    places = (numbers.is_null() & cells.is_not_null()).arg_true()
    if len(places):
        spelt = tidied(cells.gather(places))
        undressed = _undress(spelt, mark)
        if undressed.null_count():
            undressed = undressed.fill_null(_undress(spelt, "," if mark == "." else "."))
        numbers = numbers.scatter(places, undressed.cast(dtype, strict=False))
    return numbers if whole else numbers.fill_nan(None)


@cache
def _compiled(mark: str) -> re.Pattern[str]:
    return re.compile(SPELLINGS[mark])


def tidied(cells: pl.Series) -> pl.Series:
    narrow = cells.str.strip_chars().str.replace_many(list(_FULL_WIDTH), list(_HALF_WIDTH))
    return narrow.str.replace(_NO_CENTS, "${1}00${2}")


def _undress(cells: pl.Series, mark: DecimalMark) -> pl.Series:
    """Each cell as plain text such as -1200.5, or null where it does not fit this mark."""
    cell = pl.col("cell")
    group = "," if mark == "." else r"\."
    bare = cell.str.replace_all(rf"{UNIT}|{SPACER}|{group}|[()\s]", "").str.strip_chars("-+−")
    bare = bare.str.replace_many([",", "∞"], [".", "inf"]).replace("", "0")
    sign = pl.when(cell.str.contains("^[^0-9]*[-−(]|-$") & (bare != "0")).then(pl.lit("-"))
    # Moving the exponent keeps 7.3% exactly 0.073, which dividing by 100 would not.
    power = bare.str.extract("[eE]([-+]?[0-9]+)$").cast(pl.Int64, strict=False).fill_null(0) - 2
    percent = bare.str.replace("[eE].*", "") + "e" + power.cast(pl.String)
    if cells.str.contains("%", literal=True).any():
        bare = pl.when(cell.str.contains("%", literal=True)).then(percent).otherwise(bare)
    fitting = pl.when(cell.str.contains(SPELLINGS[mark])).then(sign.fill_null("") + bare)
    return cells.to_frame("cell").lazy().select(fitting).collect().to_series()
