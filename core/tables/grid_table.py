"""From grids to a table, in two steps: survey every row, then convert by the plan."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base import lazy_polars as pl
from ..base import limits
from ..base.notices import notify
from ..base.progress import checkpoint
from ..base.words import counted, listed, quoted
from ..columns.diagnosis import ROWS_BEFORE
from ..columns.text_numbers import Seen, Survey
from ..kernels.chunks import map_ahead
from .column_types import plan_columns, wishes_for
from .grid import Grid
from .layout.body import Body, find_body, notify_of_skipped
from .layout.header import find_header
from .options import DecimalMark, TextOptions
from .text.quick_parse import NumberTypes
from .unconverted_column import Plan, RawColumn, Values, to_pandas

Parse = Callable[["NumberTypes"], Grid]
Grids = Callable[[], Iterator[Parse]]
"""Can be called again, to go through the file again. Each grid is parsed only when asked for."""


@dataclass(frozen=True)
class _Part:
    body: Body
    rows: int
    columns: dict[str, RawColumn]


class GridTable:
    def __init__(
        self, grids: Grids, options: TextOptions, keep: bool = True, size: int = 0
    ) -> None:
        """Unless `keep`, nothing of the rows is held, and they are read again to convert them.

        `size` is the file's, in bytes. It affects the speed and never the result.
        """
        self._grids, self._options = grids, options
        makers = grids()
        first = next(makers)({})
        self.first = first
        self.header = find_header(first, options.header_row)
        self.separator, self.sheet, self.sheets = first.separator, first.sheet, first.sheets
        self._wishes = wishes_for(self.header.names, options)
        self.surveys = dict.fromkeys(self.header.names, Survey())
        self._parts: list[_Part] = []
        self._settled: NumberTypes = {}
        self._first_words: dict[str, int] = {}
        words = dict.fromkeys(self.header.names, 0)
        # Numbers go straight to their final place, so that each block's memory serves the next.
        self._room_rows = _likely_rows(first, size) if keep else 0
        self._room = {name: np.empty(self._room_rows) for name in self.header.names}
        self.rows = 0
        for number, part in enumerate(self._surveyed(first, makers)):
            start, self.rows = self.rows, self.rows + part.rows
            for name, column in part.columns.items():
                if start < self.rows <= self._room_rows:
                    column.move_into(self._room[name][start : self.rows])
                self.surveys[name] |= column.survey
                words[name] += column.words
                if Seen.WORD in column.survey.seen:
                    self._first_words.setdefault(name, number)
            self._parts.append(
                part if keep else replace(part, body=replace(part.body, rows=slice(0)), columns={})
            )
            limits.check_table(self.rows if keep else 0, len(self.surveys))
        self._drop_empty_columns()
        notify_of_skipped([part.body for part in self._parts])
        for name, count in words.items():
            if count:
                notify(f"In {quoted(name)}, {counted(count, 'cell')} with no number became blank.")

    def plan(self) -> tuple[dict[str, Plan], DecimalMark]:
        return plan_columns(self.surveys, self._options, self.separator)

    def whole(self, plans: dict[str, Plan]) -> pd.DataFrame:
        parts = list(self._converted(plans, range(len(self._parts))))
        self.first_rows = np.arange(self.first.cells.height)[self._parts[0].body.rows] + 1
        self._parts.clear()
        arrays = {}
        for name, plan in plans.items():
            checkpoint()
            room = self._room.pop(name)[: self.rows] if self.rows <= self._room_rows else None
            arrays[name] = to_pandas([part.pop(name) for part in parts], plan, room)
        return pd.DataFrame(arrays, copy=False)

    def in_parts(
        self, plans: dict[str, Plan], only: Iterable[int] | None = None
    ) -> Iterator[pd.DataFrame]:
        numbers = sorted(range(len(self._parts)) if only is None else only)
        for number, part in zip(numbers, self._converted(plans, numbers), strict=True):
            table = pd.DataFrame(
                {n: to_pandas([part[n]], plan) for n, plan in plans.items()}, copy=False
            )
            table.attrs[ROWS_BEFORE] = sum(each.rows for each in self._parts[:number])
            yield table

    def parts_with_first_words(self) -> set[int]:
        """Where a column that began as numbers first holds a word."""
        return set(self._first_words.values()) - {0}

    def _converted(
        self, plans: dict[str, Plan], numbers: Iterable[int]
    ) -> Iterator[dict[str, Values]]:
        def is_ready(part: _Part) -> bool:
            return all(
                name in part.columns and part.columns[name].can_give(plans[name]) for name in plans
            )

        kinds = {name: plan.kind for name, plan in plans.items() if plan.mark == "."}
        as_numbers = {
            place: each
            for place, each in self._settled.items()
            if kinds.get(self.header.names[place]) in ("whole", "float")
        }

        def convert(item: tuple[_Part, Parse | None]) -> dict[str, Values]:
            part, make = item
            if make:
                part = self._survey(make(as_numbers), keep_text=True)
            return {name: part.columns[name].values(plan) for name, plan in plans.items()}

        wanted = {number: is_ready(self._parts[number]) for number in numbers}
        makers = [None] * len(self._parts) if all(wanted.values()) else self._grids()
        items = zip(self._parts, makers, strict=True)
        return map_ahead(
            convert,
            (
                (part, None if wanted[at] else make)
                for at, (part, make) in enumerate(items)
                if at in wanted
            ),
        )

    def _surveyed(self, first: Grid, others: Iterator[Parse]) -> Iterator[_Part]:
        yield (part := self._survey(first))
        types = enumerate(column.settled_type for column in part.columns.values())
        self._settled = {place: each for place, each in types if each and not self.header.is_spaced}
        yield from map_ahead(lambda parse: self._survey(parse(self._settled)), others)

    def _survey(self, grid: Grid, keep_text: bool = False) -> _Part:
        body = find_body(grid, self.header)
        rows = grid.cells[body.rows]
        nothing = pl.Series(dtype=pl.String).clear(rows.height)
        columns = {}
        for place, name in enumerate(self.header.names):
            cells = rows.to_series(place) if place < rows.width else nothing
            if self.header.is_spaced and place and cells.str.starts_with(" ").all():
                cells = cells.str.strip_chars_start(" ").str.replace('^"(.*)"$', "$1")
            stored = None if grid.stored is None else grid.stored[body.rows, place]
            columns[name] = RawColumn(cells, self._wishes[name], stored, grid.literal, keep_text)
        return _Part(body, rows.height, columns)

    def _drop_empty_columns(self) -> None:
        names, renamed = self.header.names, []
        for place, was_blank in self.header.made_up.items():
            if was_blank and Seen.FILLED not in self.surveys[names[place]].seen:
                del self.surveys[names[place]]
            elif self.header.is_present:
                renamed.append(names[place])
        if renamed:
            notify(f"Columns with a blank or repeated name were named {listed(renamed)}.")


def _likely_rows(first: Grid, size: int) -> int:
    """Rather too many, going by the first block. Slots that are never filled cost no memory."""
    if first.is_last:
        return 0
    return min(size * first.cells.height * 5 // (4 * first.size), size // first.cells.width)
