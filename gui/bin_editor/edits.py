"""What a gesture in the editor changes in a column's own settings. No Qt."""

from collections.abc import Collection
from typing import Any

import numpy as np

from binstudio.core.base.decimals import Number, shortened, widened
from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.notices import collect_notices
from binstudio.core.base.words import folded
from binstudio.core.binning import column_settings
from binstudio.core.binning.fitted.bins import Bin, Binning
from binstudio.core.binning.fitted.labels import BLANK_LABEL
from binstudio.core.binning.fitted.partitions import OTHER_LABEL, CategoryGroups, Intervals
from binstudio.core.binning.fitted.scale import Scale
from binstudio.core.binning.mode import Grouping
from binstudio.core.binning.setting_readers import code_key
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.binning.typed_edges import Typed
from binstudio.core.columns.numbers import NumberColumn
from binstudio.core.columns.row_groups import group_title
from binstudio.core.settings.parameters import Values

from .preview import Preview

_SHORT_DIGITS = range(6, 16)


def keys_of(each: Bin, scale: Scale) -> list[str]:
    """Of the codes and blanks in a bin. In one that holds nothing else, its own comes first."""
    codes, blanks = [code_key(scale.typed(c)) for c in each.codes], [BLANK_LABEL] * each.blanks
    return blanks + codes if each.kind == "blank" else codes + blanks


