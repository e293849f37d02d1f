"""Gathering a report's figures."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..base.errors import Code, StudioError
from ..base.progress import tracked
from ..base.words import folded
from ..binning.measures import Measures, total_bins
from ..binning.target import Target
from ..scorecard.card import Scorecard
from ..transforms.protocol import ITransform
from .columns import ColumnReport, measure_column
from .rows import Reported, ReportedRows, read_rows
from .scores import ScoreReport, measure_scores
from .segments import Segments, read_segments
from .settings import ReportOptions

DATASET_TITLES = ("First dataset", "Second dataset")


@dataclass(frozen=True)
class DatasetReport:
    title: str
    whole: Measures
    """Of all its rows, as one bin."""
    has_target: bool
    is_weighted: bool
    file: str | None = None

    @property
    def rows(self) -> int:
        return int(self.whole.rows[0])


@dataclass(frozen=True)
class Report:
    transform: Reported
    made_on: datetime.date
    datasets: list[DatasetReport]
    target: Target | None
    columns: list[ColumnReport]
    """The best predictor first or, with no target, the one that has drifted most."""
    not_considered: list[str]
    segments: Segments | None
    scores: ScoreReport | None

    @property
    def title(self) -> str:
        return "Scorecard report" if self.scores else "Bin report"

    @property
    def has_event(self) -> bool:
        return bool(self.target and self.target.event is not None)

    @property
    def has_rates(self) -> bool:
        """Of an event, or means of a target's numbers."""
        return bool(self.has_event or (self.target and self.target.numbers is not None))

    @property
    def has_hold_out(self) -> bool:
        return self.has_rates and any(each.has_target for each in self.datasets[1:])

    @property
    def is_weighted(self) -> bool:
        return any(each.is_weighted for each in self.datasets)

    @property
    def segmented_columns(self) -> list[ColumnReport]:
        """The column that makes the segments is bound to differ between them."""
        own = folded(self.segments.name) if self.segments else None
        return [each for each in self.columns if folded(each.name) != own] or self.columns

    def from_files(self, files: Sequence[str | None]) -> Self:
        named = zip(self.datasets, files, strict=False)
        return replace(self, datasets=[replace(each, file=file) for each, file in named])

    def with_cut_off(self, cut_off: int) -> Self:
        return replace(self, scores=self.scores and replace(self.scores, cut_off=cut_off))


def bin_report(
    transform: ITransform,
    dataset: pd.DataFrame,
    options: ReportOptions,
    second: pd.DataFrame | None = None,
) -> Report:
    if not isinstance(transform, Reported):
        message = "A report needs a transformation from Group Data into Bins or Build Scorecard."
        raise StudioError(Code.WRONG_TYPE, message)
    transform = options.told(transform)
    datasets = [first := read_rows(transform, dataset, options)]
    if second is not None:
        datasets.append(read_rows(transform, second, options, first))
    segments = read_segments(datasets, options)
    measured = [measure_column(c, datasets, segments) for c in tracked(transform.fitted)]
    columns, scores = [column for column, _ in measured], None
    if isinstance(transform, Scorecard):
        by_dataset = zip(*(places for _, places in measured), strict=True)
        own = list(map(transform.scores, by_dataset))
        scores = measure_scores(transform, datasets, own, segments, options.cut_off)
    titles = DATASET_TITLES if second is not None else ["Dataset"]
    return Report(
        transform,
        datetime.date.today(),
        list(map(_whole, titles, datasets)),
        first.target,
        sorted(columns, key=lambda each: each.merit, reverse=True),
        _not_considered(transform, first),
        segments,
        scores,
    )


def _whole(title: str, rows: ReportedRows) -> DatasetReport:
    as_one = np.zeros(len(rows.dataset), np.int8)
    whole = Measures(total_bins(as_one, 1, rows.target, rows.weights))
    return DatasetReport(title, whole, rows.target is not None, rows.weights is not None)


def _not_considered(transform: Reported, first: ReportedRows) -> list[str]:
    """The columns that fitting was given and did not bin, the target and the weight apart."""
    taken = [each.name for each in transform.fitted]
    if isinstance(transform, Scorecard):
        taken += [each.name for each in transform.left_out]
    roles = transform.weight, first.target and first.target.name, transform.target
    known = set(map(folded, [*taken, *filter(None, roles)]))
    return [name for name in transform.input_columns if folded(name) not in known]
