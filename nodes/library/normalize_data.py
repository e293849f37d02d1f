from typing import Any

from binstudio.core.transforms.normalize import METHODS, NormalizeOptions, fit_normalize

from ..node import Carries, Port, Result, StudioNode


class NormalizeData(StudioNode):
    """Puts columns of numbers on a common scale. A column that does not vary becomes 0."""

    identifier = "normalize_data"
    title = "Normalize Data"
    category = "Data Transformation/Scale and Reduce"
    icon = "arrow-collapse-vertical"
    tags = ["scale", "standardize", "z-score", "min-max"]
    takes = (Port("Dataset"),)
    gives = (Port("Transformed dataset"), Port("Normalizing transformation", Carries.TRANSFORM))
    settings_type = NormalizeOptions

    def compute(self, settings: NormalizeOptions, *inputs: Any) -> Result:
        transform = fit_normalize(inputs[0], settings)
        return Result((transform.apply(inputs[0]), transform))

    def caption(self) -> str:
        return METHODS[NormalizeOptions.read(self.values).method]
