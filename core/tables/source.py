"""How a file spelt a dataset. This record travels beside the dataset, from reader to writer."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..base import lazy_polars as pl
from ..columns.names import FILE_ROW, column_names
from .grid import Grid


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    cells: Grid
    values: pd.DataFrame
    """The table as it was read. Its index holds the rows' numbers in the file."""
    places: list[int]
    """Where each of its columns is among the file's."""
    header_rows: list[int]

    def origins(self, dataset: pd.DataFrame) -> list[int | None]:
        """For each column that no node has changed, which of `values` it is. None for the others.

        Only the values are asked, so this is safe with any node. A column counts as a whole, for
        a changed one may hold some of its old values by chance.
        """
        names, own = column_names(dataset), column_names(self.values)
        rows = self.values.index.get_indexer(dataset.index)
        if dataset.index.name != FILE_ROW or (rows < 0).any():
            return [None] * len(names)

        def is_same(place: int, origin: int) -> bool:
            new, old = dataset.iloc[:, place].array, self.values.iloc[:, origin].array
            return new.dtype == old.dtype and bool(new.equals(old.take(rows)))

        by_name = {name: origin for origin, name in enumerate(own)}
        renamed = [by_name[name] for name in own if name not in names]
        candidates = ([by_name[name]] if name in by_name else renamed for name in names)
        return [
            next((origin for origin in each if is_same(place, origin)), None)
            for place, each in enumerate(candidates)
        ]

    def has_all_rows(self, dataset: pd.DataFrame) -> bool:
        return dataset.index.name == FILE_ROW and dataset.index.equals(self.values.index)

    def texts(self, origin: int, rows: pd.Index) -> pl.Series:
        """A column's cells as they were typed."""
        return self.cells.cells.to_series(self.places[origin]).gather(rows.to_numpy() - 1)
