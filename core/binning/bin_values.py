"""What each bin is written as. It is worked out once, in fitting, and saved."""

from itertools import pairwise
from typing import TypeVar

import numpy as np

from ..decimals import Number
from ..errors import Code, StudioError
from ..notices import notify
from ..number_column import Array, NumberColumn
from ..words import counted, folded, quoted
from .assign import assign
from .evidence import log_ratios
from .labels import extra_labels, range_labels
from .options import BinningOptions
from .sample import Sample
from .target import Target
from .thresholds import count_below

T = TypeVar("T")


def check_target(options: BinningOptions, target: Target) -> None:
    if options.bin_values == "woe":
        target.require_two_classes("Weight of evidence", "Write each bin another way.")
    if options.bin_values == "target_mean" and target.numbers is None:
        target.require_two_classes("A target's rate", "Write each bin another way.")


def bin_values(
    options: BinningOptions,
    edges: list[Number],
    column: NumberColumn,
    sample: Sample,
    target: Target | None,
    sparse: bool,
) -> list[Number] | list[str]:
    """One value for each bin: the regular ones, the special codes, then the blanks' if any."""
    specials = options.special_values or []
    extras = extra_labels(specials, options.missing_bin)
    regular, count = len(edges) + 1, len(edges) + 1 + len(extras)

    def codes(of: NumberColumn) -> Array:
        return assign(of, edges, options.closed, specials, options.missing_bin).codes

    match options.bin_values:
        case "number":
            zero_bin = int(codes(NumberColumn(np.zeros(1)))[0]) + 1 if sparse else 0
            numbers = range(1 - zero_bin, count + 1 - zero_bin)
            return [options.method.bin_number(number, regular) for number in numbers]
        case "range":
            return bin_ranges(options, edges, sample) + extras
        case "name":
            if (names := bin_names(options.names, sample.name)) is None:
                notify(
                    f"No names were given for {quoted(sample.name)}, so it gets its ranges.",
                    "names",
                )
                names = bin_ranges(options, edges, sample)
            return _checked_names(names, sample.name, regular, extras)
        case "mean":
            return [*_means(sample, edges), *map(float, specials), *_means(sample, [])][:count]
    assert target
    if options.bin_values == "woe":
        return list(map(float, log_ratios(*class_counts(codes(column), count, target))))
    return list(map(float, target_means(codes(column), count, target)))


def bin_ranges(options: BinningOptions, edges: list[Number], sample: Sample) -> list[str]:
    computed = options.method.from_data and edited_edges(options, sample.name) is None
    return range_labels(edges, options.closed, (lambda: sample.ascending) if computed else None)


def edited_edges(options: BinningOptions, name: str) -> list[Number] | None:
    return _for_column(options.edited_edges or {}, name)


def bin_names(names: list[str] | dict[str, list[str]] | None, column: str) -> list[str] | None:
    return _for_column(names, column) if isinstance(names, dict) else names


def class_counts(codes: Array, bins: int, target: Target) -> tuple[Array, Array]:
    """Each bin's non-events and events."""
    assert target.events is not None
    others, events = target.known & ~target.events, target.events
    return bin_counts(codes[others], bins), bin_counts(codes[events], bins)


def bin_counts(codes: Array, bins: int) -> Array:
    return np.bincount(codes.astype(np.intp) + 1, minlength=bins + 1)[1:]


def target_means(codes: Array, bins: int, target: Target) -> Array:
    """The mean of a numeric target, or else the event rate. An empty bin gets the overall one."""
    amounts = target.events if target.numbers is None else target.numbers
    assert amounts is not None
    amounts, codes = amounts[target.known].astype(np.float64), codes[target.known].astype(np.intp)
    # Adding in sorted order makes the sums the same for any order of the rows.
    order, unit = amounts.argsort(), _safe_unit(amounts)
    sums = np.bincount(codes[order] + 1, amounts[order] / unit, minlength=bins + 1)
    counts, overall = bin_counts(codes, bins), sums.sum() / max(len(amounts), 1)
    return np.asarray(np.where(counts > 0, sums[1:] / counts.clip(1), overall) * unit)


def _means(sample: Sample, edges: list[Number]) -> list[float]:
    """An empty bin gets the middle of its range, or its one edge."""
    values = sample.ascending
    stops = [0, *count_below(values, edges, sample.closed), len(values)]
    values = values.astype(np.float64, copy=False)
    unit, ends = _safe_unit(values), [*edges[:1], *edges, *edges[-1:]] or [0, 0]
    return [
        float(((values[start:stop] / unit).mean() * unit).clip(values[start], values[stop - 1]))
        if stop > start
        else low / 2 + high / 2
        for (start, stop), (low, high) in zip(pairwise(stops), pairwise(ends), strict=True)
    ]


def _safe_unit(values: Array) -> float:
    """A power of two to divide by, so that a sum cannot overflow."""
    return 2.0**64 if len(values) and max(-values.min(), values.max()) > 1e280 else 1.0


def _checked_names(names: list[str], column: str, bins: int, extras: list[str]) -> list[str]:
    if len(names) != bins:
        message = f"Bin names: {quoted(column)} has {counted(bins, 'bin')} but"
        advice = f"{counted(len(names), 'name')}. Give one name for each bin."
        raise StudioError(Code.WRONG_COUNT, f"{message} {advice}", "names")
    if clash := set(names) & set(extras):
        message = f"Bin names: {quoted(min(clash))} already names a special bin. Choose another."
        raise StudioError(Code.WRONG_COUNT, message, "names")
    return names + extras


def _for_column(by_column: dict[str, T], name: str) -> T | None:
    if name in by_column:
        return by_column[name]
    return next((value for key, value in by_column.items() if folded(key) == folded(name)), None)
