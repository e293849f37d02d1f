"""From grids to a table, in two steps: survey every row, then convert by the plan."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import pandas as pd

from .. import limits
from ..chunks import map_ahead
from ..notices import notify
from ..progress import checkpoint
from ..words import counted, listed, quoted
from . import lazy_polars as pl
from .body import Body, find_body, notify_of_skipped
from .cell_numbers import Seen, Survey
from .column_types import plan_columns, wishes_for
from .diagnosis import ROWS_BEFORE
from .grid import Grid
from .header import find_header
from .options import DecimalMark, TextOptions
from .raw_column import Plan, RawColumn, to_pandas

Grids = Callable[[], Iterator[Callable[[], Grid]]]
"""Can be called again, to go through the file again. Each grid is parsed only when asked for."""


@dataclass(frozen=True)
class _Part:
    body: Body
    rows: int
    columns: dict[str, RawColumn]


class GridTable:
    def __init__(self, grids: Grids, options: TextOptions, keep: bool = True) -> None:
        """Unless `keep`, nothing of the rows is held, and they are read again to convert them."""
        self._grids, self._options = grids, options
        makers = grids()
        first = next(makers)()
        self.header = find_header(first, options.header_row)
        self.separator, self.sheet, self.sheets = first.separator, first.sheet, first.sheets
        self._wishes = wishes_for(self.header.names, options)
        self.surveys = dict.fromkeys(self.header.names, Survey())
        self._parts: list[_Part] = []
        self._first_words: dict[str, int] = {}
        words = dict.fromkeys(self.header.names, 0)
        for number, part in enumerate(map_ahead(self._survey, chain([lambda: first], makers))):
            for name, column in part.columns.items():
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

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self._parts)

    def plan(self) -> tuple[dict[str, Plan], DecimalMark]:
        return plan_columns(self.surveys, self._options, self.separator)

    def whole(self, plans: dict[str, Plan]) -> pd.DataFrame:
        parts = list(self._converted(plans, range(len(self._parts))))
        self._parts.clear()
        arrays = {}
        for name, plan in plans.items():
            checkpoint()
            arrays[name] = to_pandas([part.pop(name) for part in parts], plan)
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
    ) -> Iterator[dict[str, pl.Series]]:
        def is_ready(part: _Part) -> bool:
            return all(
                name in part.columns and part.columns[name].can_give(plans[name]) for name in plans
            )

        def convert(item: tuple[_Part, Callable[[], Grid] | None]) -> dict[str, pl.Series]:
            part, make = item
            columns = part.columns if make is None else self._survey(make, plans).columns
            return {name: columns[name].values(plan) for name, plan in plans.items()}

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

    def _survey(self, make: Callable[[], Grid], plans: dict[str, Plan] | None = None) -> _Part:
        grid = make()
        body = find_body(grid, self.header)
        rows = grid.cells[body.rows]
        nothing = pl.repeat(None, rows.height, dtype=pl.String, eager=True)
        columns = {}
        for place, name in enumerate(self.header.names):
            cells = rows.to_series(place) if place < rows.width else nothing
            if self.header.is_spaced and place and cells.str.starts_with(" ").all():
                cells = cells.str.strip_chars_start(" ").str.replace('^"(.*)"$', "$1")
            stored = None if grid.stored is None else grid.stored[body.rows, place]
            columns[name] = RawColumn(
                cells, self._wishes[name], stored, grid.literal, keep_text=bool(plans)
            )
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
