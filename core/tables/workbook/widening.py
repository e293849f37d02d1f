"""Taking new columns into a sheet's Excel table or filter, so that they sort with their rows."""

from __future__ import annotations

import re
from html import escape

from ...base.words import folded, quoted
from .area import Area, column_letters
from .cell_xml import excel_escaped
from .package import Package
from .room import refusal
from .sheet_xml import SheetXml, with_attribute
from .styles import appended

_RANGE = re.compile(r"""(<(?:\w+:)?(?:table|autoFilter|sortState)\s[^>]*?\bref=["'])([^"']+)""")
_FILTER_NAME = re.compile(r"""(name=["']_xlnm\._FilterDatabase["'][^>]*>[^<]*!)([$A-Z0-9:]+)<""")


def widened_tables(
    package: Package, part: str, room: Area, names: list[str]
) -> dict[str, list[bytes]]:
    changed = {}
    for table_part in package.related(part, "table").values():
        table = package.tree(table_part)
        area, title = Area.named(table.get("ref", "")), quoted(table.get("displayName"))
        if not _ends_beside(area, room):
            continue
        if table.get("tableType", "worksheet") != "worksheet":
            raise refusal(
                f"the table {title} is filled by a query, and refreshing it would leave the new "
                "columns beside the wrong rows"
            )
        if area.top != room.top + (table.get("headerRowCount") == "0"):
            raise refusal(f"the table {title} does not start at the header that was read")
        old = table.findall("{*}tableColumns/{*}tableColumn")
        taken = {folded(each.get("name")) for each in old}
        for name in names:
            if folded(name) in taken or len(name) > 255:
                raise refusal(f"the table {title} cannot take a column named {quoted(name)}")
            taken.add(folded(name))
        xml = widened_ranges(package.read(table_part).decode(), room)
        prefix = re.findall(r"<(\w+:|)tableColumns\b", xml)[0]
        columns = [
            f'<{prefix}tableColumn id="{number}" name="{_as_attribute(name)}"/>'
            for number, name in enumerate(names, max(int(each.get("id", 0)) for each in old) + 1)
        ]
        changed[table_part] = [appended(xml, f"{prefix}tableColumns", columns, len(old)).encode()]
    return changed


def widened_ranges(xml: str, room: Area) -> str:
    def widened(found: re.Match[str]) -> str:
        area = Area.named(found[2])
        return (
            f"{found[1]}{area._replace(right=room.right)}" if _ends_beside(area, room) else found[0]
        )

    return _RANGE.sub(widened, xml)


def widened_filter_name(package: Package, sheet: str, room: Area) -> dict[str, list[bytes]]:
    """The workbook repeats the range of each sheet's filter, and LibreOffice goes by that."""
    titles = [each.get("name") for each in package.tree(package.book_part).iterfind("*/{*}sheet")]
    is_own = re.compile(rf"""localSheetId=["']{titles.index(sheet)}["']""").search

    def widened(found: re.Match[str]) -> str:
        name = _FILTER_NAME.search(found[0])
        if not (name and is_own(found[0]) and _ends_beside(Area.named(name[2]), room)):
            return found[0]
        return re.sub(r":\$?[A-Z]+(?=[$0-9]*<)", f":${column_letters(room.right)}", found[0])

    old = package.read(package.book_part).decode()
    new = re.sub(r"<(?:\w+:)?definedName\s[^>]*>[^<]*<", widened, old)
    return {} if new == old else {package.book_part: [new.encode()]}


def with_widths(xml: SheetXml, room: Area, widths: list[float]) -> str:
    """What comes before the sheet's cells, with the new columns shown and wide enough."""
    prefix, first, last = xml.prefix, room.left + 1, room.right + 1
    tag, ranges = f"{prefix}col", {}
    made = {at: (f'<{tag} min="" max=""/>', width) for at, width in enumerate(widths, first)}
    written = re.findall(rf"<{tag}\s[^>]*?(?=/?>)", xml.before)
    for old, settings in zip(written, xml.elements("col"), strict=True):
        low, high, old = int(settings["min"]), int(settings["max"]), f"{old}/>"
        ranges[low, min(high, first - 1)] = ranges[max(low, last + 1), high] = old
        for at in range(max(low, first), min(high, last) + 1):
            made[at] = old, max(made[at][1], float(settings.get("width", 0)))
    for at, (element, width) in made.items():
        for name, value in (("hidden", 0), ("customWidth", 1), ("width", round(width, 2))):
            element = with_attribute(element, tag, name, value)
        ranges[at, at] = element
    listed = "".join(
        with_attribute(with_attribute(element, tag, "max", high), tag, "min", low)
        for (low, high), element in sorted(ranges.items())
        if low <= high
    )
    before = re.sub(rf"(?s)<{prefix}cols\s*(/>|>.*</{prefix}cols>)", "", xml.before)
    return f"{before}<{prefix}cols>{listed}</{prefix}cols>"


def _ends_beside(area: Area, room: Area) -> bool:
    return area.right + 1 == room.left and area.meets(room._replace(left=area.right))


def _as_attribute(name: str) -> str:
    return re.sub(r"[\t\n\r]", lambda found: f"_x{ord(found[0]):04x}_", escape(excel_escaped(name)))
