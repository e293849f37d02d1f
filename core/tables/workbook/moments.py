"""Dates, times of day and durations, which a workbook stores as numbers of days."""

from __future__ import annotations

import datetime

import numpy as np
from numpy.typing import NDArray

from ...base import lazy_polars as pl

Days = NDArray[np.float64]

DAY_SECONDS = 86_400
DAYS_TO_1904 = 1462
FIRST_SURE_DAY = 61
"""Excel takes 1900 for a leap year, so spreadsheets disagree about days before its 1 March."""
END_DAY = 2_958_466
"""1 January 10000."""

_DAY_ZERO, _ONE_DAY = datetime.datetime(1899, 12, 30), datetime.timedelta(1)
_DAYS_TO_1970 = 25_569


def days_of(value: datetime.date | datetime.time | datetime.timedelta) -> float:
    if isinstance(value, datetime.timedelta):
        return value / _ONE_DAY
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(_DAY_ZERO, value)
    elif not isinstance(value, datetime.datetime):
        value = datetime.datetime.combine(value, datetime.time())
    days = (value - _DAY_ZERO) / _ONE_DAY
    return days - (2 <= days < FIRST_SURE_DAY)


def days_of_dates(dates: pl.Series) -> pl.Series:
    microseconds = (
        dates.cast(pl.Datetime("us")).cast(pl.Int64) + _DAYS_TO_1970 * DAY_SECONDS * 10**6
    )
    return microseconds / (DAY_SECONDS * 10**6)


def date_texts(days: Days) -> pl.Series:
    """2024-01-31, with the time if there is one."""
    days = days + ((days >= 1) & (days < FIRST_SURE_DAY - 1))
    moments = pl.Series(_milliseconds(days) - _DAYS_TO_1970 * DAY_SECONDS * 1000)
    texts = moments.cast(pl.Datetime("ms")).dt.to_string("%Y-%m-%d %H:%M:%S%.f")
    return texts.str.strip_suffix(" 00:00:00")


def clock_texts(days: Days) -> pl.Series:
    """09:30:00, or 30:00:00, or -06:00:00."""
    signed = pl.Series(_milliseconds(days))
    hours, rest = signed.abs() // 3_600_000, signed.abs() % 3_600_000
    sign = pl.Series(["", "-"]).gather((signed < 0).cast(pl.UInt8))
    minutes = (rest * 10**6).cast(pl.Time).dt.to_string(":%M:%S%.f")
    return sign + hours.cast(pl.String).str.zfill(2) + minutes


def seconds_of(days: Days) -> Days:
    return _milliseconds(days) / 1000


def _milliseconds(days: Days) -> NDArray[np.int64]:
    """Excel shows nothing finer."""
    return np.rint(days * (DAY_SECONDS * 1000)).astype(np.int64)
