"""Reading back any saved transform."""

from typing import Any

from ..base.files import AnyPath
from ..binning.transform import BinningTransform
from .clusters import ClusterTransform
from .indicators import IndicatorTransform
from .normalize import NormalizeTransform
from .protocol import TRANSFORM_FORMAT, SavedTransform

_KINDS: Any = BinningTransform | IndicatorTransform | NormalizeTransform | ClusterTransform


def load_transform(path: AnyPath) -> SavedTransform:
    transform: SavedTransform = TRANSFORM_FORMAT.load(path, _KINDS)
    return transform
