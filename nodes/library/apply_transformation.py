from typing import Any

from binstudio.core.settings.parameters import Settings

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

    def compute(self, settings: Settings, *inputs: Any) -> Result:
        transform, dataset = inputs
        return Result((transform.apply(dataset),))
