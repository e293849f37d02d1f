"""Deciding each column's type and decimal mark, from the survey of all its rows."""

from collections.abc import Mapping

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from ..columns.diagnosis import two_readings
from ..columns.text_numbers import Seen, Survey
from .options import ColumnType, DecimalMark, TextOptions
from .unconverted_column import Plan

_MARKS = Seen.POINT | Seen.COMMA


def wishes_for(names: list[str], options: TextOptions) -> dict[str, ColumnType | None]:
    wishes = options.column_types or {}
    loose = {folded(name): kind for name, kind in wishes.items() if name not in names}
    return {name: wishes.get(name) or loose.get(folded(name)) for name in names}


def plan_columns(
    surveys: Mapping[str, Survey], options: TextOptions, separator: str | None
) -> tuple[dict[str, Plan], DecimalMark]:
    """A plan for each column, and the file's decimal mark. Notices say what was converted."""
    known = set(map(folded, surveys))
    if unknown := [name for name in options.column_types or () if folded(name) not in known]:
        notify(f"A type is set for {listed(unknown)}, but there is no such column.", "column_types")
    shown = {each.mark for each in surveys.values() if each.mark and not each.obstacle()}
    agreed = shown.pop() if len(shown) == 1 else None
    plans = {
        name: _plan(name, surveys[name], wish, options.decimal, agreed, separator)
        for name, wish in wishes_for(list(surveys), options).items()
    }
    numeric = {name: plan for name, plan in plans.items() if plan.kind in ("whole", "float")}
    if converted := [
        name
        for name, plan in numeric.items()
        if surveys[name].seen & (Seen.DRESSED | (_MARKS if plan.mark == "," else Seen.COMMA))
    ]:
        notify(
            "Read as numbers, allowing for decimal commas, thousands marks, currency, percent "
            f"or brackets: {listed(converted)}."
        )
    used = {plan.mark for name, plan in numeric.items() if surveys[name].seen & _MARKS}
    usual: DecimalMark = "," if separator == ";" else "."
    return plans, options.decimal or agreed or (used.pop() if len(used) == 1 else usual)


def _plan(
    name: str,
    found: Survey,
    wish: ColumnType | None,
    chosen: DecimalMark | None,
    agreed: DecimalMark | None,
    separator: str | None,
) -> Plan:
    if wish != "number":
        if found.seen & (Seen.ONLY_DATES | Seen.ONLY_SWITCHES):
            return Plan("date" if Seen.ONLY_DATES in found.seen else "switch")
        if found.obstacle() or (chosen and found.mark not in (None, chosen)):
            return Plan("text")
        if Seen.NUMBER not in found.seen:
            return Plan("text" if Seen.FILLED in found.seen else "float")
    mark = chosen or found.mark or agreed or _likely_mark(name, found, separator)
    if mark is None:
        message = f"Column {quoted(name)} {two_readings(found.example)}"
        if wish == "number":
            raise StudioError(Code.UNREADABLE, message, "decimal")
        notify(f"{message} Until then it is text.", "decimal")
        return Plan("text")
    other_mark = Seen.ONLY_COMMA_FITS if mark == "." else Seen.ONLY_POINT_FITS
    is_whole = found.is_whole(mark) and other_mark not in found.seen
    return Plan("whole" if is_whole else "float", mark, has_blanks=Seen.BLANK in found.seen)


def _likely_mark(name: str, found: Survey, separator: str | None) -> DecimalMark | None:
    """For cells like 1.250 when no other cell helps. None where it is truly open."""
    seen = found.seen
    if Seen.ONLY_POINT_FITS in seen or not seen & _MARKS:
        return "."
    if found.units - {"%"}:
        return "." if found.units & set("$£Ł") and separator != ";" else None
    if seen & _MARKS == Seen.COMMA and separator == ";":
        _notify_of_guess(name, "comma")
        return ","
    if Seen.COMMA in seen or separator == ";":
        return None
    # Decimals drop a trailing zero or pad every cell. 1.250 beside 980 is neither.
    if separator == "," or Seen.UNMARKED not in seen:
        return "."
    if Seen.ENDS_IN_ZERO in seen:
        return None
    _notify_of_guess(name, "point")
    return "."


def _notify_of_guess(name: str, mark: str) -> None:
    message = f"In {quoted(name)} the {mark} could mark thousands or decimals. It was read as"
    notify(f"{message} decimals. If that is wrong, set the Decimal mark.", "decimal")
