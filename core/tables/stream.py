"""A file of any size as consecutive tables, in bounded memory, with the same types throughout."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import pandas as pd

from ..base.files import AnyPath, unchanged
from ..base.notices import collect_notices
from ..base.progress import reporting_as
from ..base.words import folded
from ..columns.text_numbers import Survey
from .grid_table import GridTable
from .options import ReadOptions
from .read import format_of, habits, naming_faults, read_file, text_table
from .text.blocks import file_chunks, find_encoding
from .text.csv_writer import MAY_HAVE_ACCENTS
from .typed.parquet import parquet_parts

# A smaller file is read whole, which saves going through it twice.
STREAM_FROM_BYTES = 64_000_000


def transformed_parts(
    path: AnyPath,
    options: ReadOptions,
    change: Callable[[pd.DataFrame], pd.DataFrame],
    also_seen: Mapping[str, Survey] | None = None,
) -> Iterator[pd.DataFrame]:
    """`also_seen` is what the columns hold in other files of the same dataset."""
    change = reporting_as(0, 0)(change)  # Progress is how far the file has been read.
    kind = format_of(path)
    packing = 10 if kind == "parquet" or Path(path).suffix.lower() == ".gz" else 1
    is_small = Path(path).stat().st_size * packing < STREAM_FROM_BYTES
    with unchanged(path), naming_faults(path):
        if kind == "text" and (also_seen or not is_small):
            yield from _text_parts(path, options, change, also_seen or {})
        # A Parquet column that is to change type is judged from all its rows at once.
        elif kind == "parquet" and not is_small and not options.column_types:
            yield from map(change, parquet_parts(path))
        else:
            yield change(read_file(path, options).table)


def surveys_of(path: AnyPath, options: ReadOptions) -> dict[str, Survey]:
    """What each column of a text file holds, by its folded name."""
    with collect_notices(), naming_faults(path):
        surveys = _surveyed(path, options)[0].surveys if format_of(path) == "text" else {}
    return {folded(name): survey for name, survey in surveys.items()}


def _surveyed(path: AnyPath, options: ReadOptions) -> tuple[GridTable, str]:
    encoding = options.encoding or find_encoding(file_chunks(path))
    with reporting_as(0, 0.4):
        return text_table(path, options, encoding, keep=False), encoding


def _text_parts(
    path: AnyPath,
    options: ReadOptions,
    change: Callable[[pd.DataFrame], pd.DataFrame],
    also_seen: Mapping[str, Survey],
) -> Iterator[pd.DataFrame]:
    source, encoding = _surveyed(path, options)
    for name in source.surveys:
        source.surveys[name] |= also_seen.get(folded(name), Survey())
    plans, mark = source.plan()
    # A stray word far down makes its column text from the top. This finds the cell to blame.
    for part in source.in_parts(plans, only=source.parts_with_first_words()):
        with collect_notices():
            change(part)
    parts = source.in_parts(plans)
    while True:
        with reporting_as(0.4, 1):
            rows = next(parts, None)
        if rows is None:
            return
        rows.attrs |= habits(source, mark, path) | {MAY_HAVE_ACCENTS: encoding != "ascii"}
        yield change(rows)
