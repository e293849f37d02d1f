"""Deciding each column's type and decimal mark, from the survey of all its rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, listed, quoted
from ..columns.diagnosis import two_readings
from ..columns.read_as import ReadAs
from ..columns.survey import MARKS, Seen, Survey
from ..columns.text_numbers import DecimalMark
from .options import ColumnType, TextOptions

PlanKind: TypeAlias = Literal["text", "whole", "float", "date", "switch", "duration"]

_STORED_KINDS: dict[Seen, PlanKind] = {
    Seen.ONLY_DATES: "date",
    Seen.ONLY_SWITCHES: "switch",
    Seen.ONLY_DURATIONS: "duration",
}
_USUAL_MARKS: dict[str | None, DecimalMark] = {",": ".", ";": ","}


@dataclass(frozen=True)
class Plan:
    kind: PlanKind
    mark: DecimalMark | None = None
    """None unless some of its numbers have a mark."""
    has_blanks: bool = False

    @property
    def is_number(self) -> bool:
        return self.kind in ("whole", "float")


@dataclass(frozen=True)
class Wish:
    """What the user set for a column, or a transform remembers of it."""

    kind: ColumnType | None = None
    chosen_mark: DecimalMark | None = None
    former_mark: DecimalMark | None = None

    def with_memory(self, read_as: ReadAs) -> "Wish":
        kind = self.kind or ("number" if read_as.words_as_blanks else None)
        return Wish(kind, self.chosen_mark, read_as.decimal)


def wishes_for(
    names: list[str], options: TextOptions, remembered: Mapping[str, ReadAs]
) -> dict[str, Wish]:
    types, known = options.column_types or {}, set(map(folded, names))
    if unknown := [name for name in types if folded(name) not in known]:
        notify(f"A type is set for {listed(unknown)}, but there is no such column.", "column_types")
    loose = {folded(name): kind for name, kind in types.items() if name not in names}
    former = {folded(name): each for name, each in remembered.items()}

    def wish(name: str) -> Wish:
        own = Wish(types.get(name) or loose.get(folded(name)), options.decimal)
        return own.with_memory(former.get(folded(name), ReadAs()))

    return {name: wish(name) for name in names}


def plan_for(found: Survey, wish: Wish, open_mark: DecimalMark = ".") -> Plan:
    """`open_mark` is for cells like 1.250, if nothing else settles them."""
    if wish.kind != "number":
        if stored := [kind for flag, kind in _STORED_KINDS.items() if flag in found.seen]:
            return Plan(stored[0])
        if found.obstacle() or len({wish.chosen_mark, found.fitting_mark} - {None}) > 1:
            return Plan("text")
        if Seen.NUMBER not in found.seen:
            return Plan("text" if Seen.FILLED in found.seen else "float")
    mark = wish.chosen_mark or found.mark or open_mark
    other_mark = Seen.ONLY_COMMA_FITS if mark == "." else Seen.ONLY_POINT_FITS
    kind: PlanKind = "whole" if found.is_whole(mark) and other_mark not in found.seen else "float"
    used_mark = mark if found.seen & MARKS else None
    return Plan(kind, used_mark, Seen.BLANK in found.seen)


def is_open(found: Survey, wish: Wish) -> bool:
    """Whether it has cells like 1.250, and none that shows what the mark is."""
    return bool(plan_for(found, wish).mark and not (wish.chosen_mark or found.mark))


def agreed_mark(surveys: Iterable[Survey]) -> DecimalMark | None:
    shown = {each.mark for each in surveys if each.mark and not each.obstacle()}
    return shown.pop() if len(shown) == 1 else None


def plan_columns(
    surveys: Mapping[str, Survey],
    wishes: Mapping[str, Wish],
    agreed: DecimalMark | None,
    separator: str | None,
) -> dict[str, Plan]:
    """`agreed` is the mark that the file's other columns show. Notices say what was converted."""
    plans = {}
    for name, found in surveys.items():
        wish, mark = wishes[name], None
        if not is_open(found, wish):
            plans[name] = plan_for(found, wish)
        elif mark := _open_mark(name, found, agreed, wish.former_mark, separator):
            plans[name] = plan_for(found, wish, mark)
        else:
            message = f"Column {quoted(name)} {two_readings(found)}"
            if wish.kind == "number":
                raise StudioError(Code.UNREADABLE, message, "decimal")
            notify(f"{message} Until then it is text.", "decimal")
            plans[name] = Plan("text")
    if converted := [
        name
        for name, plan in plans.items()
        if plan.is_number
        and surveys[name].seen & (Seen.DRESSED | (MARKS if plan.mark == "," else Seen.COMMA))
    ]:
        notify(
            "Read as numbers, allowing for decimal commas, thousands marks, currency, percent "
            f"or brackets: {listed(converted)}."
        )
    return plans


def _open_mark(
    name: str,
    found: Survey,
    agreed: DecimalMark | None,
    former: DecimalMark | None,
    separator: str | None,
) -> DecimalMark | None:
    """For cells like 1.250 when no other cell of the column helps. None where it is truly open."""
    seen = found.seen
    has_only_commas = seen & MARKS == Seen.COMMA
    if found.rests_on_strays:
        usual = agreed or former or _USUAL_MARKS.get(separator)
        if usual != found.fitting_mark:
            return None
    # Decimals drop a trailing zero or pad every cell. 1,250 beside 980 is neither.
    if separator == "," and has_only_commas and agreed == "," and Seen.UNMARKED in seen:
        return former or _guessed(name, "comma", "thousands", ".")
    if agreed or former:
        return agreed or former
    if Seen.ONLY_POINT_FITS in seen or separator == ",":
        return "."
    if found.units - {"%"}:
        return "." if found.units & set("$£Ł") and separator != ";" else None
    if has_only_commas and separator == ";":
        return _guessed(name, "comma", "decimals", ",")
    if Seen.COMMA in seen or separator == ";":
        return None
    if Seen.UNMARKED not in seen:
        return "."
    return None if Seen.ENDS_IN_ZERO in seen else _guessed(name, "point", "decimals", ".")


def _guessed(name: str, sign: str, meaning: str, mark: DecimalMark) -> DecimalMark:
    message = f"In {quoted(name)} the {sign} could mark thousands or decimals. It was read as"
    notify(f"{message} {meaning}. If that is wrong, set the Decimal mark.", "decimal")
    return mark
