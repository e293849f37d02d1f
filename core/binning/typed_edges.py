"""Edges, codes and groups as a person types them or the editor sets them."""

import datetime
import re
from itertools import pairwise
from typing import Any, TypeAlias

from ..base import limits
from ..base.decimals import Number, written
from ..base.errors import Code, StudioError
from ..base.words import folded, quoted
from ..columns.classes import class_name
from ..settings.typed_dates import read_date, read_duration, written_duration
from ..settings.typed_numbers import read_number, read_numbers

Typed: TypeAlias = Number | str
"""A number, a date as 2026-01-31, or a time as 1:30."""

EPOCH = datetime.date(1970, 1, 1)

_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d|\d[ -]?[^\W\d]{3}|[^\W\d]{3}\.? \d")
_INFINITY = re.compile(r"([-−+]?)(?:inf|infinity|∞)", re.IGNORECASE)
_OUTER_INFINITIES = re.compile(
    r"^[\s\[]*[-−](?:inf|infinity|∞)\s*([,;\n\t]|$)|(^|[,;\n\t])\s*\+?(?:inf|infinity|∞)[\s,;\]]*$",
    re.IGNORECASE,
)


def read_typed(raw: object) -> Typed:
    if isinstance(raw, datetime.timedelta):
        return written_duration(raw.total_seconds())
    if isinstance(raw, datetime.date) or _DATE.search(str(raw)):
        return read_date(raw).isoformat()
    return written_duration(read_duration(raw)) if ":" in str(raw) else read_number(raw)


def read_typed_list(raw: object) -> list[Typed]:
    if isinstance(raw, str) and (":" in raw or _DATE.search(raw)):
        # The comma of "Jan 15, 2027" separates nothing.
        items = re.split(r"[;\n\t]|,(?! *\d{4}\b(?![-/.:]))", raw.strip().strip("[]"))
        raw = [item.strip() for item in items if item.strip()]
    if isinstance(raw, str):
        return [*read_numbers(raw)]
    return [read_typed(item) for item in (raw if isinstance(raw, list) else [raw])]


def kind_of(typed: Typed) -> str:
    return "number" if not isinstance(typed, str) else "time" if ":" in typed else "date"


def position(typed: Typed) -> Number:
    """A date counts in days, and a time in seconds."""
    if not isinstance(typed, str):
        return typed
    return read_duration(typed) if ":" in typed else (read_date(typed) - EPOCH).days


def read_edges(raw: object) -> list[Typed]:
    count = len(raw) if isinstance(raw, list) else max(map(str(raw).count, ";\n\t,")) // 2
    limits.check(count, limits.BINS, "there are", "edges")
    edges = read_typed_list(_without_outer_infinities(raw))
    limits.check(len(edges) + 1, limits.BINS, "these edges make", "bins")
    if len(kinds := sorted(set(map(kind_of, edges)))) > 1:
        raise StudioError(Code.UNREADABLE, f"these are {kinds[0]}s and {kinds[1]}s. Type one kind.")
    _check_rising(edges)
    return edges


def read_rising_numbers(raw: object) -> list[Number]:
    numbers = read_numbers(raw)
    limits.check(len(numbers) + 1, limits.BINS, "these make", "bins")
    _check_rising([*numbers])
    return numbers


def read_category_lists(raw: Any) -> list[list[str | None]]:
    """The categories of each bin, with None for all the others."""
    if not isinstance(raw, list):
        raise StudioError(Code.UNREADABLE, "give a list of categories for each bin.")
    limits.check(len(raw), limits.BINS, "there are", "bins")
    groups = []
    seen: set[str | None] = set()
    for members in raw:
        names = [
            None if each is None else class_name(each).strip()
            for each in (members if isinstance(members, list) else [members])
        ]
        own = {name and folded(name): name for name in names if name != ""}
        if not own:
            raise StudioError(Code.EMPTY, "a group has no categories. Give it some, or remove it.")
        if repeated := next((key for key in own if key in seen), ""):
            message = f"{quoted(own[repeated])} is in two groups. Keep it in one."
            raise StudioError(Code.UNREADABLE, message)
        seen.update(own)
        groups.append(list(own.values()))
    return groups


def _without_outer_infinities(raw: object) -> object:
    """The end bins are open-ended anyway."""
    if isinstance(raw, str):
        # The semicolon stays, for it says what a comma means.
        return _OUTER_INFINITIES.sub(lambda found: found[1] or found[2] or "", raw)
    if not isinstance(raw, list) or not raw:
        return raw
    first, last = (_INFINITY.fullmatch(str(raw[end]).strip()) for end in (0, -1))
    start, drops_last = bool(first and first[1] in ("-", "−")), bool(last and last[1] in ("", "+"))
    return raw[start : len(raw) - drops_last]


def _check_rising(edges: list[Typed]) -> None:
    for earlier, later in pairwise(edges):
        if position(later) <= position(earlier):
            first, second = (e if isinstance(e, str) else written(e) for e in (earlier, later))
            raise StudioError(
                Code.NOT_ASCENDING,
                f"{second} comes after {first}, but each must be greater than the one before. "
                "Put them in rising order, each once.",
            )
