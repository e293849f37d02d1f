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
        mode = BinningOptions.chosen_mode(self.values)
        own = column_settings.gathered(self.values).values()
        if any(
            each.get("edited_edges") or each.get("edited_groups") for each in [self.values, *own]
        ):
            return f"{mode.label}, edited" if mode else ""
        return mode.label + ", some set apart" * bool(own) if mode else ""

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
