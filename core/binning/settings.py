"""A binning node's settings: the shared ones, its mode's, and those of single columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import folded, joined, quoted
from ..columns.selection import Rules
from ..settings.parameters import Parameter, Values, is_blank, plain
from . import column_settings
from .fitted.column import BinValues
from .mode import Mode, PeriodMode
from .modes import MODES
from .shared_settings import SharedSettings


class BinningOptions(SharedSettings, frozen=True, kw_only=True, dict=True):
    method: Mode
    """The chosen mode, holding its own parameters."""
    values: Values
    """As they were given, for the settings of single columns to be laid over."""

    def __post_init__(self) -> None:
        if self.target is None and self.method.supervised:
            message = f"{self.method.label} needs a target column: the outcome to predict."
            raise StudioError(Code.NO_TARGET, f"{message} Choose one.", "target")
        if self.target is None and self.bin_values in ("target_mean", "woe"):
            message = "A target mean or weight of evidence needs a target column. Choose one."
            raise StudioError(Code.NO_TARGET, message, "target")
        for column, own in (self.per_column or {}).items():
            with column_settings.naming(column):
                self.check_names(own)
                column_settings.check_allowed(own)
                self.for_column(column)

    @property
    def writes(self) -> BinValues:
        if self.bin_values in (None, "number", "numbered_range") and isinstance(
            self.method, PeriodMode
        ):
            return "range"
        return self.bin_values or ("name" if self.names or self.method.given_names() else "number")

    def for_column(self, name: str) -> Self:
        """The settings that hold for this column."""
        if not column_settings.has_any(self.values):
            return self
        key = name if column_settings.own_values(self.values, name) else None
        if key not in self._by_column:
            self._by_column[key] = self.read(column_settings.values_for(self.values, name))
        return self._by_column[key]

    @cached_property
    def _by_column(self) -> dict[str | None, Self]:
        """Each is read once, and those with no settings of their own share one."""
        return {}

    def changed_for(self, columns: Sequence[str], binned: int, changes: Values) -> Values:
        """The changes to the node that would make these for some of its `binned` columns."""
        if len(columns) == binned and not self.per_column:
            return changes
        return column_settings.changed(self.values, dict.fromkeys(columns, changes))

    def columns_used(self) -> list[str] | None:
        """Those whose values fitting looks at, or None if it may be any."""
        if not isinstance(self.columns, list) or isinstance(self.within, Rules):
            return None
        as_of = [self.for_column(name).as_of for name in self.columns]
        roles = [self.target, self.weight, *(self.within or ()), *as_of]
        return [*self.columns, *filter(None, roles)]

    def record(self) -> dict[str, Any]:
        """The mode's parameters and whatever else is set, for one column's fitted record."""
        own = {each.name: getattr(self.method, each.name) for each in self.method.declared()}
        others = {
            each.name: getattr(self, each.name)
            for each in super().declared()
            if each.name not in column_settings.SHARED_BY_ALL
            and getattr(self, each.name) != each.default
        }
        return dict(plain({"mode": self.mode} | own | others))

    @classmethod
    def declared(cls) -> tuple[Parameter, ...]:
        mode, *shared = super().declared()
        return (mode, *(each for m in MODES.values() for each in m.declared()), *shared)

    @classmethod
    def shown(cls, values: Values) -> list[Parameter]:
        chooser, *shared = super().shown(values)
        if folded(values.get("bin_values")) != "name" and is_blank(values.get("names")):
            shared = [each for each in shared if each.name != "names"]
        mode = cls.chosen_mode(values)
        if mode is None:
            return [chooser, *shared]
        chooser = replace(chooser, about=replace(chooser.about, help=describe_mode(mode)))
        return [chooser, *mode.shown(values), *shared]

    @classmethod
    def chosen_mode(cls, values: Values) -> type[Mode] | None:
        return MODES.get(cls.valid_value(values, "mode"))

    @classmethod
    def read(cls, values: Values) -> Self:
        read = cls.read_each(values)
        mode = MODES[read["mode"]]
        own = {each.name: read.pop(each.name) for each in mode.shown(values)}
        return cls(method=mode(**own), values=plain(values), **read)

    @classmethod
    def from_keywords(cls, keywords: Values) -> Self:
        """A keyword that the mode does not use is never dropped in silence."""
        cls.check_names(keywords)
        own = column_settings.gathered(plain(keywords))
        merged = {column: column_settings.values_for(plain(keywords), column) for column in own}
        unused = cls._unused(keywords, [keywords, *merged.values()], "mode" in keywords)
        for column, values in merged.items():
            with column_settings.naming(column):
                cls.check_names(own[column])
                unused += cls._unused(own[column], [values], "mode" in own[column])
        options = cls.read(keywords)
        if unused:
            notify(f"These settings have no use for {joined(unused, 'or')}, so it was ignored.")
        return options

    @classmethod
    def _unused(cls, given: Values, uses: Sequence[Values], names_mode: bool) -> list[str]:
        used = {each.name for values in uses for each in cls.shown(values)}
        unused = [name for name, raw in given.items() if name not in used and raw is not None]
        for name in () if names_mode else unused:
            if owners := [k for k, m in MODES.items() if name in m.__struct_fields__]:
                message = f"{quoted(name)} belongs to the mode {joined(owners, 'or')}."
                raise StudioError(Code.UNREADABLE, f"{message} Choose that mode too.", "mode")
        return unused


def describe_mode(mode: type[Mode]) -> str:
    return " ".join((mode.__doc__ or "").split())
