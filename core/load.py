"""Reading back any saved transform."""

from typing import Any

from .binning.transform import BinningTransform
from .companions.clusters import ClusterTransform
from .companions.indicators import IndicatorTransform
from .companions.normalize import NormalizeTransform
from .files import AnyPath
from .transform import TRANSFORM_FORMAT, ITransform

_KINDS: Any = BinningTransform | IndicatorTransform | NormalizeTransform | ClusterTransform


def load_transform(path: AnyPath) -> ITransform:
    transform: ITransform = TRANSFORM_FORMAT.load(path, _KINDS)
    return transform
