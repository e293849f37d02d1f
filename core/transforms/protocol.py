"""What a transformation port carries."""

from typing import Protocol, runtime_checkable

import msgspec
import pandas as pd

from ..base.files import AnyPath
from ..base.json_files import JsonFormat

TRANSFORM_SUFFIX = ".transform.json"
TRANSFORM_FORMAT = JsonFormat("transform", version=1)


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

    def apply(self, dataset: pd.DataFrame) -> pd.DataFrame:
        if is_dask_frame(dataset):
            from ..distributed.frames import apply_to_frame

            return apply_to_frame(self, dataset)  # type: ignore[no-any-return]
        return self.apply_in_memory(dataset)

    def apply_in_memory(self, dataset: pd.DataFrame) -> pd.DataFrame:
        raise NotImplementedError

    def columns_used(self) -> list[str] | None:
        """Those whose values `apply` looks at, or None if it may be any."""
        return None

    def save(self, path: AnyPath) -> None:
        TRANSFORM_FORMAT.save(self, path)


def is_dask_frame(dataset: object) -> bool:
    return hasattr(type(dataset), "map_partitions")


def require(condition: object, fault: str) -> None:
    """For `__post_init__`: a saved transform that breaks its own rules is a damaged file."""
    if not condition:
        raise ValueError(fault)


def require_names(names: list[str]) -> None:
    require(0 < len(names) == len(set(names)), "columns are missing or repeated")
