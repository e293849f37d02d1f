"""How people and spreadsheets spell one date, time of day or duration."""

import datetime
import re
from collections.abc import Iterable
from typing import NamedTuple

SECOND = 1_000_000
DAY = 86_400 * SECOND
LAST_SHORT_YEAR = 2039
"""A year of two digits is this one or one of the 99 before it."""

CLOCK_AFTER_A_DATE = r"(?:T|,? +(?:at +)?)[0-9]{1,2}:[0-9]{2}.*$"

_EPOCH = datetime.date(1970, 1, 1).toordinal()
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar jän jänner janv janvier ene enero gen gennaio januari janeiro",
            "feb february februar févr février febrero febbraio februari fev fevereiro",
            "mar march mär märz mrz mars marzo mrt maart março",
            "apr april avr avril abr abril aprile",
            "may mai mayo mag maggio mei maio",
            "jun june juni juin junio giu giugno junho",
            "jul july juli juil juillet julio lug luglio julho",
            "aug august août ago agosto augustus",
            "sep sept september septembre septiembre set settembre setembro",
            "oct october okt oktober octobre octubre ott ottobre out outubro",
            "nov november novembre noviembre novembro",
            "dec december dez dezember déc décembre dic diciembre dicembre dezembro",
        ),
        start=1,
    )
    for name in names.split()
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_NAME, _NTH = r"(?P<month>[^\W\d_]{3,10})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/年]|\. ?)(\d\d?)(?:[-/月]|\. ?)(\d\d?)[日.]?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)")
_NAMED = (
    re.compile(rf"{_WEEKDAY}{_NTH}(?: of | de |[-/ ])?{_NAME}(?: de |, |[-/ ])?{_YEAR}"),
    re.compile(rf"{_WEEKDAY}{_NAME}[-/ ]{_NTH}(?:, ?|[-/ ]){_YEAR}"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ]{_NTH}"),
)
_CENTURY, _MONTH = r"(?P<year>(?:19|20)\d\d)", r"(?P<month>\d\d?)"
_COMPACT = re.compile(r"((?:19|20)\d\d|9999)(?:(\d\d)(\d\d)?(?:\.0)?|-(\d\d))")
_MONTH_ALONE = (
    re.compile(rf"{_CENTURY}[-/m]{_MONTH}"),
    re.compile(rf"{_MONTH}[-/]{_CENTURY}"),
    re.compile(rf"{_NAME}(?:[-/ ]| ?['’])?{_YEAR}"),
    re.compile(rf"{_CENTURY}[-/ ]{_NAME}"),
)
_TIME = r"(\d{1,6}):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?\s?(?:([ap])\.?m\.?)?"
_ZONE = r"(?: ?(?:z|utc|gmt|[a-z]{1,3}[sde]t))?(?: ?[-+]\d\d(?::?\d\d)?)?"
_CLOCK = re.compile(rf"(?:t|,? *(?:at +)?){_TIME}{_ZONE}")
_SPAN = re.compile(rf"(?:(-?\d{{1,6}}) days?,? \+?|(-))?{_TIME}")
_CLOCK_AFTER_A_DATE = re.compile(CLOCK_AFTER_A_DATE)


class SpeltDay(NamedTuple):
    """Days since 1970 by each order of day and month, or None where that gives no date."""

    day_first: int | None
    month_first: int | None
    short_year: int | None = None
    """The year, where only two of its digits were written."""


def spelt_day(text: str) -> SpeltDay | None:
    text = text.strip()
    if match := _YEAR_FIRST.fullmatch(text):
        found = _day(match[1], int(match[2]), match[3])
        return None if found is None else SpeltDay(found, found)
    if match := _YEAR_LAST.fullmatch(text):
        one, mark, other, year = match.groups()
        if mark != "/" and len(one + other + year) < 6:
            return None  # 1.2.10 is more likely a version or a paragraph.
        readings = _day(year, int(other), one), _day(year, int(one), other)
    else:
        plain = " ".join(text.lower().split())
        match = next(filter(None, (each.fullmatch(plain) for each in _NAMED)), None)
        if match is None:
            return None
        year = match["year"]
        readings = (_day(year, _MONTHS.get(match["month"], 0), match["day"]),) * 2
    if readings == (None, None):
        return None
    return SpeltDay(*readings, _year(year) if len(year) == 2 else None)


def is_compact(text: str) -> bool:
    """As 20260131, 202601 and 2026-01 are."""
    return bool(_COMPACT.fullmatch(text.strip()))


def meant_day(text: str) -> SpeltDay | None:
    """Where a date is asked for, 20260131 is one too, and a month stands for its first day."""
    plain = text.strip().lower()
    if match := _COMPACT.fullmatch(plain):
        year, month, day = match[1], match[2] or match[4], match[3] or "1"
    elif match := next(filter(None, (each.fullmatch(plain) for each in _MONTH_ALONE)), None):
        year, month, day = match["year"], match["month"], "1"
    else:
        return day_in(text)
    found = _day(year, int(month) if month.isdecimal() else _MONTHS.get(month, 0), day)
    return (
        None if found is None else SpeltDay(found, found, _year(year) if len(year) == 2 else None)
    )


def shown_order(days: Iterable[SpeltDay | None]) -> bool | None:
    """Whether the day is first, if some of these can be read in only one way, and they agree."""
    shown = {day.month_first is None for day in days if day and None in day[:2]}
    return shown.pop() if len(shown) == 1 else None


def spelt_clock(text: str) -> int | None:
    """Microseconds since midnight, for what follows a date. A time zone is passed over."""
    match = _CLOCK.fullmatch(text.strip().lower())
    time = _microseconds(*match.groups()) if match else None
    return time if time is not None and time < DAY else None


def spelt_span(text: str) -> int | None:
    """Microseconds in a time of day or a duration. As in a spreadsheet, 1:30 is 90 minutes."""
    match = _SPAN.fullmatch(text.strip().lower())
    if match is None or (time := _microseconds(*match.groups()[2:])) is None:
        return None
    return -time if match[2] else int(match[1] or 0) * DAY + time


def day_in(text: str) -> SpeltDay | None:
    """The day of a date that may have a time after it."""
    clock = _CLOCK_AFTER_A_DATE.search(text := text.strip())
    if clock is None:
        return spelt_day(text)
    return None if spelt_clock(clock[0]) is None else spelt_day(text[: clock.start()])


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else LAST_SHORT_YEAR - (LAST_SHORT_YEAR - year) % 100


def _day(year: str, month: int, day: str) -> int | None:
    try:
        return datetime.date(_year(year), month, int(day)).toordinal() - _EPOCH
    except ValueError:
        return None


def _microseconds(
    hours: str, minutes: str, seconds: str | None, fraction: str | None, half: str | None
) -> int | None:
    hour = int(hours)
    if half:
        if hour > 12:
            return None
        hour = hour % 12 + 12 * (half == "p")
    whole = (hour * 60 + int(minutes)) * 60 + int(seconds or 0)
    return whole * SECOND + int((fraction or "").ljust(6, "0")[:6])
