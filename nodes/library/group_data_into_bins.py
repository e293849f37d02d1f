from typing import Any

from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.settings.parameters import Values

from ..node import Carries, Port, Result, StudioNode

_OTHER_MODES = "other_modes"


class GroupDataIntoBins(StudioNode):
    """Replaces numbers, dates or categories by the bin that each falls in. It gives the binned
    dataset, and a transformation that Apply Transformation uses to bin other data in just the same
    way."""

    identifier = "group_data_into_bins"
    title = "Group Data into Bins"
    category = "Data Transformation/Scale and Reduce"
    icon = "chart-histogram"
    tags = [
        *("bucket", "band", "tier", "discretize", "decile", "quartile", "quantize", "binning"),
        *("woe", "age", "date", "overdue", "month", "recode", "category", "weight"),
    ]
    takes = (Port("Dataset"),)
    gives = (Port("Quantized dataset"), Port("Binning transformation", Carries.TRANSFORM))
    settings_type = BinningOptions
    memory_keys = (_OTHER_MODES,)

    def compute(self, settings: BinningOptions, *inputs: Any) -> Result:
        return Result(Fitting(inputs[0], settings).run())

    def columns_used(self, settings: BinningOptions) -> list[str] | None:
        return settings.columns_used()

    def caption(self) -> str:
        """The modes that are really in use."""
        values, chosen = self.values, BinningOptions.valid_value(self.values, "columns")
        apart = [column_settings.values_for(values, n) for n in column_settings.gathered(values)]
        settings = [values, *apart]
        if isinstance(chosen, list) and apart:
            settings = [column_settings.values_for(values, name) for name in chosen]
        modes = dict.fromkeys(filter(None, map(BinningOptions.chosen_mode, settings)))
        is_edited = any(each.get("edited_edges") or each.get("edited_groups") for each in settings)
        return ", ".join([*(each.label for each in modes), *["edited"] * is_edited])

    def edited(self, changes: Values) -> Values:
        """Modes share keywords such as n_bins, so each mode's values are put by on leaving it."""
        if changes.get("target", self.values.get("target")) != self.values.get("target"):
            changes = {"event": None, **changes}
        old, new = (
            BinningOptions.chosen_mode(v) for v in (self.values, {**self.values, **changes})
        )
        if old is None or new is None or old is new:
            return super().edited(changes)
        saved = self.values.get(_OTHER_MODES)
        memory = dict(saved) if isinstance(saved, dict) else {}
        memory[old.key] = {each.name: self.values.get(each.name) for each in old.declared()}
        recalled = memory.pop(new.key, None)
        own = [each.name for each in new.declared()]
        recalled = (
            {n: recalled[n] for n in own if n in recalled} if isinstance(recalled, dict) else {}
        )
        kept = {n: v for n, v in self.values.items() if n in own or n not in memory[old.key]}
        return self.with_defaults({**kept, **recalled, **changes, _OTHER_MODES: memory})
