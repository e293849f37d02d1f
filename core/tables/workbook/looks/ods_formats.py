"""OpenDocument's number styles, which are trees, as Excel's patterns."""

import re
from collections.abc import Mapping

from ..package import Element

_FIELDS = {
    "day": ("d", "dd"),
    "day-of-week": ("ddd", "dddd"),
    "month": ("m", "mm"),
    "year": ("yy", "yyyy"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
    "text-content": ("@", "@"),
}
_USUAL_CONDITIONS = ([">=0"], [">0", "<0"], [">0", "<0", "=0"])
_MOST_DIGITS = 30


def local(name: str) -> str:
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local(name): value for name, value in element.items()}


def excel_pattern(style: Element, styles: Mapping[str, Element]) -> str:
    cases = [attributes(each) for each in style.iterfind("{*}map")]
    conditions = [each.get("condition", "").removeprefix("value()") for each in cases]
    sections = [
        ("" if conditions in _USUAL_CONDITIONS else f"[{condition}]") + _section(styles[name])
        for condition, each in zip(conditions, cases, strict=True)
        if (name := each.get("apply-style-name", "")) in styles
    ]
    return ";".join([*sections, _section(style)])


def _section(style: Element) -> str:
    pattern = ""
    for part in style:
        kind, said, text = local(part.tag), attributes(part), part.text or ""
        if kind in _FIELDS:
            pattern += "mm" * (said.get("textual") == "true")
            pattern += _FIELDS[kind][said.get("style") == "long"] + _decimals(said)
        elif kind in ("number", "scientific-number"):
            pattern += _number(part, said)
        elif kind == "fraction":
            pattern += "# ??/??"
        elif kind in ("text", "currency-symbol"):
            is_percent = local(style.tag) == "percentage-style"
            pattern += "%".join(map(_literal, text.split("%"))) if is_percent else _literal(text)
        elif kind == "text-properties" and said.get("color") == "#ff0000":
            pattern += "[Red]"
    if attributes(style).get("truncate-on-overflow") == "false":
        return re.sub("h+|m+|s+", r"[\g<0>]", pattern, count=1)
    return pattern


def _number(part: Element, said: Mapping[str, str]) -> str:
    if "decimal-places" not in said and _count(said, "min-integer-digits") < 2 and not len(part):
        return "General"
    inserts = {_count(attributes(each), "position"): _literal(each.text or "") for each in part}
    if said.get("grouping") == "true":
        inserts[3] = ","
    digits = ("0" * _count(said, "min-integer-digits")).rjust(max(inserts, default=0) + 1, "#")
    whole = "".join(digit + inserts.get(len(digits) - at, "") for at, digit in enumerate(digits, 1))
    exponent = _count(said, "min-exponent-digits")
    return whole + _decimals(said) + ("E+" + "0" * exponent) * bool(exponent)


def _decimals(said: Mapping[str, str]) -> str:
    most = _count(said, "decimal-places")
    least = _count(said, "min-decimal-places") if "min-decimal-places" in said else most
    return "." + ("0" * least).ljust(most, "#") if most else ""


def _count(said: Mapping[str, str], name: str) -> int:
    return min(int(said.get(name, 0)), _MOST_DIGITS)


def _literal(text: str) -> str:
    return re.sub(r"[^-:/() ]", r"\\\g<0>", text)
