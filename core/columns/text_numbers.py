"""How people and spreadsheets spell numbers and blanks, and reading a column of such cells.

The patterns suit both Python's and polars' regular expressions.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Flag, auto
from functools import cache
from typing import Any, Literal, TypeAlias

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
_UNIT = f"(?:{_CURRENCY}|%)"
_SIGN = "[-+−]"
_EXPONENT = "(?:[eE][-+]?[0-9]+)?"
_INFINITY = "(?i:infinity|inf|∞)"
_SPACER = "[ '’\u00a0\u202f\u2009]"
_CODE = r"^[-+]?0[0-9]|^\+[0-9]{7,}$"
_ACCOUNTING_ZERO = rf"^(?:{_CURRENCY}\s*-|-\s*{_CURRENCY})$"


def _spelling(mark: str, group: str) -> str:
    whole = (
        f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{3}})+|(?:{_SPACER}[0-9]{{3}})+)"
        f"|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"
    )
    digits = f"(?:{whole}(?:{mark}[0-9]*)?|{mark}[0-9]+){_EXPONENT}"
    amount = rf"(?:{_CURRENCY}\s*{digits}|{digits}(?:\s*{_UNIT})?)"
    forms = [
        rf"(?:{_SIGN} ?)?{amount}",
        rf"{amount}-",
        rf"\(\s*{amount}\s*\)",
        rf"{_CURRENCY}\s*(?:{_SIGN}{digits}|\({digits}\))",
        rf"\({digits}\)\s*{_UNIT}",
        f"{_SIGN}?{_INFINITY}",
        _ACCOUNTING_ZERO[1:-1],
    ]
    return f"^(?:{'|'.join(forms)})$"


SPELLINGS = {".": _spelling(r"\.", ","), ",": _spelling(",", r"\.")}
_NOT_IN_A_NUMBER = r"[^\W\d_eE]|[:/]|[0-9]-[0-9]"
_SIMPLE = re.compile(r" *-?[0-9]+[.,]?[0-9]* *")
_PLAIN_COMMA = "^-?[0-9]{1,15},[0-9]+$"
_TWO_WAYS = "^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_NO_CENTS = "([0-9][.,])[-–]{1,2}([^-–0-9]|$)"
_EVERY_DIGIT_BELOW = 10**15
_GLANCE = 12
_FULL_WIDTH, _HALF_WIDTH = "０１２３４５６７８９．，－％", "0123456789.,-%"
_TO_HALF_WIDTH = str.maketrans(_FULL_WIDTH, _HALF_WIDTH)


class Seen(Flag):
    """What some cell of a column shows. Surveys of its parts add up with `|`."""

    NUMBER = auto()
    BLANK = auto()
    WORD = auto()
    CODE = auto()
    POINT = auto()
    COMMA = auto()
    ONLY_POINT_FITS = auto()
    ONLY_COMMA_FITS = auto()
    NOT_WHOLE = auto()
    DRESSED = auto()
    LOST_IN_A_FLOAT = auto()
    FILLED = auto()
    ONLY_DATES = auto()
    ONLY_SWITCHES = auto()
    ONLY_DURATIONS = auto()
    LIKE_A_CODE = auto()
    """A cell such as 12E3, which is a number only beside decimals."""
    UNMARKED = auto()
    """A number with no mark at all, such as 980."""
    ENDS_IN_ZERO = auto()
    """A number such as 1.250."""


MARKS = Seen.POINT | Seen.COMMA


@dataclass(frozen=True)
class Survey:
    seen: Seen = Seen(0)  # noqa: RUF009
    units: frozenset[str] = frozenset()
    example: str = ""
    """A cell that could be read two ways."""

    def __or__(self, other: Survey) -> Survey:
        return Survey(
            self.seen | other.seen, self.units | other.units, self.example or other.example
        )

    @property
    def mark(self) -> DecimalMark | None:
        """The decimal mark, if the column's own cells settle it."""
        point, comma = Seen.ONLY_POINT_FITS in self.seen, Seen.ONLY_COMMA_FITS in self.seen
        return None if point == comma else "." if point else ","

    @property
    def has_codes(self) -> bool:
        return Seen.CODE in self.seen or self.seen & (Seen.LIKE_A_CODE | MARKS) == Seen.LIKE_A_CODE

    def is_whole(self, mark: DecimalMark) -> bool:
        return not self.seen & (Seen.NOT_WHOLE | (Seen.POINT if mark == "." else Seen.COMMA))

    def obstacle(self) -> str | None:
        """Why the column stays text, whatever the decimal mark."""
        if Seen.WORD in self.seen:
            return "holds text"
        if self.has_codes:
            return "holds codes, such as 00742, that would lose digits as numbers"
        if len(self.units) > 1:
            return f"mixes {' and '.join(sorted(self.units))}"
        if Seen.ONLY_POINT_FITS | Seen.ONLY_COMMA_FITS in self.seen:
            return "mixes decimal points with decimal commas"
        if Seen.LOST_IN_A_FLOAT in self.seen and not self.is_whole(self.mark or "."):
            return "holds identifiers so long that they would lose digits as numbers"
        return None


