"""Sizes past which input is refused. All lie well above real use."""

from .errors import Code, StudioError

BINS = 100_000
ALL_BINS = 1_000_000
GROUPS = 100_000
CATEGORIES = 1_000_000
PIVOT_COLUMNS = 2_000
PIVOT_CELLS = 20_000_000
EMPTY_GROUPS = 1_000_000
CLASSES = 10_000
COLUMNS = 50_000
CELLS = 2_000_000_000
LINE_BYTES = 64_000_000
NODES = 5_000
JSON_BYTES = 100_000_000
JSON_NESTING = 32
UNPACKED_BYTES = 4_000_000_000
# Real tables pack about 10 to 1. Checking the ratio stops a bomb before it is unpacked.
PACKING_RATIO = 200
ANY_RATIO_BELOW_BYTES = 200_000_000


def check(amount: int, limit: int, subject: str, unit: str, field: str | None = None) -> None:
    if amount > limit:
        raise StudioError(
            Code.FAILED, f"{subject} more than {limit:,} {unit}, which is the limit.", field
        )


def check_table(rows: int, columns: int) -> None:
    check(columns, COLUMNS, "The table has", "columns")
    check(rows * columns, CELLS, "The table has", "cells")


def unpacked_allowance(packed_bytes: int) -> int:
    return min(UNPACKED_BYTES, max(ANY_RATIO_BELOW_BYTES, packed_bytes * PACKING_RATIO))
