from typing import Any

from binstudio.core.shaping.split import SplitOptions, split_rows

from ..node import Port, Result, StudioNode


class SplitData(StudioNode):
    """Divides the rows at random into two datasets, such as one to fit on and one to test on.
    The same seed always gives the same split."""

    identifier = "split_data"
    title = "Split Data"
    category = "Data Transformation/Sample and Split"
    icon = "call-split"
    tags = ["train", "test", "sample", "partition", "holdout"]
    takes = (Port("Dataset"),)
    gives = (Port("First part"), Port("Second part", held_out=True))
    settings_type = SplitOptions
    is_live = True

    def compute(self, settings: SplitOptions, *inputs: Any) -> Result:
        first, second = split_rows(inputs[0], settings)
        told = f"{len(first):,} rows at random, and {len(second):,} others"
        return Result((first, second), f"{told}. To split by date, use Filter Rows.")

    def columns_used(self, settings: SplitOptions) -> list[str]:
        return [settings.stratify] if settings.stratify else []

    def caption(self) -> str:
        share = SplitOptions.read(self.values).share
        return f"{share:.0%} and {1 - share:.0%}"
