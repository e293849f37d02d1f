"""A report and a scorecard on screen. What they say comes from core/report."""
