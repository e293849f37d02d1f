"""Command-line flags, made from the parameter declarations."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.files import check_output
from binstudio.core.base.words import quoted
from binstudio.core.binning.modes import MODES
from binstudio.core.settings.parameters import Kind, Parameter, Settings

S = TypeVar("S", bound=Settings)
C = TypeVar("C", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
overwrite_flag = click.option("--overwrite", is_flag=True, help="Replace files that exist.")

_REPEATABLE = (Kind.COLUMNS, Kind.COLUMN_TYPES, Kind.STAND_INS)
_NEVER_JSON = (
    *(Kind.CELLS, Kind.FILE_IN, Kind.FILE_OUT, Kind.SHEET),
    *(Kind.COLUMN, Kind.OUTCOME, Kind.DATE_OR_COLUMN),
)
_PLACEHOLDERS = {
    Kind.WHOLE: "N",
    Kind.NUMBER: "NUMBER",
    Kind.NUMBERS: "LIST",
    Kind.COLUMN: "NAME",
    Kind.COLUMNS: "NAME",
    Kind.COLUMN_TYPES: "NAME=TYPE",
    Kind.STAND_INS: "MISSING=OTHER",
    Kind.FROM_EDITOR: "JSON",
    Kind.CHOICE: "CHOICE",
}


def flags_for(settings: type[Settings], prefix: str = "") -> Callable[[C], C]:
    """With a prefix, a flag whose name another group of settings has too is told apart."""
    parameters = {each.name: each for each in reversed(settings.declared())}

    def decorate(command: C) -> C:
        for each in parameters.values():
            kind, name = each.about.kind, prefix + each.name
            is_switch = kind is Kind.SWITCH
            flag = "--" + (each.name if is_switch else name).replace("_", "-")
            command = click.option(
                f"{flag}/--no-{flag[2:]}" if is_switch else flag,
                name,
                default=None,
                multiple=kind in _REPEATABLE,
                metavar=None if is_switch else _PLACEHOLDERS.get(kind, "TEXT"),
                help=_help(each),
            )(command)
        return command

    return decorate


def settings_from(settings: type[S], flags: dict[str, Any], prefix: str = "") -> S:
    given = {each: flags[prefix + each.name] for each in settings.declared()}
    return settings.from_keywords(
        {each.name: typed_value(each, raw) for each, raw in given.items() if raw not in (None, ())}
    )


def typed_value(parameter: Parameter, raw: Any) -> Any:
    """Text stays text, except JSON given to a parameter that may take a list or a table."""
    if isinstance(raw, tuple) and len(raw) == 1 and '"' in raw[0]:
        (raw,) = raw
    if parameter.about.kind in _NEVER_JSON or not (
        isinstance(raw, str) and raw.startswith(("{", "["))
    ):
        return raw
    try:
        return msgspec.json.decode(raw)
    except (msgspec.DecodeError, RecursionError) as error:
        if raw.startswith("[") and '"' not in raw:
            return raw  # Such as the names [0, 5); [5, 10).
        message = f"{parameter.about.label}: this is not valid JSON ({error})."
        raise StudioError(Code.UNREADABLE, message) from None


def check_targets(outputs: Iterable[Path | None], inputs: list[Path], overwrite: bool) -> None:
    paths = [path for path in outputs if path]
    for at, path in enumerate(paths):
        if not path.parent.is_dir():
            raise StudioError(
                Code.FAILED, f"{quoted(path)} cannot be written: its folder does not exist."
            )
        check_output(path, inputs, paths[:at])
    refuse_to_replace([] if overwrite else [path for path in paths if path.exists()])


def refuse_to_replace(paths: list[Path]) -> None:
    if paths:
        message = f"{quoted(paths[0].name)} already exists. Add --overwrite to replace it."
        raise StudioError(Code.FAILED, message)


def _help(parameter: Parameter) -> str:
    about, notes = parameter.about, []
    if about.choices:
        words = [key if key[0].isalpha() else label.lower() for key, label in about.choices.items()]
        notes.append(f"One of: {', '.join(words)}.")
    if modes := [key for key, mode in MODES.items() if parameter.name in mode.__struct_fields__]:
        notes.append(f"For {', '.join(modes)}.")
    if about.kind in _REPEATABLE:
        notes.append("Repeat the flag for each column.")
    default = about.placeholder if parameter.default is None else parameter.default
    if default != "" and not str(default).startswith("such as"):
        notes.append(f"[default: {str(default).lower()}]")
    return " ".join([f"{about.label}.", about.help, *notes])
