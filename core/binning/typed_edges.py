"""Edges that a person typed or edited."""

from itertools import pairwise

from ..base import limits
from ..base.decimals import Number, written
from ..base.errors import Code, StudioError
from ..settings.typed_numbers import read_numbers


def read_edges(raw: object) -> list[Number]:
    count = len(raw) if isinstance(raw, list) else max(map(str(raw).count, ";\n\t,")) // 2
    limits.check(count, limits.BINS, "there are", "edges")
    edges = read_numbers(raw)
    limits.check(len(edges) + 1, limits.BINS, "these edges make", "bins")
    for earlier, later in pairwise(edges):
        if later <= earlier:
            raise StudioError(
                Code.NOT_ASCENDING,
                f"{written(later)} comes after {written(earlier)}, but each edge must be greater "
                "than the one before. Put them in rising order, each once.",
            )
    return edges
