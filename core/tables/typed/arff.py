"""Weka's ARFF."""

import io
import re

import pandas as pd

from ...base import limits

_DECLARATION = re.compile(
    r"""(?im)^[ \t]*@attribute[ \t]+('[^'\n]*'|"[^"\n]*"|[^\s'"{]+)[ \t]*(\{.*\}|\w+).*"""
)


def read_arff(text: str) -> pd.DataFrame:
    import arff

    wholes = set()

    def plain_declaration(found: re.Match[str]) -> str:
        """The library knows no tabs, ranges, comments or dates, and takes whole numbers by way of
        floats. Dates and whole numbers go as text."""
        name, kind = found.groups()
        if kind.lower() == "integer":
            wholes.add(name.strip("'\""))
        return f"@attribute {name} {'string' if kind.lower() in ('integer', 'date') else kind}"

    text = io.StringIO(text, newline=None).read()
    text = re.sub(r"(?im)^[ \t]*@relation\b.*", "@relation r", text, count=1)
    try:
        document = arff.loads(_DECLARATION.sub(plain_declaration, text))
    except arff.ArffException as error:
        raise ValueError(str(error)) from error
    kinds = {
        name: "float64" if kind in ("NUMERIC", "REAL") else "str"
        for name, kind in document["attributes"]
    }
    limits.check_table(len(document["data"]), len(kinds))
    table = pd.DataFrame(document["data"], columns=list(kinds), dtype=object).astype(kinds)
    for name in wholes:
        numbers = pd.to_numeric(table[name], dtype_backend="numpy_nullable")
        is_plain = numbers.dtype.kind == "f" or not numbers.hasnans
        table[name] = numbers.astype(numbers.dtype.type) if is_plain else numbers
    return table
