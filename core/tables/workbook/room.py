"""Where new columns go in the user's own sheet, and why they sometimes cannot."""

from __future__ import annotations

import re

import numpy as np

from ...base.errors import Code, StudioError
from ...base.notices import notify
from ...base.words import counted, quoted
from ..source import Source
from .area import SHEET_COLUMNS, Area, cell_name, column_letters
from .package import Package
from .references import formulas_on
from .sheet import Held, Sheet


def refusal(cause: str, cure: str = "") -> StudioError:
    cure = f"{cure}, or write" if cure else "Write"
    message = f"A copy of the workbook cannot be made: {cause}. {cure} a new workbook instead."
    return StudioError(Code.FAILED, message, "keep_workbook")


def room_beside_table(source: Source, sheet: Sheet, count: int) -> Area:
    """From the header's last row to the table's."""
    rows = np.array([*source.header_rows[-1:], *source.values.index]) - 1
    is_filled = sheet.held[rows] != Held.NOTHING
    right = source.places[0]
    # Past an empty column, only a full one with a name is still the table, and no note beside it.
    for place in np.flatnonzero(is_filled.any(axis=0)).tolist():
        if place == right + 1 or (is_filled[0, place] and is_filled[:, place].mean() > 0.5):
            right = place
    if right + count >= SHEET_COLUMNS:
        raise refusal(f"a sheet has only {SHEET_COLUMNS:,} columns")
    return Area(int(rows.min()), right + 1, int(rows.max()), right + count)


def check_free(room: Area, sheet: Sheet, package: Package, part: str) -> None:
    """Further to the right would not do: sorting the table would leave the new columns behind."""
    obstacles = {f"the merged cells {area} are": area for area in sheet.looks.merges}
    for table in map(package.tree, package.related(part, "table").values()):
        area = Area.named(table.get("ref", ""))
        obstacles[f"the table {quoted(table.get('displayName'))} is"] = area
    for across, down in np.argwhere(sheet.held[room.slices].T != Held.NOTHING)[:1].tolist():
        row, column = room.top + down, room.left + across
        obstacles[f"cell {cell_name(row, column)} is"] = Area(row, column, row, column)
    if met := [(area.left, words) for words, area in obstacles.items() if area.meets(room)]:
        left, words = min(met)
        needed = f"Insert {counted(room.right - left + 1, 'empty column')}"
        cure = f"{needed} before column {column_letters(left)}" if left >= room.left else ""
        raise refusal(f"the new columns belong in {room}, but {words} in the way", cure)
    if where := next(formulas_on(room, sheet.name, package), None):
        cause = f"the new columns belong in {room}, and would change the formula in {where}"
        raise refusal(cause, "Leave those cells out of it")
    if any(area.meets(room) for area in _drawings(package, part)):
        notify(f"A chart or a picture lies over the new columns, in {room}. Drag it aside.")


def _drawings(package: Package, part: str) -> list[Area]:
    areas = []
    for drawing in package.related(part, "drawing").values():
        for anchor in package.tree(drawing):
            corners = [
                int(number)
                for end in ("from", "to")
                for axis in ("row", "col")
                if re.fullmatch(r"\d+", number := anchor.findtext(f"{{*}}{end}/{{*}}{axis}", ""))
            ]
            if len(corners) in (2, 4):
                areas.append(Area(*corners[:2], *corners[-2:]))
    return areas
