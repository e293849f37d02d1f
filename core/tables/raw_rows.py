"""A file's rows as they are, each with its part, for the user to point at."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..base.errors import StudioError
from ..base.files import AnyPath, unchanged
from ..base.notices import collect_notices
from ..base.words import folded
from .file_rows import Cells, RowSet, row_array
from .layout.body import Layout
from .layout.judged import COLUMNS_JUDGED, label_of
from .layout.pointing import entry_for
from .options import ReadOptions
from .read import cells_of, format_of, naming_faults

_ROWS_AT_EACH_END, _ROWS_OF_EACH_KIND = 200, 50


class RowPart(Enum):
    HEADER = "header"
    DATA = "data"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class RawRow:
    number: int
    """As Excel shows it."""
    cells: list[str]
    part: RowPart
    remark: str = ""
    """What a skipped row was taken for, or why a row of data is in doubt."""


class RawRows:
    """Making one, and pointing at a row, may each read the whole file."""

    def __init__(self, layout: Layout, options: ReadOptions) -> None:
        """A file that has been read has its layout in its source."""
        self._layout, self._options = layout, options
        every = RowSet(layout.filled.start, layout.filled.stop)
        kinds = [*layout.skipped.values(), *layout.doubts.values(), layout.overfull, layout.kept]
        odd = np.concatenate(
            [row_array(layout.header.rows), *(k[:_ROWS_OF_EACH_KIND] for k in kinds)]
        )
        ends = every.first(_ROWS_AT_EACH_END), layout.filled.last(_ROWS_AT_EACH_END)
        numbers = every.among(np.unique(np.concatenate([*ends, odd - 1, odd, odd + 1])))
        cells = layout.rows.each(numbers, lambda block, at: block.row(at, COLUMNS_JUDGED))
        self.rows = [
            RawRow(number, row, *_part_of(layout, number))
            for number, row in zip(numbers.tolist(), cells, strict=True)
        ]
        """The first and the last, and those around any that is skipped or in doubt."""

    @classmethod
    def of(cls, path: AnyPath, options: ReadOptions) -> RawRows | None:
        """Also for a file whose rows do not fit its header. None for Parquet and ARFF."""
        if format_of(path) not in ("text", "workbook"):
            return None
        with unchanged(path), naming_faults(path), collect_notices():
            return cls(_layout(cells_of(path, options), options), options)

    def pointed(self, number: int, part: RowPart) -> dict[str, Any]:
        """The changes to the read options that give one of `rows` this part."""
        layout, header = self._layout, self._layout.header
        if number in layout.filled.holes:
            return {}
        (row,) = (each for each in self.rows if each.number == number)
        below = len(layout.filled.between(number, layout.filled.stop))
        own = {str(number), str(-below), folded(label_of(row.cells))}
        changes: dict[str, Any] = {
            name: [each for each in getattr(self._options, name) or () if folded(each) not in own]
            for name in ("skip_rows", "keep_rows")
        }
        if part is RowPart.HEADER:
            joins = header.rows and header.start - 1 <= number <= header.end
            rows = {*header.rows, number} if joins else {number}
            changes |= {"header_row": min(rows), "header_height": len(rows)}
        elif number in header.rows[1:]:
            changes |= {"header_row": header.start, "header_height": header.rows.index(number)}
        elif part is RowPart.DATA and number < header.end:
            changes |= {"header_row": 0, "header_height": None}
            changes["skip_rows"] += [f"1-{number - 1}"] * bool(
                len(layout.filled.between(0, number))
            )
        elif number in header.rows and below > 1:
            following = int(layout.filled.between(number + 1, layout.filled.stop).first(1)[0])
            changes |= {"header_row": following, "header_height": len(header.rows) - 1 or None}
        if part is not RowPart.HEADER:
            with collect_notices():
                after = _layout(layout.cells, replace(self._options, **changes))
            is_doubted = any(number in rows for rows in after.doubts.values())
            if is_doubted or _part_of(after, number)[0] is not part:
                name = "keep_rows" if part is RowPart.DATA else "skip_rows"
                changes[name].append(entry_for(after, number))
        changes |= {name: changes[name] or None for name in ("skip_rows", "keep_rows")}
        return {n: value for n, value in changes.items() if value != getattr(self._options, n)}


def _layout(cells: Cells, options: ReadOptions) -> Layout:
    try:
        return Layout.of(cells, options)
    except StudioError as error:
        if error.field != "header_row":
            raise
    return Layout.of(cells, replace(options, header_row=None))


def _part_of(layout: Layout, number: int) -> tuple[RowPart, str]:
    if number in layout.header.rows:
        return RowPart.HEADER, ""
    if len(layout.body.between(number, number + 1)):
        doubts = (doubt.value for doubt, rows in layout.doubts.items() if number in rows)
        has_more = "it has more cells than the header" * (number in layout.overfull)
        return RowPart.DATA, next(doubts, has_more)
    nouns = (noun for noun, rows in layout.skipped.items() if number in rows)
    return RowPart.SKIPPED, next(nouns, "empty row")
