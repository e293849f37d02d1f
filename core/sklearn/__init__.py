"""Bin Studio's bins as a scikit-learn transformer."""

from ..base.extras import require_extra

require_extra("sklearn")

from .transformer import BinTransformer  # noqa: E402

__all__ = ["BinTransformer"]