_A_NUMBER = Seen.NUMBER | Seen.FILLED
TEXT = Survey(Seen.WORD | Seen.FILLED)


def is_number(cell: str) -> bool:
    if _SIMPLE.fullmatch(cell):
        return True
    cell = re.sub(_NO_CENTS, r"\g<1>00\2", cell.strip().translate(_TO_HALF_WIDTH), count=1)
    if not re.search("(?i)[0-9∞-]|inf", cell) or re.search(
        _NOT_IN_A_NUMBER, re.sub(f"{_CURRENCY}|{_INFINITY}", "", cell)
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
    trimmed = _tidied(cells)
    return ~(
        blanks(cells) | trimmed.str.contains(SPELLINGS["."]) | trimmed.str.contains(SPELLINGS[","])
    )


def restated(cells: pl.Series, mark: DecimalMark) -> pl.Series:
    """Numbers that have this decimal mark, with the other one, and otherwise as they were."""
    swapped = cells.str.replace_many([".", ",", "kr."], [",", ".", "kr."], leftmost=True)
    return swapped.zip_with(_tidied(cells).str.contains(SPELLINGS[mark]).fill_null(False), cells)


def survey(cells: pl.Series, thorough: bool = False) -> tuple[Survey, pl.Series | None]:
    """What all the cells show; and their values, if they are as plain as 12 or 1.5.

    Unless `thorough`, one word ends the survey, for it settles that the column is text.
    """
    glance = [cell for cell in cells.head(_GLANCE).to_list() if cell]
    if not thorough and any(map(is_word, glance)):
        return TEXT, None
    numbers = None if "." in "".join(glance) else cells.cast(pl.Int64, strict=False)
    if numbers is not None and numbers.null_count() == cells.null_count():
        seen = Seen.BLANK if cells.has_nulls() else Seen(0)
        if numbers.null_count() < len(numbers):
            seen |= _A_NUMBER | Seen.UNMARKED | _codes(cells)
            if not fit_floats(numbers):
                seen |= _long_wholes(cells)
        return Survey(seen), numbers
    numbers = cells.cast(pl.Float64, strict=False)
    found = Survey(Seen.BLANK if cells.has_nulls() else Seen(0))
    if numbers.null_count() == cells.null_count() and fit_floats(numbers):
        return found | _survey_plain(cells, "."), numbers
    is_plain = (numbers.abs() < _EVERY_DIGIT_BELOW).fill_null(False)
    return found | _survey_plain(cells.filter(is_plain), ".") | _survey_spelt(
        cells.filter(~is_plain)
    ), None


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
        spelt = _tidied(cells.gather(places))
        undressed = _undress(spelt, mark)
        if undressed.null_count():
            undressed = undressed.fill_null(_undress(spelt, "," if mark == "." else "."))
        numbers = numbers.scatter(places, undressed.cast(dtype, strict=False))
    return numbers if whole else numbers.fill_nan(None)


@cache
def _compiled(mark: str) -> re.Pattern[str]:
    return re.compile(SPELLINGS[mark])


def _tidied(cells: pl.Series) -> pl.Series:
    narrow = cells.str.strip_chars().str.replace_many(list(_FULL_WIDTH), list(_HALF_WIDTH))
    return narrow.str.replace(_NO_CENTS, "${1}00${2}")


def _any(cells: pl.Series, pattern: str, flag: Seen) -> Seen:
    return flag if cells.str.contains(pattern).any() else Seen(0)


def fit_floats(numbers: pl.Series) -> bool:
    """False for NaN and infinity too, and where a float might not hold every digit."""
    ends: Any = numbers.min(), numbers.max(), 0 * numbers.sum()  # Only the sum shows a NaN.
    return all(abs(end or 0) < _EVERY_DIGIT_BELOW for end in ends)


def _codes(cells: pl.Series) -> Seen:
    # Only cells that start with a sign or a zero sort before "1", and sorting is the quicker test.
    low = cells.filter(cells < "1")
    return _any(low, _CODE, Seen.CODE) if len(low) else Seen(0)


def _survey_plain(cells: pl.Series, mark: DecimalMark) -> Survey:
    """For cells with no dress and no thousands marks but, perhaps, this one."""
    if cells.null_count() == len(cells):
        return Survey()
    has = Seen.POINT if mark == "." else Seen.COMMA
    fits = Seen.ONLY_POINT_FITS if mark == "." else Seen.ONLY_COMMA_FITS
    seen = _A_NUMBER | _codes(cells)
    glance = [cell for cell in cells.head(_GLANCE).to_list() if cell and mark in cell]
    if any(not re.match(_TWO_WAYS, cell) for cell in glance):
        return Survey(seen | has | fits)
    is_marked = cells.str.contains(mark, literal=True)
    seen |= _any(cells, "^[0-9]+E[0-9]+$", Seen.LIKE_A_CODE)
    seen |= _any(cells, "[eE]", Seen.NOT_WHOLE) | (Seen(0) if is_marked.all() else Seen.UNMARKED)
    if (marked := cells.filter(is_marked)).is_empty():
        return Survey(seen)
    seen |= has if marked.str.contains(_TWO_WAYS).all() else has | fits
    return Survey(seen | _any(marked, "0$", Seen.ENDS_IN_ZERO), example=marked[0])


def _survey_spelt(cells: pl.Series) -> Survey:
    cells = cells.drop_nulls()
    has_comma = cells.str.contains(_PLAIN_COMMA)
    with_commas = _survey_plain(cells.filter(has_comma), ",")
    if has_comma.all():
        return with_commas
    cells = _tidied(cells.filter(~has_comma))
    seen = _any(cells, ".", Seen.FILLED)
    point, comma = (cells.str.contains(SPELLINGS[mark]) for mark in (".", ","))
    others = blanks(cells.filter(~(point | comma)))
    for flag, found in (
        (Seen.BLANK, others),
        (Seen.WORD, ~others),
        (Seen.ONLY_POINT_FITS, point & ~comma),
        (Seen.ONLY_COMMA_FITS, comma & ~point),
    ):
        seen |= flag if found.any() else Seen(0)
    cells = cells.filter(point | comma)
    if cells.is_empty():
        return with_commas | Survey(seen)
    seen |= Seen.NUMBER | _codes(cells) | _long_wholes(cells)
    seen |= _any(cells, r"[0-9]\.|\.[0-9]", Seen.POINT) | _any(cells, ",", Seen.COMMA)
    seen |= _any(cells, f"%|[0-9.,][eE][-+0-9]|{_INFINITY}", Seen.NOT_WHOLE)
    seen |= _any(cells, rf"{_UNIT}|[(−]|-$|[0-9]{_SPACER}[0-9]|[.,].*[.,]", Seen.DRESSED)
    seen |= _any(cells, "[eE][-+]?(?:3[3-9][0-9]|[4-9][0-9]{2}|[1-9][0-9]{3,})$", Seen.CODE)
    units = frozenset(cells.str.extract(_UNIT, 0).drop_nulls().unique())
    marked = cells.filter(cells.str.contains("[0-9][.,][0-9]"))
    return with_commas | Survey(seen, units, marked[0] if len(marked) else "")


def _long_wholes(cells: pl.Series) -> Seen:
    long = cells.filter(cells.str.len_bytes() > 15).str.replace_all(f"{_SPACER}|{_UNIT}|[()]", "")
    has_cents = long.str.contains(
        "^[-+]?(?:[0-9]{16}[.,][0-9][0-9]*[1-9]|[0-9]{17,}[.,][0-9]*[1-9])"
    ).any()
    long = long.filter(long.str.contains("^[-+]?(?:[0-9]{16,}|[0-9]{1,3}(?:[.,][0-9]{3}){5,})$"))
    long = long.str.replace_all("[.,]", "")
    seen = Seen.NOT_WHOLE if long.cast(pl.Int64, strict=False).null_count() else Seen(0)
    # Among identifiers, this stops at the first cell or so.
    lossy = any(Decimal(repr(float(cell))) != Decimal(cell) for cell in long)
    return seen | Seen.LOST_IN_A_FLOAT if lossy or has_cents else seen


def _undress(cells: pl.Series, mark: DecimalMark) -> pl.Series:
    """Each cell as plain text such as -1200.5, or null where it does not fit this mark."""
    cell = pl.col("cell")
    group = "," if mark == "." else r"\."
    bare = cell.str.replace_all(rf"{_UNIT}|{_SPACER}|{group}|[()\s]", "").str.strip_chars("-+−")
    bare = bare.str.replace_many([",", "∞"], [".", "inf"]).replace("", "0")
    sign = pl.when(cell.str.contains("^[^0-9]*[-−(]|-$") & (bare != "0")).then(pl.lit("-"))
    # Moving the exponent keeps 7.3% exactly 0.073, which dividing by 100 would not.
    power = bare.str.extract("[eE]([-+]?[0-9]+)$").cast(pl.Int64, strict=False).fill_null(0) - 2
    percent = bare.str.replace("[eE].*", "") + "e" + power.cast(pl.String)
    if cells.str.contains("%", literal=True).any():
        bare = pl.when(cell.str.contains("%", literal=True)).then(percent).otherwise(bare)
    fitting = pl.when(cell.str.contains(SPELLINGS[mark])).then(sign.fill_null("") + bare)
    return cells.to_frame("cell").lazy().select(fitting).collect().to_series()
