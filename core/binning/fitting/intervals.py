"""Cutting numbers, dates and times at edges."""

from functools import partial
from typing import cast

import msgspec
import numpy as np

from ...base.decimals import Number, exact, is_whole, rounded, shortened
from ...base.notices import collect_notices, notify, pass_on
from ...base.words import folded, quoted
from ...columns.numbers import NumberColumn
from ..fitted.column import WORDS
from ..fitted.labels import counted_labels, range_labels
from ..fitted.partitions import Intervals
from ..mode import EdgeMode
from ..sample import RankedSample, Sample
from ..settings import BinningOptions
from ..typed_edges import Typed
from .codes import notify_of_codes
from .parts import Offer, Parts
from .rows import MemoryRows, Rows

_LOWER_SHARES = (0.02, 0.01, 0.001)
# Checking a shortened label takes a sort. Past this, only labels that are written are worth one.
_ALWAYS_CHECKED_ROWS = 500_000


def cut_at_edges(rows: Rows, options: BinningOptions, group: str, offer: Offer) -> Parts:
    method, scale, closed = options.method, rows.scale, options.closed
    assert isinstance(method, EdgeMode)
    codes = scale.suitable(options.special_values or ())
    sample = rows.sample(closed, codes, method.rank_shares())
    if isinstance(rows, MemoryRows) and scale.holds == "number":
        notify_of_codes(sample, cast(NumberColumn, rows.cells), codes, offer)
    edited = _edited_edges(options, group)
    is_computed = method.from_data and edited is None
    is_even = False
    if edited is not None:
        notify(
            f"The edges of {quoted(rows.name)} were edited by hand, so the mode does not set them."
        )
        edges = scale.positions(edited, rows.name, "edited_edges")
    elif method.supervised and sample.size:
        assert isinstance(rows, MemoryRows)
        edges = supervised_edges(rows.labelled(closed, codes), method, offer)
    else:
        with collect_notices() as said:
            edges = _unsupervised_edges(sample, method, offer)
        pass_on(said)
        is_even = method.aims_at_even_bins and not (said or options.round_to or options.merged)
    if is_computed and options.round_to is not None:
        step = exact(scale.step(options.round_to, rows.name, "round_to"))
        edges = sorted({rounded((exact(edge) / step * 2 + 1) // 2 * step) for edge in edges})
    fitted_range = (sample.low, sample.high) if sample.size else None
    partition = Intervals(edges=edges, closed=closed, fitted_range=fitted_range)
    parts = partial(Parts, expected_even=is_even)
    if scale.is_elapsed:
        labels = counted_labels(partition.whole_edges(), closed, scale.time_unit)
        return parts(partition, labels, whole_labels=is_computed)
    if not is_computed:
        return parts(partition, range_labels(edges, closed, scale))
    if partition.whole_edges() != edges and sample.is_whole:
        labels = range_labels(partition.whole_edges(), closed, scale)
        if scale.edge_kind == "number":
            return parts(partition, labels, whole_labels=True)
        return parts(msgspec.structs.replace(partition, edges=[*partition.whole_edges()]), labels)
    is_checked = options.writes in WORDS or sample.size <= _ALWAYS_CHECKED_ROWS
    counter = sample.count_below if is_checked else lambda edges: np.zeros(len(edges))
    return parts(partition, range_labels(edges, closed, scale, counter))


def supervised_edges(sample: Sample, method: EdgeMode, offer: Offer) -> list[Number]:
    if _is_constant(sample):
        return []
    if edges := method.find_edges(sample):
        return edges
    name, limit = quoted(sample.name), getattr(method, "min_bin_share", 0)
    for share in (each for each in _LOWER_SHARES if each < limit):
        with collect_notices():
            would_cut = msgspec.structs.replace(method, min_bin_share=share).find_edges(sample)
        if would_cut:
            message = (
                f"{name} gets one bin, because each bin must hold {limit * 100:g}% of the rows."
            )
            remedy = offer(f"Allow bins of {share * 100:g}%", {"min_bin_share": share})
            notify(f"{message} A lower limit would allow more.", "min_bin_share", remedy)
            return []
    notify(f"No edge in {name} helps to predict the target, so it gets one bin.")
    return []


def _unsupervised_edges(sample: RankedSample, method: EdgeMode, offer: Offer) -> list[Number]:
    name = quoted(sample.name)
    if method.from_data and not sample.size:
        notify(f"{name} has no values to find edges from.")
        return []
    if method.from_data and _is_constant(sample):
        return []
    # Only a RankMode is ever given rows that stay in parts.
    edges = method.find_edges(cast(Sample, sample))
    if not method.from_data and edges and sample.low < sample.high:
        ends = Intervals(edges=edges, closed=sample.closed).parts_of([sample.low, sample.high])
        if ends in ([0, 0], [len(edges)] * 2):
            brief = (e if is_whole(e) else shortened(e, 6) for e in (sample.low, sample.high))
            low, high = map(sample.scale.shown, brief)
            message = f"Every value of {name} is in one end bin: they run from {low} to {high}."
            notify(message, None, offer(*method.to_fit(sample)))
    return edges


def _is_constant(sample: RankedSample) -> bool:
    name = quoted(sample.name)
    if is_constant := sample.low == sample.high:
        notify(f"{name} has the same value in every row that counts, so it gets one bin.")
    return is_constant


def _edited_edges(options: BinningOptions, group: str) -> list[Typed] | None:
    edited = options.edited_edges
    if isinstance(edited, dict):
        own = next((each for key, each in edited.items() if folded(key) == folded(group)), None)
        return own if isinstance(own, list) else None
    return edited
