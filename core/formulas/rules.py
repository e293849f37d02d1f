"""What a transform does to each column, in terms that any formula language can say."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..base.decimals import Number
from ..base.errors import Code, StudioError
from ..base.words import folded, quoted
from ..binning.fitted.column import FittedColumn
from ..binning.fitted.partitions import Intervals
from ..binning.transform import BinningTransform
from ..columns.names import arrange
from ..kernels.thresholds import Closed
from ..transforms.indicators import IndicatorTransform
from ..transforms.normalize import NormalizeTransform
from ..transforms.protocol import ITransform

Value = Number | str

_SWITCHES = {"true": True, "false": False}


@dataclass(frozen=True)
class Binned:
    source: str
    closed: Closed
    edges: Sequence[Number]
    values: Sequence[Value]
    special: dict[Number, Value]
    blank: Value | None
    is_whole: bool
    """Whether its values are bin numbers, and not amounts that happen to be whole."""


@dataclass(frozen=True)
class Scaled:
    source: str
    centre: float
    spread: float


@dataclass(frozen=True)
class Flagged:
    source: str
    category: Value
    ignores_case: bool
    switch: bool | None = None
    """The category as true or false, where the column holds nothing else."""

    def refuse_dates(self, pattern: str) -> None:
        """Categories match by their text, and each program has its own text for a date."""
        if re.fullmatch(pattern, str(self.category)):
            message = (
                f"The categories of {quoted(self.source)} are dates, which cannot be exported."
            )
            raise StudioError(Code.FAILED, f"{message} Use Apply Transformation for them.")


Rule = Binned | Scaled | Flagged


@dataclass(frozen=True)
class Recipe:
    input_columns: list[str]
    outputs: list[tuple[str, Rule | None]]
    """Every column of the result, in order. One with no rule is passed through."""
    only_appends: bool

    @property
    def rules(self) -> dict[str, Rule]:
        return {name: rule for name, rule in self.outputs if rule}


def _binned(column: FittedColumn) -> Binned:
    binning = column.binnings[0]
    written = [binning.bins[place].value for place in binning.slot_places]
    values, partition = [each for each in written[:-1] if each is not None], binning.partition
    is_plain = column.scale.holds == "number" and not column.within
    if not (is_plain and isinstance(partition, Intervals) and len(values) == len(written) - 1):
        raise StudioError(Code.FAILED, f"The bins of {quoted(column.name)} cannot be exported.")
    special = dict(zip(binning.special_codes, values[partition.parts :], strict=True))
    is_whole = all(isinstance(value, int) for value in values)
    regular = values[: partition.parts]
    return Binned(
        column.name, partition.closed, partition.edges, regular, special, written[-1], is_whole
    )


def recipe_of(transform: ITransform) -> Recipe:
    made: list[tuple[str, Rule]]
    if isinstance(transform, BinningTransform):
        made = [(column.new_name, _binned(column)) for column in transform.columns]
    elif isinstance(transform, NormalizeTransform):
        made = [
            (transform.output_name(s), Scaled(s.name, s.centre, s.spread))
            for s in transform.columns
        ]
    elif isinstance(transform, IndicatorTransform):
        made = []
        for each in transform.columns:
            spellings = Counter(map(folded, each.texts))
            switches = _SWITCHES if spellings.keys() <= _SWITCHES.keys() else {}
            for name, value in zip(each.output_names, each.values, strict=True):
                is_unique, switch = spellings[folded(value)] < 2, switches.get(folded(value))
                made.append(
                    (name, Flagged(each.name, value, is_unique, switch if is_unique else None))
                )
    else:
        raise StudioError(
            Code.FAILED,
            "This transformation cannot be exported as SQL or a formula. Bins, normalizing and "
            "indicator values can. Use Apply Transformation or `binstudio apply` for it.",
        )
    names = list(dict.fromkeys([*transform.input_columns, *(rule.source for _, rule in made)]))
    places = {name: place for place, name in enumerate(names)}
    layout = arrange(
        names, [(places[rule.source], name) for name, rule in made], transform.output_mode
    )
    outputs = [
        (name, made[at - len(names)][1] if at >= len(names) else None) for name, at in layout
    ]
    return Recipe(names, outputs, transform.output_mode == "append")
