"""Numbers, and lists of them, as people type them into a field."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from ..base.decimals import Number, exact, rounded, written
from ..base.errors import Code, StudioError
from ..base.words import quoted

_NUMBER = re.compile(r"([-+]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][-+]?\d{1,3})?) ?(%?)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?%?")
_GROUPED_BY_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?%?")


def read_number(raw: object) -> Number:
    if isinstance(raw, str | Decimal):
        text = str(raw).strip().replace("−", "-")
        if _GROUPED.fullmatch(text):
            raise _thousands_error(text)
        if match := _NUMBER.fullmatch(text.replace(",", ".")):
            value = Fraction(Decimal(match[1])) / (100 if match[2] else 1)
            if abs(value) < 1.7976931348623157e308:
                return rounded(value)
    elif isinstance(raw, float) and math.isfinite(raw):
        return raw + 0.0
    elif isinstance(raw, int) and not isinstance(raw, bool) and raw.bit_length() < 1024:
        return rounded(exact(raw))
    raise StudioError(Code.UNREADABLE, f"{quoted(raw)} is not a number. Type one such as 42.5.")


def read_amount(text: str) -> Number:
    """One to be set against a column's cells, and so often typed as the file has it: 1.500."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d\d0|,\d{3})", text := text.strip()):
        whole, small = re.sub("[.,]", "", text), written(float(text.replace(",", ".")))
        message = f"{quoted(text)} can be read two ways. Type {whole} or {small}."
        raise StudioError(Code.UNREADABLE, message)
    return read_number(text)


def read_numbers(raw: object) -> list[Number]:
    """Commas separate, unless there are semicolons: then a comma is the decimal mark."""
    if isinstance(raw, str):
        raw = _split(raw.strip().strip("[]"))
    return [read_number(item) for item in (raw if isinstance(raw, list) else [raw])]


def _split(text: str) -> list[str]:
    if ";" in text:
        items = [item.strip() for item in re.split(r"[;\n\t]", text)]
        suspects = [item for item in items if _GROUPED_BY_POINTS.fullmatch(item)]
    else:
        items = [item.strip() for item in re.split(r"[,\n\t]", text)]
        runs = re.split(r",? +|[\n\t]", text)
        # Alone, 100,200,300 is three edges. Among spaced-out items, or as 1,500, it is suspect.
        suspects = [
            run
            for run in runs
            if re.search(r"\d,0\d\d(?!\d)", run)
            or (_GROUPED.fullmatch(run) and (len(runs) > 1 or re.fullmatch(r"-?[1-9],\d{3}", run)))
        ]
    if suspects:
        raise _thousands_error(suspects[0])
    return [item for item in items if item]


def _thousands_error(text: str) -> StudioError:
    return StudioError(
        Code.UNREADABLE,
        f"{quoted(text)} looks as if it has thousands marks. Leave them out, and put a comma and "
        "a space between numbers: 1500, 2500, 10000.",
    )
