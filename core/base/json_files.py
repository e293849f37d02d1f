"""The versioned JSON that flows and transforms are saved as."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from . import limits
from .errors import Code, StudioError
from .files import AnyPath, reading, write_bytes
from .words import quoted

T = TypeVar("T")

# Nobody reads more by eye, and indenting nearly triples it.
_MOST_BYTES_INDENTED = 2_000_000


@dataclass(frozen=True)
class JsonFormat:
    noun: str
    version: int
    migrations: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(
        default_factory=dict
    )
    """For each older version that needs it, the step to the next."""

    def encode(self, record: object) -> bytes:
        header = {"format": f"binstudio.{self.noun}", "version": self.version}
        content = msgspec.json.encode(header | msgspec.to_builtins(record))
        if len(content) <= _MOST_BYTES_INDENTED:
            content = msgspec.json.format(content, indent=2)
        content += b"\n"
        limits.check(len(content), limits.JSON_BYTES, f"The {self.noun} would take", "bytes")
        return content

    def save(self, record: object, path: AnyPath) -> None:
        content = self.encode(record)
        write_bytes(path, content)

    def load(self, path: AnyPath, record_type: type[T]) -> T:
        with reading(path) as file:
            content = file.read(limits.JSON_BYTES + 1)
        return self.decode(content, record_type, quoted(Path(path).name))

    def decode(self, content: bytes, record_type: type[T], source: str) -> T:
        limits.check(len(content), limits.JSON_BYTES, f"{source} has", "bytes")
        try:
            document = msgspec.json.decode(content.decode("utf-8-sig"), type=dict[str, Any])
            limits.check(_nesting(document), limits.JSON_NESTING, f"{source} nests", "levels deep")
            if document.pop("format", None) != f"binstudio.{self.noun}":
                raise StudioError(Code.FAILED, f"{source} is not a Bin Studio {self.noun}.")
            version = msgspec.convert(document.pop("version", None), int)
            if version > self.version:
                message = f"{source} was saved by a newer version of Bin Studio. Update to open it."
                raise StudioError(Code.FAILED, message)
            for older, migrate in sorted(self.migrations.items()):
                document = migrate(document) if version <= older else document
            return msgspec.convert(document, record_type)
        except (msgspec.MsgspecError, ValueError, OverflowError, RecursionError) as error:
            raise self.damaged(source, str(error)) from error

    def damaged(self, source: str, detail: str) -> StudioError:
        return StudioError(
            Code.FAILED, f"{source} is damaged, or is not a {self.noun} ({detail[:200]})."
        )


def _nesting(document: object) -> int:
    depth, level = 0, [document]
    while level and depth <= limits.JSON_NESTING:
        depth += 1
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)  # type: ignore[attr-defined]
            if isinstance(child, dict | list)
        ]
    return depth
