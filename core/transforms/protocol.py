"""What a transformation port carries."""

from typing import TYPE_CHECKING, Any, Protocol, Self, runtime_checkable

import msgspec
import pandas as pd

from ..base.files import AnyPath
from ..base.json_files import JsonFormat
from ..base.notices import collect_notices
from ..columns.read_as import ReadAs, numbers_in_text

if TYPE_CHECKING:
    from ..tables.source import Source

TRANSFORM_SUFFIX = ".transform.json"
TRANSFORM_FORMAT = JsonFormat("transform", version=2)


@runtime_checkable
class ITransform(Protocol):
    def apply(self, dataset: pd.DataFrame) -> pd.DataFrame:
        """A new dataset. Nothing is refitted, and the input is left as it was."""

    def save(self, path: AnyPath) -> None:
        """Write a file that `load_transform` reads back."""

    def describe(self) -> str:
        """What it does, in a sentence or two."""

    def details(self) -> pd.DataFrame:
        """What was learnt in fitting, as a table for people."""


class SavedTransform(
    msgspec.Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True
):
    """A transform whose fields are its file. Each subclass gives its `tag`."""

    read_as: dict[str, ReadAs] = {}
    """How its columns were read when it was fitted. That settles what later files leave open."""

    def apply(self, dataset: pd.DataFrame) -> pd.DataFrame:
        if is_dask_frame(dataset):
            return _apply_lazily(self, dataset)  # type: ignore[no-any-return]
        numbers = numbers_in_text(dataset, self.read_as) if self.read_as else {}
        if not numbers:
            return self.apply_in_memory(dataset)
        result = self.apply_in_memory(_viewed(dataset, numbers))
        # Reading a column as numbers is a view of it, and never erases its words.
        for place, column in numbers.items():
            if (name := dataset.columns[place]) in result and result[name].equals(column):
                result[name] = dataset.iloc[:, place].array
        return result

    def as_read(self, dataset: pd.DataFrame) -> pd.DataFrame:
        """The dataset as `apply` sees it, with numbers for text that fitting read as numbers."""
        return _viewed(dataset, numbers_in_text(dataset, self.read_as)) if self.read_as else dataset

    def remembering(self, dataset: pd.DataFrame, source: "Source | None") -> Self:
        """For one that was just fitted on this dataset."""
        read_as = source.how_read(dataset, self.columns_used()) if source else {}
        return msgspec.structs.replace(self, read_as=read_as) if read_as else self

    def with_day_first(self, day_first: bool) -> Self:
        """For dates that do not show their own order, whatever the order was in fitting."""
        return self

    def apply_in_memory(self, dataset: pd.DataFrame) -> pd.DataFrame:
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError

    def details(self) -> pd.DataFrame:
        raise NotImplementedError

    def columns_used(self) -> list[str] | None:
        """Those whose values `apply` looks at, or None if it may be any."""
        return None

    def save(self, path: AnyPath) -> None:
        TRANSFORM_FORMAT.save(self, path)


def _viewed(dataset: pd.DataFrame, numbers: dict[int, pd.Series]) -> pd.DataFrame:
    viewed = dataset.copy(deep=False)
    for place, column in numbers.items():
        viewed.isetitem(place, column.to_numpy())
    return viewed


def is_dask_frame(dataset: object) -> bool:
    return hasattr(type(dataset), "map_partitions")


def _apply_lazily(transform: SavedTransform, frame: Any) -> Any:
    """To a Dask DataFrame. Notices about the columns come now; there are none about values."""
    return frame.map_partitions(_apply_quietly, transform, meta=transform.apply(frame._meta))


def _apply_quietly(part: pd.DataFrame, transform: SavedTransform) -> pd.DataFrame:
    with collect_notices():
        return transform.apply(part)


def require(condition: object, fault: str) -> None:
    """For `__post_init__`: a saved transform that breaks its own rules is a damaged file."""
    if not condition:
        raise ValueError(fault)


def require_names(names: list[str]) -> None:
    require(0 < len(names) == len(set(names)), "columns are missing or repeated")
