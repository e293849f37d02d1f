"""A parameter that is a list of small records, such as a filter's conditions."""

from collections.abc import Callable, Mapping
from typing import Any

from ..base.errors import Code, StudioError
from ..base.words import folded, joined, listed, quoted

MOST_RECORDS = 1000


def as_records(raw: Any) -> list[dict[str, Any]]:
    """Unchecked. A bare name is short for {"column": name}, and a number for {"value": number}."""
    items = [] if raw is None else raw if isinstance(raw, list) else [raw]
    return [
        each if isinstance(each, dict) else {"column" if isinstance(each, str) else "value": each}
        for each in items
    ]


def records_reader(record_type: Any) -> Callable[[Any], list[Any]]:
    """For `About.reader`. The record's `read` takes the raw values by keyword, and checks them."""

    def read(raw: Any) -> list[Any]:
        records, known = as_records(raw), record_type.__struct_fields__
        if len(records) > MOST_RECORDS:
            raise StudioError(Code.WRONG_COUNT, f"there can be at most {MOST_RECORDS:,}.")
        if unknown := [key for each in records for key in each if key not in known]:
            message = f"there is no {listed(unknown[:1])} here. There are: {joined(known)}."
            raise StudioError(Code.UNREADABLE, message)
        return [record_type.read(**each) for each in records]

    return read


def read_key(raw: object, choices: Mapping[str, str], code: Code = Code.UNREADABLE) -> Any:
    """One of the choices, given as its key or its label."""
    typed = folded(raw)
    for key, label in choices.items():
        is_spelt_out = typed and folded(key) == typed.replace("-", "_")
        if raw == key or is_spelt_out or typed == folded(label):
            return key
    raise StudioError(code, f"{quoted(raw)} is unknown. Choose {listed(choices, 'or')}.")


def read_name(raw: object) -> str:
    if raw is None:
        raise StudioError(Code.EMPTY, "choose a column.")
    return str(raw)
