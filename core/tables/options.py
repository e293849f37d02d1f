"""What the user can overrule about how a table is read or written."""

import codecs
from typing import Annotated, Any, Literal, TypeAlias

from ..base.errors import Code, StudioError
from ..base.words import folded, quoted
from ..settings.parameters import About, Kind, Settings

READ_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".gz",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".parquet",
    ".arff",
)
WRITE_SUFFIXES = (".csv", ".xlsx", ".tsv", ".parquet", ".txt")

NO_SEPARATOR = "none"
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}
DECIMAL_MARKS = {".": "Point", ",": "Comma"}

DecimalMark: TypeAlias = Literal[".", ","]
ColumnType: TypeAlias = Literal["number", "text"]


def _read_encoding(raw: object) -> str:
    try:
        "".encode(str(raw))
        b"a".decode(str(raw), "ignore")
        return codecs.lookup(str(raw)).name
    except (LookupError, ValueError):
        message = f"{quoted(raw)} is unknown. Try utf-8, cp1252 or utf-16."
        raise StudioError(Code.UNREADABLE, message) from None


def _read_column_types(raw: Any) -> Any:
    """From a dict, or from NAME=TYPE items on a command line."""
    if not isinstance(raw, dict):
        items = raw if isinstance(raw, list) else [raw]
        raw = {name: kind for name, _, kind in (str(item).rpartition("=") for item in items)}
    if any(folded(kind) not in ("number", "text") for kind in raw.values()):
        raise StudioError(Code.UNREADABLE, "give each as NAME=number or NAME=text.")
    return {name: folded(kind) for name, kind in raw.items()}


class TextOptions(Settings, frozen=True, kw_only=True):
    separator: Annotated[
        str | None,
        About(
            Kind.CHOICE,
            "Separator",
            "What stands between the cells of a row.",
            choices=SEPARATORS | {" ": "Space", NO_SEPARATOR: "None: one column"},
            placeholder="Detect",
        ),
    ] = None
    header_row: Annotated[
        int | None,
        About(
            Kind.WHOLE,
            "Header row",
            "The row of the file that holds the column names, or 0 if there is none.",
            low=0,
            placeholder="Detect",
        ),
    ] = None
    decimal: Annotated[
        DecimalMark | None,
        About(
            Kind.CHOICE,
            "Decimal mark",
            "With Point, 1,250 is over a thousand. With Comma, it is one and a quarter.",
            choices=DECIMAL_MARKS,
            placeholder="Detect",
        ),
    ] = None
    column_types: Annotated[
        dict[str, ColumnType] | None,
        About(
            Kind.COLUMN_TYPES,
            "Column types",
            "Read a column as number or as text. As numbers, cells that are not become blanks.",
            reader=_read_column_types,
        ),
    ] = None


class ReadOptions(TextOptions, frozen=True, kw_only=True):
    sheet: Annotated[
        str | None,
        About(Kind.SHEET, "Sheet", "Which sheet of a workbook.", placeholder="The first with data"),
    ] = None
    encoding: Annotated[
        str | None,
        About(
            Kind.TEXT,
            "Encoding",
            "Set this if accents look wrong: utf-8, cp1252 (Western), cp1250 (Central European), "
            "cp1251 (Cyrillic), and so on.",
            placeholder="Detect",
            reader=_read_encoding,
        ),
    ] = None


class WriteOptions(Settings, frozen=True, kw_only=True):
    keep_workbook: Annotated[
        bool,
        About(
            Kind.SWITCH,
            "A copy of my workbook",
            "Write the .xlsx that was read, with the new columns beside its table. Its titles, "
            "formulas, charts and other sheets all go with it.",
        ),
    ] = False
    separator: Annotated[
        str | None,
        About(
            Kind.CHOICE,
            "Separator",
            "What stands between the cells of a CSV file.",
            choices=SEPARATORS,
            placeholder="As in the file it came from",
            advanced=True,
        ),
    ] = None
    decimal: Annotated[
        DecimalMark | None,
        About(
            Kind.CHOICE,
            "Decimal mark",
            "How a CSV file writes one and a half: 1.5 or 1,5.",
            choices=DECIMAL_MARKS,
            placeholder="As in the file it came from",
            advanced=True,
        ),
    ] = None
    guard_formulas: Annotated[
        bool,
        About(
            Kind.SWITCH,
            "Keep text from running as a formula",
            "In a CSV file, text such as =A1 gets a leading apostrophe, which Bin Studio takes "
            "off again when it reads the file.",
            advanced=True,
        ),
    ] = True
