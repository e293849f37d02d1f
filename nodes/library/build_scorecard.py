from typing import Any

from binstudio.core.scorecard.build import fit_scorecard
from binstudio.core.scorecard.settings import ScorecardOptions

from ..node import Carries, Port, Result, StudioNode


class BuildScorecard(StudioNode):
    """Gives each bin whole points, which add up to a score: the higher it is, the less likely the
    event. It gives the scored dataset, and a scorecard that Apply Transformation uses to score
    other data, and that Bin Report checks. The bins need a target of two classes."""

    identifier = "build_scorecard"
    title = "Build Scorecard"
    category = "Scoring"
    icon = "counter"
    tags = ["score", "points", "credit", "logistic regression", "model", "reasons", "risk"]
    takes = (
        Port("Binning transformation", Carries.TRANSFORM),
        Port("Dataset", wants_fitted_data=True),
    )
    gives = (Port("Scored dataset"), Port("Scorecard", Carries.TRANSFORM))
    settings_type = ScorecardOptions
    is_live = True

    def compute(self, settings: ScorecardOptions, *inputs: Any) -> Result:
        bins, dataset = inputs
        card = fit_scorecard(dataset, bins, settings)
        return Result((card.apply(dataset), card), card)
