"""Reading back any saved transform."""

from dataclasses import replace
from typing import Any

from ..base.files import AnyPath
from ..binning.fitted import format_1
from ..binning.transform import BinningTransform
from ..scorecard.card import Scorecard
from .clusters import ClusterTransform
from .indicators import IndicatorTransform
from .normalize import NormalizeTransform
from .protocol import TRANSFORM_FORMAT, SavedTransform

_KINDS: Any = (
    BinningTransform | IndicatorTransform | NormalizeTransform | ClusterTransform | Scorecard
)
_FORMAT = replace(TRANSFORM_FORMAT, migrations={1: format_1.migrated})


def load_transform(path: AnyPath) -> SavedTransform:
    transform: SavedTransform = _FORMAT.load(path, _KINDS)
    return transform
