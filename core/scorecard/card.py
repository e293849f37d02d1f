"""A scorecard as a transform: what is saved, and how it scores."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import msgspec
import numpy as np
import pandas as pd

from ..base.decimals import written
from ..base.progress import tracked
from ..base.words import counted, listed, quoted
from ..binning.fitted.column import FittedColumn, Inputs
from ..columns.names import with_columns
from ..columns.numbers import Array
from ..columns.row_groups import group_title
from ..transforms.protocol import SavedTransform, require, require_names

SCORE, PROBABILITY = "score", "probability"
REASONS = ("reason_1", "reason_2", "reason_3")

Why: TypeAlias = Literal["chosen", "flat", "weak", "leak", "repeats", "contrary"]


class Scaling(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    base_points: float
    base_odds: float
    pdo: float

    def __post_init__(self) -> None:
        require(self.base_odds > 0 and self.pdo > 0, "the scale is not positive")

    @property
    def factor(self) -> float:
        return self.pdo / math.log(2)

    @property
    def offset(self) -> float:
        return self.base_points - self.factor * math.log(self.base_odds)

    def probabilities(self, scores: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.asarray(1 / (1 + np.exp((scores - self.offset) / self.factor)))


class ScoredColumn(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    fitted: FittedColumn
    """Each of its bins is written as its points."""
    coefficient: float
    information_value: float
    average: float
    """Of the points of the rows that the scorecard was built on."""
    neutral: int
    """The points of a row whose group was not seen in fitting."""

    def __post_init__(self) -> None:
        require(all(isinstance(b.value, int) for b in self.fitted.bins), "a bin has no points")

    @property
    def points(self) -> Array:
        """For each of a row's possible places, -1 too."""
        return np.array([*(each.value for each in self.fitted.bins), self.neutral], np.int64)


class LeftOut(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    information_value: float
    why: Why
    like: str | None = None
    """The column that it is most like, where it repeats the others."""

    @property
    def reason(self) -> str:
        return {
            "chosen": "You chose to leave it out.",
            "flat": "Its rows all have the same weight of evidence.",
            "weak": "Its information value is too low.",
            "leak": "It separates the classes perfectly, so it is likely a leak.",
            "repeats": f"It repeats the other columns, above all {quoted(self.like)}.",
            "contrary": "Beside the other columns, its points would run against its own bins.",
        }[self.why]


class Scorecard(SavedTransform, frozen=True, kw_only=True, tag="scorecard"):
    target: str
    event: str
    weight: str | None
    input_columns: list[str]
    scaling: Scaling
    intercept: float
    add_points: bool
    add_reasons: bool
    columns: list[ScoredColumn]
    left_out: list[LeftOut]

    def __post_init__(self) -> None:
        require_names([each.name for each in self.fitted])

    @property
    def fitted(self) -> list[FittedColumn]:
        return [each.fitted for each in self.columns]

    @property
    def coefficients(self) -> dict[str, float]:
        return {each.fitted.name: each.coefficient for each in self.columns}

    def columns_used(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.fitted for name in each.columns_used))

    def apply_in_memory(self, dataset: pd.DataFrame) -> pd.DataFrame:
        inputs = Inputs(dataset, self.fitted)
        places = [each.place(inputs) for each in tracked(self.fitted)]
        scores = self.scores(places)
        made: dict[str, Any] = {SCORE: scores, PROBABILITY: self.scaling.probabilities(scores)}
        if self.add_points:
            for column, own in zip(self.columns, places, strict=True):
                made[column.fitted.new_name] = column.points[own]
        if self.add_reasons:
            made |= zip(REASONS, self._reasons(places), strict=True)
        return with_columns(dataset, {(0, name): each for name, each in made.items()}, "append")

    def scores(self, places: Sequence[Array]) -> Array:
        """From each row's place in the bins of each column."""
        scores = np.zeros(len(places[0]), np.int64)
        for column, own in zip(self.columns, places, strict=True):
            scores += column.points.take(own)
        return scores

    def shortfall_ranks(self) -> list[Array]:
        """For each column's `points`: 0 unless they are below its average, and otherwise higher
        the further below. No two columns share a rank: on a tie the earlier has the higher."""
        gaps = [(each.average - each.points).round(9).tolist() for each in self.columns]
        short = sorted({(gap, -at) for at, own in enumerate(gaps) for gap in own if gap > 0})
        ranks = {key: rank for rank, key in enumerate(short, 1)}
        return [
            np.array([ranks.get((gap, -at), 0) for gap in own], np.int32)
            for at, own in enumerate(gaps)
        ]

    def _reasons(self, places: Sequence[Array]) -> list[Any]:
        ranks = self.shortfall_ranks()
        owners = np.full(max(each.max() for each in ranks) + 1, -1)
        worst = [np.zeros(len(places[0]), np.int32) for _ in REASONS]
        for at, (own_ranks, own) in enumerate(zip(ranks, places, strict=True)):
            owners[own_ranks[own_ranks > 0]] = at
            rest = own_ranks.take(own)
            for nth, held in enumerate(worst):
                worst[nth], rest = np.maximum(held, rest), np.minimum(held, rest)
        names = pd.Series([each.name for each in self.fitted], dtype="str").array
        return [names.take(owners[each], allow_fill=True) for each in worst]

    def describe(self) -> str:
        names = listed((each.name for each in self.fitted), most=8)
        base, odds, pdo = map(written, msgspec.structs.astuple(self.scaling))
        weighted = f", weighted by {quoted(self.weight)}" if self.weight else ""
        return (
            f"A scorecard of {counted(len(self.columns), 'column')}{weighted}: {names}. The higher "
            f"the score, the less likely that {quoted(self.target)} is {quoted(self.event)}. A "
            f"score of {base} means odds of {odds} to 1 against, and each {pdo} points double them."
        )

    def details(self) -> pd.DataFrame:
        """The points table. It has a row for whatever new data may hold, blanks too."""
        rows = []
        for column in self.columns:
            name = column.fitted.name
            for binning in column.fitted.binnings:
                group, evidence = group_title(binning.group), binning.measures.weights_of_evidence
                rows += [
                    (name, group, each.title, each.value, each.totals.rows, own, column.coefficient)
                    for each, own in zip(binning.bins, evidence.tolist(), strict=True)
                ]
            if column.fitted.within:
                rest = "not seen in fitting", "any value", column.neutral
                rows.append((name, *rest, 0, 0.0, column.coefficient))
        headings = ["Column", "Group", "Bin", "Points", "Rows", "Weight of evidence", "Coefficient"]
        table = pd.DataFrame(rows, columns=headings)
        return table if self.fitted[0].within else table.drop(columns="Group")
