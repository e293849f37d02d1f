"""What each bin is written as. It is worked out once, in fitting, and saved."""

import re
from collections.abc import Sequence

import numpy as np

from ...base.decimals import Number
from ...base.errors import Code, StudioError
from ...base.words import quoted
from ..fitted.bins import Bin, Binning
from ..fitted.column import AMOUNTS
from ..fitted.partitions import Intervals, Periods
from ..fitted.scale import Scale
from ..measures import Measures
from ..settings import BinningOptions
from ..target import Target

Value = Number | str | None

# With a leading zero it is a code, which must keep its spelling.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,15})?")


def check_can_write(
    options: BinningOptions, target: Target | None, name: str, scale: Scale
) -> None:
    advice = "Write each bin another way."
    if target and options.writes == "woe":
        target.require_two_classes("Weight of evidence", advice)
    if target and options.writes == "target_mean" and target.numbers is None:
        target.require_two_classes("A target's rate", advice)
    if options.writes == "mean" and (scale.holds == "category" or scale.edge_kind != "number"):
        message = f"{quoted(name)} does not hold amounts, so its bins have no mean. {advice}"
        raise StudioError(Code.WRONG_TYPE, message, "bin_values")


def bin_values(
    binning: Binning, measures: Measures, options: BinningOptions, is_sparse: bool
) -> list[Value]:
    bins = binning.bins
    values: Sequence[Value]
    match options.writes:
        case "number":
            regular = sum(each.part is not None and each.number is not None for each in bins)
            shift = _number_of_zero(binning) if is_sparse else 0
            values = [options.method.bin_number((b.number or 0) - shift, regular) for b in bins]
        case "range":
            values = [each.label for each in bins]
        case "numbered_range":
            width = len(str(max(each.number or 0 for each in bins)))
            values = [f"{each.number or 0:0{width}}: {each.title}" for each in bins]
        case "name":
            values = [each.title for each in bins]
        case "mean":
            values = _own_means(binning, measures)
        case "target_mean":
            means = measures.target_means
            values = np.where(
                np.isnan(means), np.nan_to_num(measures.overall.target_means), means
            ).tolist()
        case "woe":
            values = measures.weights_of_evidence.tolist()
    if isinstance(binning.partition, Periods) and options.writes not in AMOUNTS:
        # Whatever is merged into it, a period is written as itself, as new ones will be.
        periods = dict(enumerate(binning.partition.labels))
        values = [
            value if each.part is None else periods.get(each.part)
            for each, value in zip(bins, values, strict=True)
        ]
    # What fitting never saw gets the neutral value, where there is one.
    has_neutral = options.writes in ("target_mean", "woe")
    return [
        value if each.number is not None or (has_neutral and each.kind == "other") else None
        for each, value in zip(bins, values, strict=True)
    ]


def as_numbers(names: set[Value]) -> dict[Value, Number] | None:
    """If every one of these names is a different number."""
    if not all(_PLAIN_NUMBER.fullmatch(str(name)) for name in names):
        return None
    kind = float if any("." in str(name) for name in names) else int
    numbers: dict[Value, Number] = {name: kind(str(name)) for name in names}
    return numbers if len(set(numbers.values())) == len(names) else None


def _number_of_zero(binning: Binning) -> int:
    partition = binning.partition
    if not isinstance(partition, Intervals):
        return 0
    (part,) = partition.parts_of([0])
    holders = [b for b in binning.bins if 0 in b.codes] or [
        b for b in binning.bins if b.part == part
    ]
    return holders[0].number or 0


def _own_means(binning: Binning, measures: Measures) -> list[float]:
    """An empty bin gets the middle of its range, a special code itself, and blanks the mean."""
    assert isinstance(binning.partition, Intervals)
    edges, (low, high) = binning.partition.edges, binning.partition.fitted_range or (0, 0)
    ends = [*edges[:1], *edges, *edges[-1:]] or [0, 0]
    overall = np.nan_to_num(measures.overall.means[0])

    def mean_of(each: Bin, mean: float) -> float:
        if each.part is None:
            return float(overall if each.kind == "blank" else each.codes[0])
        if np.isnan(mean):
            return ends[each.part] / 2 + ends[each.part + 1] / 2
        return float(min(max(mean, low), high))

    return list(map(mean_of, binning.bins, measures.means))
