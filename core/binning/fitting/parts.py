"""What each kind of partition hands on, for its bins to be made from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ...base.errors import Remedy
from ...settings.parameters import Values
from ..fitted.partitions import Partition

Offer: TypeAlias = Callable[[str, Values], Remedy]
"""Makes a button with this label, which changes the column's settings so."""


@dataclass(frozen=True)
class Parts:
    partition: Partition
    labels: list[str]
    other: int | None = None
    """The part, if any, that holds nothing but what is not listed."""
    spare: bool = False
    """Whether that part is only for what fitting never saw, and so is no bin of its own."""
    is_ordered: bool = True
    """Whether they run from low to high, and so can be numbered from the top."""
    whole_labels: bool = False
    expected_even: bool = False
    """Whether the user expects them to hold equal shares, and has been told nothing else."""
