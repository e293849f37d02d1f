"""A long column of text as its distinct texts, so that each needs looking at only once."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..kernels.chunks import map_chunks


def text_cells(column: pd.Series) -> pa.ChunkedArray:
    """Text that pandas already holds in Arrow is not copied."""
    cells = pa.array(column.astype("str"), pa.large_string())
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def distinct_texts(cells: pa.ChunkedArray) -> tuple[NDArray[Any], list[str]]:
    """Each cell's place among the texts, which are in order of first use. A null is ""."""

    def encode(rows: slice) -> pa.DictionaryArray:
        return cells[rows].fill_null("").combine_chunks().dictionary_encode()

    pieces = map_chunks(encode, len(cells))
    if not pieces:
        return np.empty(0, np.int32), []
    whole = pa.chunked_array(pieces).unify_dictionaries().combine_chunks()
    return whole.indices.to_numpy(), whole.dictionary.to_pylist()
