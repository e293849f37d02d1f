"""From fitted bins and a dataset to a scorecard."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from msgspec.structs import replace

from ..base.errors import Code, Remedy, StudioError
from ..base.notices import collect_notices, notify
from ..base.progress import tracked
from ..base.words import folded, listed, quoted
from ..binning.fitted.column import Inputs
from ..binning.leaks import gives_away
from ..binning.target import Target
from ..binning.transform import BinningTransform
from ..columns.names import check_dataset, column_names, find_columns
from ..columns.numbers import Array
from ..columns.weights import read_weights
from ..transforms.protocol import ITransform
from .card import LeftOut, Scaling, Scorecard, ScoredColumn, written_as
from .choose import Candidate, choose
from .regression import Design
from .settings import ScorecardOptions

_REASONS_TOLD = 3


def build_scorecard(
    dataset: pd.DataFrame, bins: ITransform, /, **keywords: Any
) -> tuple[pd.DataFrame, Scorecard]:
    """Give points to the `bins` that `group_data_into_bins` fitted. It returns `dataset` with
    `score` and `probability`, and the transform that scores new data in the same way.

    The keywords are the parameters of the Build Scorecard node: `base_points`, `pdo` and so on.
    """
    card = fit_scorecard(dataset, bins, ScorecardOptions.from_keywords(keywords))
    return card.apply(dataset), card


def fit_scorecard(dataset: pd.DataFrame, bins: ITransform, options: ScorecardOptions) -> Scorecard:
    from threadpoolctl import threadpool_limits

    if not isinstance(bins, BinningTransform):
        message = "A scorecard needs a transformation from Group Data into Bins."
        raise StudioError(Code.WRONG_TYPE, message)
    check_dataset(dataset, needs_rows=True)
    target, weights = _outcomes(dataset, bins)
    candidates = _candidates(bins.as_read(dataset), bins, options, target, weights)
    counts = target.known * (1.0 if weights is None else weights / weights.max())
    design = Design(
        [each.places for each in candidates],
        [each.evidence for each in candidates],
        target.is_event,
        counts * (np.count_nonzero(counts) / counts.sum()),
    )
    # Beside other busy threads, those of BLAS spin and make this several times slower.
    with threadpool_limits(1, "blas"):
        kept, model, left_out = choose(candidates, design, options.min_iv)
    if not kept:
        raise _nothing_left(left_out)
    _notify_of_doubts(kept, left_out, model.is_restrained, options)
    scaling = Scaling(options.base_points, options.base_odds, options.pdo)
    intercept, *coefficients = model.coefficients.tolist()
    neutral = (scaling.offset - intercept * scaling.factor) / len(kept)
    columns = [
        _scored(each, coefficient, neutral - coefficient * scaling.factor * each.evidence)
        for each, coefficient in zip(kept, coefficients, strict=True)
    ]
    used = {name for each in kept for name in each.fitted.columns_used}
    return Scorecard(
        read_as={name: how for name, how in bins.read_as.items() if name in used},
        target=target.name,
        event=str(target.event),
        weight=bins.weight,
        input_columns=column_names(dataset),
        scaling=scaling,
        intercept=intercept,
        add_points=options.add_points,
        add_reasons=options.add_reasons,
        cut_off=options.cut_off,
        columns=columns,
        left_out=left_out,
    )


def _outcomes(dataset: pd.DataFrame, bins: BinningTransform) -> tuple[Target, Array | None]:
    if bins.target is None:
        message = "A scorecard needs a target. Choose a target column in Group Data into Bins."
        raise StudioError(Code.NO_TARGET, message)
    places = find_columns(column_names(dataset), [bins.target, *filter(None, [bins.weight])])
    weights = read_weights(dataset.iloc[:, places[1]]) if bins.weight else None
    target = Target(dataset.iloc[:, places[0]], bins.event, weights)
    target.require_two_classes("A scorecard", "Choose another target in Group Data into Bins.")
    if weights is not None and len(np.unique(target.codes[target.known & (weights > 0)])) < 2:
        message = f"Every row of one class of {quoted(target.name)} has a weight of 0."
        raise StudioError(Code.TOO_FEW_ROWS, f"{message} A scorecard needs both.")
    return target, weights


def _candidates(
    dataset: pd.DataFrame,
    bins: BinningTransform,
    options: ScorecardOptions,
    target: Target,
    weights: Array | None,
) -> list[Candidate]:
    binned = {folded(each.name) for each in bins.columns}
    if absent := [name for name in options.keep or () if folded(name) not in binned]:
        message = f"Always keep: there are no bins for {listed(absent, 'or')}."
        raise StudioError(Code.ABSENT_COLUMN, f"{message} Only binned columns get points.", "keep")
    # A column that is not binned is left out already, but a misspelt name must not pass.
    find_columns(column_names(dataset), options.leave_out or (), "leave_out")
    wishes = {folded(name): True for name in options.keep or ()}
    wishes |= {folded(name): False for name in options.leave_out or ()}
    inputs, found = Inputs(dataset, bins.columns), []
    for column in tracked(bins.columns):
        with collect_notices():  # Scoring gives those that concern the columns kept.
            places = column.place(inputs, cells := inputs.cells(column))
        measures = column.measures_of(places, target, weights)
        is_leak = all(each.separates for each in measures) or gives_away(cells, target, weights)
        found.append(Candidate(column, places, measures, is_leak, wishes.get(folded(column.name))))
    return found


def _scored(candidate: Candidate, coefficient: float, exact_points: Array) -> ScoredColumn:
    *points, neutral = map(round, exact_points.tolist())
    column, totals = candidate.fitted, [t for each in candidate.measures for t in each.totals]
    weights = np.array([each.weight for each in totals])
    return ScoredColumn(
        fitted=replace(written_as(column, points, totals), new_name=f"{column.name}_points"),
        coefficient=coefficient,
        information_value=candidate.information_value,
        average=float(np.average(points, weights=weights / weights.max())),
        neutral=neutral,
    )


def _nothing_left(left_out: Sequence[LeftOut]) -> StudioError:
    best = sorted(left_out, key=lambda each: -each.information_value)[:_REASONS_TOLD]
    reasons = " ".join(f"{quoted(each.name)}: {each.reason}" for each in best)
    return StudioError(
        Code.NOTHING_SELECTED,
        f"No column is left to score with. {reasons} Bin other columns, or use Always keep.",
    )


def _notify_of_doubts(
    kept: Sequence[Candidate],
    left_out: Sequence[LeftOut],
    is_restrained: bool,
    options: ScorecardOptions,
) -> None:
    wanted = set(map(folded, options.keep or ()))
    for each in left_out:
        if each.why == "leak" or folded(each.name) in wanted:
            keep = Remedy("Keep it anyway", changes={"keep": [*(options.keep or ()), each.name]})
            remedy = keep if each.why == "leak" else None
            notify(f"{quoted(each.name)} was left out. {each.reason}", "keep", remedy)
    if leaks := [each.fitted.name for each in kept if each.is_leak]:
        notify(f"{listed(leaks)} separates the classes perfectly, so it is likely a leak.", "keep")
    if is_restrained:
        notify(
            "The bins tell some rows' outcomes perfectly, which would give endless points, so the "
            "coefficients were held back a little. Check for a leak, or merge bins of one outcome."
        )
