"""Tables, binning and transforms, with no window and no graph."""

from .base.errors import StudioError
from .base.notices import Notice
from .group_into_bins import group_data_into_bins
from .scorecard.build import build_scorecard
from .summary.summarize import summarize
from .tables.read import read_table
from .tables.write import write_table
from .transforms.load import load_transform
from .transforms.protocol import ITransform

__all__ = [
    "ITransform",
    "Notice",
    "StudioError",
    "build_scorecard",
    "group_data_into_bins",
    "load_transform",
    "read_table",
    "summarize",
    "write_table",
]
