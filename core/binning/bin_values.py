"""What each bin is written as. It is worked out once, in fitting, and saved."""

from typing import Protocol, TypeVar

import numpy as np

from ..base.decimals import Number
from ..base.errors import Code, StudioError
from ..base.notices import notify
from ..base.words import counted, folded, quoted
from ..columns.numbers import Array, NumberColumn
from ..kernels.assign import assign
from ..kernels.totals import bin_totals, means
from .labels import extra_labels, range_labels
from .measures import log_ratios
from .sample import Sample
from .settings import BinningOptions
from .target import Target

T = TypeVar("T")


class FittedColumn(Protocol):
    @property
    def sample(self) -> Sample: ...

    @property
    def sparse(self) -> bool: ...

    def totals(self, edges: list[Number], options: BinningOptions, unit: float) -> Array:
        """As `totals_of`, for all the column's rows."""


def check_target(options: BinningOptions, target: Target) -> None:
    if options.bin_values == "woe":
        target.require_two_classes("Weight of evidence", "Write each bin another way.")
    if options.bin_values == "target_mean" and target.numbers is None:
        target.require_two_classes("A target's rate", "Write each bin another way.")


def bin_values(
    options: BinningOptions, edges: list[Number], column: FittedColumn
) -> list[Number | str]:
    """One value for each bin: the regular ones, the special codes, then the blanks' if any."""
    sample, specials = column.sample, options.special_values or []
    extras = extra_labels(specials, options.missing_bin)
    regular, count = len(edges) + 1, len(edges) + 1 + len(extras)
    match options.bin_values:
        case "number":
            zero = NumberColumn(np.zeros(1))
            zero_bin = (
                int(assign(zero, edges, options.closed, specials).codes[0]) + 1
                if column.sparse
                else 0
            )
            numbers = range(1 - zero_bin, count + 1 - zero_bin)
            return [options.method.bin_number(number, regular) for number in numbers]
        case "range":
            return [*_ranges(options, edges, sample), *extras]
        case "name":
            if (names := bin_names(options.names, sample.name)) is None:
                notify(
                    f"No names were given for {quoted(sample.name)}, so it gets its ranges.",
                    "names",
                )
                names = _ranges(options, edges, sample)
            check_names(names, sample.name, regular, extras)
            return [*names, *extras]
        case "mean":
            return [*_own_means(options, edges, column)[:count]]
    counts, sums = column.totals(edges, options, 1.0)[:, :count]
    if options.bin_values == "woe":
        return list(map(float, log_ratios(counts - sums, sums)))
    if (unit := _unit_for(abs(sums).max())) > 1:
        counts, sums = column.totals(edges, options, unit)[:, :count]
    return list(map(float, means(counts, sums) * unit))


def totals_of(
    column: NumberColumn,
    target: Target | None,
    event: str | None,
    edges: list[Number],
    options: BinningOptions,
    unit: float,
) -> Array:
    """Each bin's count and sum, in this unit, of whatever `bin_values` averages."""
    specials = options.special_values or []
    codes = assign(column, edges, options.closed, specials, missing_bin=True).codes
    if options.bin_values == "mean" or target is None:
        amounts = column.floats()
    else:
        amounts = target.amounts(event, as_numbers=options.bin_values != "woe")
    return bin_totals(
        codes, len(edges) + len(specials) + 2, amounts if unit == 1 else amounts / unit
    )


def edited_edges(options: BinningOptions, name: str) -> list[Number] | None:
    return _for_column(options.edited_edges or {}, name)


def bin_names(names: list[str] | dict[str, list[str]] | None, column: str) -> list[str] | None:
    return _for_column(names, column) if isinstance(names, dict) else names


def check_names(names: list[str], column: str, bins: int, extras: list[str]) -> None:
    if len(names) != bins:
        message = f"Bin names: {quoted(column)} has {counted(bins, 'bin')} but"
        advice = f"{counted(len(names), 'name')}. Give one name for each bin."
        raise StudioError(Code.WRONG_COUNT, f"{message} {advice}", "names")
    if clash := set(names) & set(extras):
        message = f"Bin names: {quoted(min(clash))} already names a special bin. Choose another."
        raise StudioError(Code.WRONG_COUNT, message, "names")


def _ranges(options: BinningOptions, edges: list[Number], sample: Sample) -> list[str]:
    computed = options.method.from_data and edited_edges(options, sample.name) is None
    return range_labels(edges, options.closed, sample.count_below if computed else None)


def _own_means(options: BinningOptions, edges: list[Number], column: FittedColumn) -> list[float]:
    """An empty bin gets the middle of its range, a special code itself, and blanks the mean."""
    low, high = float(column.sample.low), float(column.sample.high)
    unit = _unit_for(max(-low, high))
    counts, sums = column.totals(edges, options, unit)[:, : len(edges) + 1]
    ends = np.array([*edges[:1], *edges, *edges[-1:]] or [0, 0], float)
    with np.errstate(over="ignore"):
        found = (means(np.append(counts, 0), np.append(sums, 0)) * unit).clip(low, high)
    regular = np.where(counts > 0, found[:-1], ends[:-1] / 2 + ends[1:] / 2)
    return list(map(float, [*regular, *(options.special_values or ()), found[-1]]))


def _unit_for(size: float) -> float:
    """One in which sums of such amounts do not overflow."""
    return 2.0**64 if size > 1e280 else 1.0


def _for_column(by_column: dict[str, T], name: str) -> T | None:
    if name in by_column:
        return by_column[name]
    return next((value for key, value in by_column.items() if folded(key) == folded(name)), None)
