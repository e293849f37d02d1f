"""The number formats that show a text file's numbers as they were typed."""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...base import lazy_polars as pl
from ...columns.distinct import distinct_texts
from ...columns.text_numbers import SPACER, UNIT, DecimalMark, is_number, tidied
from .number_formats import NumberFormat

_MOST_DECIMALS = 15


def formats_like(
    typed: pl.Series, mark: DecimalMark, plain: NumberFormat
) -> tuple[NDArray[np.integer], dict[int, NumberFormat]]:
    """Each cell's key, and the format of each key. `plain` is for a column that needs none."""
    if not typed.str.contains(rf"[^-0-9{mark}]|[{mark}][0-9]*0$").any():
        return np.zeros(len(typed), np.int8), {0: plain}
    shaped = typed.str.replace_many(list("023456789"), ["1"])
    places, shapes = distinct_texts(pa.chunked_array([shaped.to_arrow()]))
    shapes = tidied(pl.Series(shapes)).to_list()
    group = "," if mark == "." else r"\."
    numbers = "\n".join(filter(is_number, shapes))
    whole = "#,##0" if re.search(f"1(?:{group}|{SPACER})111", numbers) else "0"
    patterns = [_pattern(shape, mark, whole, "(" in numbers) or plain for shape in shapes]
    keys = {pattern: key for key, pattern in enumerate(dict.fromkeys(patterns))}
    return np.array([keys[each] for each in patterns]).take(places), dict(enumerate(keys))


def _pattern(shape: str, mark: DecimalMark, whole: str, has_brackets: bool) -> str | None:
    """None for a word, or a number with an exponent."""
    if not is_number(shape) or re.search("(?i)[1.,]e[-+]?1|inf|∞", shape):
        return None
    decimals = re.search(rf"(?<!kr)[{mark}]([0-9]+)", shape)
    digits = whole + ("." + "0" * min(len(decimals[1]), _MOST_DECIMALS) if decimals else "")
    if unit := re.search(rf"(\s?)({UNIT})(\s?)", shape):
        sign = unit[2].replace("Ł", "£")
        if sign == "%":
            digits += sign
        elif "1" in shape[: unit.start()]:
            digits += f'"{" " * len(unit[1])}{sign}"'
        else:
            digits = f'"{sign}{" " * len(unit[3])}"{digits}'
    if has_brackets:
        return f"{digits};\\({digits}\\)"
    return None if digits == "0" else digits
