"""A folder of files as one dataset, as Spark, Dask and pandas write it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

import pandas as pd

_BLANK = "__HIVE_DEFAULT_PARTITION__"


def data_files(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Names that start with _ or . are logs, checksums and unfinished work."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.name.lower().endswith(suffixes)
        and not any(part[0] in "._" for part in path.relative_to(folder).parts)
        and path.is_file()
    ]


@dataclass(frozen=True)
class FolderColumns:
    """What folders with names like year=2024 say of all the rows in them."""

    root: Path
    types: dict[str, Literal["Int64", "str"]]

    @classmethod
    def of(cls, root: Path, files: list[Path]) -> "FolderColumns":
        texts = pd.DataFrame([_named(root, file) for file in files], dtype="str")
        is_whole = {
            str(name): cells.dropna().str.fullmatch("0|-?[1-9][0-9]{0,17}").all()
            for name, cells in texts.items()
        }
        return cls(root, {name: "Int64" if whole else "str" for name, whole in is_whole.items()})

    def added_to(self, rows: pd.DataFrame, file: Path) -> pd.DataFrame:
        named, rows = _named(self.root, file), rows.copy(deep=False)
        for name, kind in self.types.items():
            if name not in rows:
                rows[name] = pd.array([named.get(name)], "str").astype(kind).repeat(len(rows))
        return rows


def _named(root: Path, file: Path) -> dict[str, str | None]:
    parts = (part.partition("=") for part in file.relative_to(root).parts[:-1])
    return {
        unquote(name): None if value == _BLANK else unquote(value)
        for name, _, value in parts
        if name and value
    }
