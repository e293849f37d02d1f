"""The parameters that every binning mode shares, and how they combine with a mode's own."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self, TypeAlias

from ..base.decimals import Number
from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import joined, quoted
from ..columns.names import OutputModeParameter
from ..columns.selection import Selection, read_selection
from ..settings.parameters import About, Kind, Parameter, Settings, Values, is_blank
from ..settings.typed_numbers import read_numbers
from .exact_edges import Closed
from .mode import Mode
from .modes import MODES
from .typed_edges import read_edges

BinValues: TypeAlias = Literal["number", "range", "name", "mean", "target_mean", "woe"]

EventParameter: TypeAlias = Annotated[
    str | None,
    About(
        Kind.OUTCOME,
        "Outcome of interest",
        "For a target with two classes: the one whose rate is shown, such as a default.",
        when=("target", None),
        placeholder="The rarer class",
        reader=lambda raw: str(raw).removesuffix(".0") if type(raw) is float else str(raw),
    ),
]

_MOST_SPECIAL_VALUES = 100


def _read_names(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {column: _read_names(names) for column, names in raw.items()}
    typed = raw.split(";" if ";" in raw else ",") if isinstance(raw, str) else raw
    names = [str(name).strip() for name in typed] if isinstance(typed, list) else []
    if not names or not all(names):
        raise StudioError(Code.EMPTY, "a name is empty. Give every bin one.")
    if len(set(names)) < len(names):
        raise StudioError(Code.WRONG_COUNT, "two bins have the same name. Give each its own.")
    return names


def _read_edited_edges(raw: Any) -> Any:
    return {name: read_edges(each) for name, each in raw.items()} if isinstance(raw, dict) else raw


def _read_special_values(raw: Any) -> list[Number]:
    codes = list(dict.fromkeys(read_numbers(raw)))
    if len(codes) > _MOST_SPECIAL_VALUES:
        raise StudioError(Code.UNREADABLE, f"there can be at most {_MOST_SPECIAL_VALUES}.")
    return codes


class BinningOptions(Settings, frozen=True, kw_only=True):
    method: Mode
    """The chosen mode, holding its own parameters."""

    mode: Annotated[
        str,
        About(
            Kind.CHOICE,
            "Binning mode",
            "How the edges between the bins are found.",
            choices={key: mode.label for key, mode in MODES.items()},
            bad_value_code=Code.UNKNOWN_MODE,
            explained=True,
        ),
    ] = "quantiles"
    columns: Annotated[
        Selection | None,
        About(
            Kind.COLUMNS,
            "Columns to bin",
            "Each column gets its own edges, found with the same settings.",
            placeholder="All numeric columns",
            reader=read_selection,
        ),
    ] = None
    target: Annotated[
        str | None,
        About(
            Kind.COLUMN,
            "Target column",
            "The outcome you want to predict. Some modes need it; with the others it only adds "
            "rates to the preview.",
            placeholder="None",
        ),
    ] = None
    event: EventParameter = None
    output_mode: OutputModeParameter = "append"
    bin_values: Annotated[
        BinValues,
        About(
            Kind.CHOICE,
            "Write each bin as",
            "What goes in the new column. Means and weights are learnt once, when fitting.",
            choices={
                "number": "Its number",
                "range": "Its range, in words",
                "name": "A name of mine",
                "mean": "The mean of its values",
                "target_mean": "The target's mean or rate",
                "woe": "Weight of evidence",
            },
        ),
    ] = "number"
    names: Annotated[
        list[str] | dict[str, list[str]] | None,
        About(
            Kind.TEXT,
            "Bin names",
            "One name for each bin, lowest first, with commas or semicolons between them.",
            required=True,
            when=("bin_values", "name"),
            placeholder="such as Low, Middle, High",
            reader=_read_names,
        ),
    ] = None
    categorical: Annotated[
        bool,
        About(
            Kind.SWITCH,
            "Tag columns as categorical",
            "Later steps then treat the bins as ordered groups, and not as amounts.",
        ),
    ] = True
    closed: Annotated[
        Closed,
        About(
            Kind.CHOICE,
            "A value on an edge goes to",
            "With an edge at 18: is 18 in the bin below, or in the bin above, as with age bands?",
            choices={"right": "the lower bin", "left": "the upper bin"},
        ),
    ] = "right"
    special_values: Annotated[
        list[Number] | None,
        About(
            Kind.NUMBERS,
            "Special codes",
            "Numbers that are not amounts, such as -99 for unknown. Each gets a bin of its own.",
            advanced=True,
            placeholder="such as -99",
            reader=_read_special_values,
        ),
    ] = None
    missing_bin: Annotated[
        bool,
        About(
            Kind.SWITCH,
            "Give blanks their own bin",
            "It comes last. Otherwise blanks stay blank.",
            advanced=True,
        ),
    ] = False
    edited_edges: Annotated[
        dict[str, list[Number]] | None,
        About(
            Kind.FROM_EDITOR,
            "Edited edges",
            "A list of edges for each column edited by hand. They replace the mode's until Reset.",
            reader=_read_edited_edges,
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.target is None and self.method.supervised:
            message = f"{self.method.label} needs a target column: the outcome to predict."
            raise StudioError(Code.NO_TARGET, f"{message} Choose one.", "target")
        if self.target is None and self.bin_values in ("target_mean", "woe"):
            message = "A target mean or weight of evidence needs a target column. Choose one."
            raise StudioError(Code.NO_TARGET, message, "target")

    def columns_used(self) -> list[str] | None:
        """Those whose values fitting looks at, or None if it may be any."""
        if not isinstance(self.columns, list):
            return None
        return [*self.columns, *filter(None, [self.target])]

    @classmethod
    def declared(cls) -> tuple[Parameter, ...]:
        mode, *shared = super().declared()
        return (mode, *(each for m in MODES.values() for each in m.declared()), *shared)

    @classmethod
    def shown(cls, values: Values) -> list[Parameter]:
        chooser, *shared = super().shown(values)
        mode = cls.chosen_mode(values)
        if mode is None:
            return [chooser, *shared]
        chooser = replace(chooser, about=replace(chooser.about, help=describe_mode(mode)))
        return [chooser, *mode.shown(values), *shared]

    @classmethod
    def chosen_mode(cls, values: Values) -> type[Mode] | None:
        try:
            return MODES[super().declared()[0].read(values.get("mode"))]
        except StudioError:
            return None

    @classmethod
    def read(cls, values: Values) -> Self:
        read = cls.read_each(values)
        mode = MODES[read["mode"]]
        own = {each.name: read.pop(each.name) for each in mode.shown(values)}
        return cls(method=mode(**own), **read)

    @classmethod
    def from_keywords(cls, keywords: Values) -> Self:
        """A keyword that the mode does not use is never dropped in silence."""
        if not is_blank(keywords.get("names")):
            keywords = {"bin_values": "name", **keywords}
        cls.check_names(keywords)
        used = {each.name for each in cls.shown(keywords)}
        unused = [name for name, raw in keywords.items() if name not in used and raw is not None]
        for name in unused if "mode" not in keywords else ():
            if owners := [k for k, m in MODES.items() if name in m.__struct_fields__]:
                message = f"{quoted(name)} belongs to the mode {joined(owners, 'or')}."
                raise StudioError(Code.UNREADABLE, f"{message} Choose that mode too.", "mode")
        options = cls.read(keywords)
        if unused:
            notify(f"These settings have no use for {joined(unused, 'or')}, so it was ignored.")
        return options


def describe_mode(mode: type[Mode]) -> str:
    return " ".join((mode.__doc__ or "").split())
