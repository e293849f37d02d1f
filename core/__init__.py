"""Tables, binning and transforms, with no window and no graph."""

from .binning.fit import group_data_into_bins
from .errors import StudioError
from .load import load_transform
from .notices import Notice
from .tables.read import read_table
from .tables.write import write_table
from .transform import ITransform

__all__ = [
    "ITransform",
    "Notice",
    "StudioError",
    "group_data_into_bins",
    "load_transform",
    "read_table",
    "write_table",
]
