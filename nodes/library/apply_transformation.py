from typing import Any

from binstudio.core.transforms.new_data import NewDataOptions

from ..node import Carries, Port, Result, StudioNode


class ApplyTransformation(StudioNode):
    """Gives new data the very same bins, or any other transformation, that was fitted on other
    data. Columns are found by name, and nothing is refitted."""

    identifier = "apply_transformation"
    title = "Apply Transformation"
    category = "Data Transformation/Manipulation"
    icon = "swap-horizontal-bold"
    tags = ["score", "reuse", "test", "new data"]
    takes = (
        Port("Transformation", Carries.TRANSFORM),
        Port("Dataset"),
    )
    gives = (Port("Transformed dataset"),)
    settings_type = NewDataOptions
    is_live = True

    def compute(self, settings: NewDataOptions, *inputs: Any) -> Result:
        transform, dataset = inputs
        return Result((settings.apply(settings.told(transform), dataset),))
