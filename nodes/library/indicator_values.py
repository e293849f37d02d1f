from typing import Any

from binstudio.core.transforms.indicators import IndicatorOptions, fit_indicators

from ..node import Carries, Port, Result, StudioNode


class IndicatorValues(StudioNode):
    """Makes a column of 0s and 1s for each bin or category, in bin order. New data gets the
    same columns, even where a bin does not occur in it."""

    identifier = "indicator_values"
    title = "Convert to Indicator Values"
    category = "Data Transformation/Manipulation"
    icon = "checkbox-multiple-marked-outline"
    tags = ["dummy", "one-hot", "flag", "encode"]
    takes = (Port("Dataset"),)
    gives = (Port("Results dataset"), Port("Indicator transformation", Carries.TRANSFORM))
    settings_type = IndicatorOptions

    def compute(self, settings: IndicatorOptions, *inputs: Any) -> Result:
        transform = fit_indicators(inputs[0], settings)
        return Result((transform.apply(inputs[0]), transform))
