"""A file of any size as consecutive tables, in bounded memory, with the same types throughout."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ..base.files import AnyPath, unchanged
from ..base.notices import collect_notices
from ..base.progress import reporting_as
from ..base.words import folded
from ..columns.names import FILE_ROW
from ..columns.origin import linked
from ..columns.read_as import ReadAs
from ..columns.survey import Survey
from .file_table import FileTable
from .options import ReadOptions
from .read import format_of, naming_faults, read_file, source_of
from .source import Part
from .text.text_file import TextFile
from .typed.parquet import parquet_parts

# A smaller file is read whole, which saves going through it twice.
STREAM_FROM_BYTES = 64_000_000

LookAhead: TypeAlias = Callable[[Iterator[pd.DataFrame]], None]


def transformed_parts(
    path: AnyPath,
    options: ReadOptions,
    change: Callable[[pd.DataFrame], pd.DataFrame],
    also_seen: Mapping[str, Survey] | None = None,
    needed: Collection[str] | None = None,
    remembered: Mapping[str, ReadAs] | None = None,
    whole_up_to: int = 0,
    look_ahead: LookAhead | None = None,
) -> Iterator[Part]:
    """`also_seen` is what the columns hold in other files of the same dataset. A text file of no
    more rows than `whole_up_to` comes as one part. If there are several parts, `look_ahead` gets
    them all before `change` gets any."""
    change = reporting_as(0, 0)(change)  # Progress is how far the file has been read.
    kind = format_of(path)
    packing = 10 if kind == "parquet" or Path(path).suffix.lower() == ".gz" else 1
    is_small = Path(path).stat().st_size * packing < STREAM_FROM_BYTES
    with unchanged(path), naming_faults(path):
        if kind == "text":
            with reporting_as(0, 0.4):
                cells = TextFile.at(path, options)
                table = FileTable.scanned(cells, options, needed, remembered, keep=is_small)
            for name in table.surveys:
                table.surveys[name] |= (also_seen or {}).get(folded(name), Survey())
            is_whole = is_small or len(table.layout.body) <= whole_up_to
            yield from _text_parts(table, path, change, is_whole, look_ahead)
        # A Parquet column that is to change type is judged from all its rows at once.
        elif kind == "parquet" and not is_small and not options.column_types:
            if look_ahead:
                reporting_as(0, 0)(look_ahead)(_numbered(parquet_parts(path)))
            yield from (Part(change(part)) for part in _numbered(parquet_parts(path)))
        else:
            read = read_file(path, options, needed, remembered)
            yield Part(change(read.table), read.source)


def surveys_of(path: AnyPath, options: ReadOptions) -> dict[str, Survey]:
    """What each column of a text file holds, by its folded name."""
    if format_of(path) != "text":
        return {}
    with collect_notices(), naming_faults(path):
        table = FileTable.scanned(TextFile.at(path, options), options, keep=False)
    return {folded(name): survey for name, survey in table.surveys.items()}


def _text_parts(
    table: FileTable,
    path: AnyPath,
    change: Callable[[pd.DataFrame], pd.DataFrame],
    is_whole: bool,
    look_ahead: LookAhead | None,
) -> Iterator[Part]:
    plans = table.plans()
    if is_whole:
        parts = iter([(table.whole(plans), table.layout.rows)])
    else:
        if look_ahead:
            reporting_as(0.4, 0.4)(look_ahead)(values for values, _ in table.in_parts(plans))
        # A stray word far down makes its column text from the top. This finds the cell to blame.
        with collect_notices(), reporting_as(0.4, 0.4):
            for values, rows in table.in_parts(plans, only=table.blocks_with_first_words()):
                change(linked(values, source_of(table, plans, values, rows, path)))
        parts = table.in_parts(plans)
    for values, rows in iter(reporting_as(0.4, 1)(lambda: next(parts, None)), None):
        source = source_of(table, plans, values, rows, path)
        yield Part(change(linked(values, source)), source)


def _numbered(parts: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """So that a message names a row by its place in the whole."""
    start = 1
    for part in parts:
        yield part.set_axis(pd.RangeIndex(start, start := start + len(part), name=FILE_ROW))
