"""Applying a transform to a file of any size."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import pandas as pd

from ..binning.with_bins import TransformWithBins
from ..columns.dates import telling_rows
from ..columns.survey import Survey
from ..tables.options import ReadOptions, WriteOptions
from ..tables.stream import transformed_parts
from ..tables.write import needs_every_value, rows_at_once, write_parts
from .new_data import AS_FITTED, NewDataOptions
from .protocol import SavedTransform


def apply_to_file(
    transform: SavedTransform,
    paths: tuple[Path, Path],
    options: tuple[ReadOptions, WriteOptions],
    new_data: NewDataOptions = AS_FITTED,
    apply: Callable[[pd.DataFrame], pd.DataFrame] | None = None,
    also_seen: Mapping[str, Survey] | None = None,
) -> None:
    """`apply` and `also_seen` are for a file that is one of a folder."""
    (source, output), (reading, writing) = paths, options

    def settle(parts: Iterator[pd.DataFrame]) -> None:
        nonlocal transform
        assert isinstance(transform, TransformWithBins)
        rows = pd.concat(map(telling_rows, parts))
        with new_data.offering(transform, rows):
            transform = transform.settled_on(new_data.completed(rows))

    must_settle = not apply and isinstance(transform, TransformWithBins) and transform.reads_dates
    used = None if needs_every_value(source, output, writing) else transform.columns_used()
    parts = transformed_parts(
        source,
        reading,
        apply or (lambda part: new_data.apply(transform, part)),
        also_seen,
        used and list(new_data.with_stand_ins(dict.fromkeys(used))),
        new_data.with_stand_ins(transform.read_as),
        rows_at_once(output),
        settle if must_settle else None,
    )
    write_parts(parts, output, writing)