class Edits:
    """Each gesture gives the changes to make to the node, or raises a StudioError.

    Settings are read from `values`, for the preview may not yet have the edit just before."""

    def __init__(self, values: Values, preview: Preview) -> None:
        self.values, self._preview, self._column = values, preview, preview.name
        self._settings = column_settings.values_for(values, preview.name)
        self._own = column_settings.own_values(values, preview.name)

    @property
    def is_edited(self) -> bool:
        """Whether the mode no longer sets the bins shown."""
        edges = self._settings.get("edited_edges")
        if isinstance(edges, dict):
            edges = {folded(key): each for key, each in edges.items()}.get(folded(self._group))
        return edges is not None or self._settings.get("edited_groups") is not None

    @property
    def can_reset(self) -> bool:
        return self.is_edited or bool(self._settings.get("merged"))

    @property
    def has_own_names(self) -> bool:
        return bool(self._own.get("names"))

    @property
    def types_edges(self) -> bool:
        mode = BinningOptions.chosen_mode(self._settings)
        return mode is not None and "edges" in mode.__struct_fields__

    def set_edges(self, old: list[Number], edges: list[Number]) -> Values:
        spread = self._preview.spread
        assert spread
        stated = self._as_stated()
        old, edges = [stated.get(e, e) for e in old], sorted({stated.get(e, e) for e in edges})
        typed = list(map(spread.scale.typed, edges))
        # Each new bin takes after the old bin in which it starts.
        sources = [0, *np.searchsorted(old, edges, "right").tolist()]
        sources = list(range(len(sources))) if len(old) == len(edges) else sources
        own = self._following(sources, len(old) + 1)
        if merged := self._setting("merged"):
            own["merged"] = merged | (self._merges_at(edges) if len(old) == len(edges) else {})
        if self.types_edges and edges and not (self.is_edited or self._preview.group):
            if "edges" in self._own or "mode" in self._own:
                return self._changed(own | {"edges": typed})
            if self._preview.columns == [self._column] or not old:
                return {**self._changed(own), "edges": typed}
        return self._changed(own | {"edited_edges": self._for_group(typed)})

    def move_categories(self, names: Collection[str], into: Bin | None) -> Values:
        """Into a new bin, if none is given. It stands where the first of them was."""
        partition, parts, moved = self._binning.partition, self._parts, set(map(folded, names))
        assert isinstance(partition, CategoryGroups)
        groups: dict[int | None, list[str | None]] = {
            part: [name for name in partition.groups[part] if folded(name) not in moved]
            for part in parts
        }
        groups.get(partition.other, []).append(None)
        home, order = into.part if into else None, list[int | None](parts)
        if home is None:
            left = (p for p in parts if any(folded(n) in moved for n in partition.groups[p]))
            order.insert(parts.index(next(left, parts[-1])), None)
        groups[home] = [*groups.get(home, []), *names]
        sources = [part for part in order if groups[part]]
        grouping: Grouping = [groups[part] for part in sources]
        return self._changed(self._following(sources, len(parts)) | {"edited_groups": grouping})

    def join(self, parts: Collection[int]) -> Values:
        """Ranges take in those between them too."""
        partition, old = self._binning.partition, self._preview.edges
        if not isinstance(partition, CategoryGroups):
            return self.set_edges(old, old[: min(parts)] + old[max(parts) :])
        home = partition.other if partition.other in parts else min(parts)
        names = [name for part in sorted(parts) if part != home for name in partition.groups[part]]
        return self.move_categories(names, next(b for b in self._binning.bins if b.part == home))

    def name(self, each: Bin, text: str) -> Values:
        """With no text, the bin goes back to its range."""
        name = text.strip() or None
        names, special = self._names(len(self._parts)), dict(self._setting("special_names") or {})
        if each.part is None:
            special[keys_of(each, self._scale)[0]] = name
            own: dict[str, Any] = {"special_names": {k: v for k, v in special.items() if v} or None}
        else:
            names[each.part] = name
            own = {"names": names if any(names) else None}
        others = [b.label for b in self._binning.bins if b is not each and not b.name]
        if name and [*names, *special.values(), *others].count(name) > 1:
            raise StudioError(Code.WRONG_COUNT, "Another bin has that name already.")
        asked = self._setting("bin_values")
        if name and (asked in ("number", "range") or not (asked or any(names))):
            own["bin_values"] = "name"
        return self._changed(own)

    def allow_turn(self) -> Values:
        return self._changed({"trend": "one_turn"})

    def forget_names(self) -> Values:
        return self._changed({}, forgotten=["names"])

    def merge(self, guest: Bin, host: Bin) -> Values:
        own = dict.fromkeys(keys_of(guest, self._scale), self._value_in(host))
        return self._changed({"merged": (self._setting("merged") or {}) | own})

    def separate(self, key: str) -> Values:
        merged = {k: v for k, v in (self._setting("merged") or {}).items() if k != key}
        return self._changed({"merged": merged or None})

    def reset(self, unedited: Binning | None) -> Values:
        """The names stay only if the mode is known to give as many ranges."""
        own = {"edited_edges": self._for_group(None), "edited_groups": None, "merged": None}
        partition = unedited.partition if unedited else None
        fits = isinstance(partition, Intervals) and partition.parts == len(
            self._setting("names") or ()
        )
        keeps_names = fits or not self.is_edited or self._preview.group
        return self._changed(own, forgotten=[] if keeps_names else ["names"])

    @property
    def _binning(self) -> Binning:
        assert self._preview.figures
        return self._preview.figures.binning

    @property
    def _parts(self) -> list[int]:
        """Those that are written, lowest first."""
        return sorted(b.part for b in self._binning.bins if b.part is not None and b.number)

    @property
    def _scale(self) -> Scale:
        assert self._preview.fitted
        return self._preview.fitted.scale

    @property
    def _group(self) -> str:
        return group_title(self._preview.group)

    def _setting(self, name: str) -> Any:
        return BinningOptions.valid_value(self._settings, name)

    def _changed(self, own: Values, forgotten: Collection[str] = ()) -> Values:
        kept = {name: value for name, value in self._own.items() if name not in forgotten}
        cleared = column_settings.changed(self.values, {self._column: None})
        laid_over = column_settings.changed(
            {**self.values, **cleared}, {self._column: {**kept, **own}}
        )
        return {**cleared, **laid_over}

    def _names(self, count: int) -> list[str | None]:
        """For so many parts, lowest first. Given names may stop short of the bin for others."""
        given = self._setting("names") or []
        if not given or len(given) not in (count - 1, count):
            bins = self._binning.bins if self._preview.figures else []
            by_part = {each.part: each.name for each in bins}
            given = [by_part.get(part) for part in range(count)]
        return [*given, None][:count]

    def _following(self, sources: list[Any], before: int) -> dict[str, Any]:
        """The names, for new bins that each take after one of the old parts or after none."""
        names = dict(enumerate(self._names(before)))
        if not any(names.values()):
            return {}
        if self._preview.group and self._preview.spread and len(sources) != before:
            message = "All the groups share these names, so each needs the same number of bins."
            raise StudioError(Code.WRONG_COUNT, message)
        followed = [names.pop(source, None) for source in sources]
        return {"names": followed if any(followed) else None}

    def _merges_at(self, edges: list[Number]) -> dict[str, Typed]:
        """What was merged into a bin stays with that bin when its edges move."""
        if not self._preview.figures or self._preview.group:
            return {}
        hosts = [b for b in self._binning.bins if b.part is not None and b.part <= len(edges)]
        return {
            key: self._value_between(edges, host.part or 0)
            for host in hosts
            for key in keys_of(host, self._scale)
        }

    def _for_group(self, edges: list[Typed] | None) -> Any:
        if not self._preview.group:
            return edges
        edited = self._setting("edited_edges")
        if isinstance(edited, list):
            edited = dict.fromkeys(map(group_title, self._preview.groups), edited)
        others = {k: v for k, v in (edited or {}).items() if folded(k) != folded(self._group)}
        return others or None if edges is None else others | {self._group: edges}

    def _as_stated(self) -> dict[Number, Number]:
        """The mode's edges as their labels state them. No row changes its bin for this."""
        edges, spread = self._preview.edges, self._preview.spread
        if not spread or self.is_edited or self.types_edges:
            return {}
        count, stated = spread.sample.count_below, {}
        for edge in (each for each in edges if shortened(each, 12) != each):
            shorts = (shortened(edge, digits) for digits in _SHORT_DIGITS)
            stated[edge] = next((s for s in shorts if len(set(count([s, edge]))) == 1), edge)
        return stated

    def _value_in(self, host: Bin) -> Typed | None:
        """`merged` names a bin by a value that it holds, so that it outlasts a refit."""
        partition, spread, scale = self._binning.partition, self._preview.spread, self._scale
        if host.part is None:
            return None if host.kind == "blank" else scale.typed(host.codes[0])
        if isinstance(partition, CategoryGroups):
            return next(iter(partition.groups[host.part]), f"({OTHER_LABEL})")
        if isinstance(partition, Intervals):
            return self._value_between(partition.edges, host.part)
        assert spread
        days = np.arange(spread.sample.low, spread.sample.high + 1)
        with collect_notices():
            slots = partition.slots(NumberColumn(days), [], self._column, scale)
        return scale.typed(int(days[np.argmax(slots == host.part)]))

    def _value_between(self, edges: list[Number], part: int) -> Typed:
        spread = self._preview.spread
        assert spread
        sample = spread.sample
        start, stop = [0, *sample.count_below(edges), sample.size][part : part + 2]
        if start < stop:
            return spread.scale.typed(widened(spread.ascending[(start + stop) // 2]))
        ends = [edges[0] - 1, *edges, edges[-1] + 1] if edges else [0, 0]
        return spread.scale.typed(ends[part + (sample.closed == "right")])
