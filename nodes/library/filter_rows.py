from typing import Any

from binstudio.core.shaping.filter import FilterOptions, filter_rows

from ..node import Port, Result, StudioNode


class FilterRows(StudioNode):
    """Divides the rows into those that meet your conditions and the rest. With a condition on a
    date, it splits earlier rows from later ones for an out-of-time test."""

    identifier = "filter_rows"
    title = "Filter Rows"
    category = "Data Transformation/Sample and Split"
    icon = "filter-outline"
    tags = ["where", "keep", "exclude", "remove", "subset", "condition", "out of time"]
    takes = (Port("Dataset"),)
    gives = (Port("Matching rows"), Port("Other rows"))
    settings_type = FilterOptions
    is_live = True

    def compute(self, settings: FilterOptions, *inputs: Any) -> Result:
        matching, others = filter_rows(inputs[0], settings)
        told = f"{len(matching):,} of {len(inputs[0]):,} rows match, and {len(others):,} do not"
        return Result((matching, others), told)

    def holds_out(self, output: int) -> bool:
        """Rows on the other side of a date are a hold-out. Those filtered away are not."""
        conditions = FilterOptions.valid_value(self.values, "conditions") or ()
        return bool(conditions) and all(each.splits_time for each in conditions)

    def caption(self) -> str:
        settings = FilterOptions.read(self.values)
        word = " and " if settings.match == "all" else " or "
        return word.join(map(str, settings.conditions or ()))
