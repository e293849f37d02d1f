from typing import Any

from binstudio.core.shaping.calculate import CalculateOptions, calculate_column

from ..node import Port, Result, StudioNode


class CalculateColumn(StudioNode):
    """Adds a column that is worked out from others: a sum, difference, product or ratio, the time
    between two dates, or several columns joined as text."""

    identifier = "calculate_column"
    title = "Calculate Column"
    category = "Data Transformation/Manipulation"
    icon = "calculator-variant-outline"
    tags = ["formula", "ratio", "divide", "multiply", "subtract", "difference", "join", "math"]
    takes = (Port("Dataset"),)
    gives = (Port("Results dataset"),)
    settings_type = CalculateOptions
    is_live = True

    def compute(self, settings: CalculateOptions, *inputs: Any) -> Result:
        dataset = calculate_column(inputs[0], settings)
        return Result((dataset,), counts_to_today=settings.counts_to_today)

    def caption(self) -> str:
        return CalculateOptions.read(self.values).formula()
