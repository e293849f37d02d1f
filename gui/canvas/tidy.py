"""A tidy top-to-bottom layout."""

from collections import defaultdict
from statistics import fmean

from binstudio.nodes.experiment import Experiment, index_of, node_of
from binstudio.nodes.node import StudioNode

from .node_item import WIDTH

COLUMN_STEP, ROW_GAP = WIDTH + 34, 65


def tidy_positions(
    flow: Experiment, heights: dict[StudioNode, float]
) -> dict[StudioNode, tuple[float, float]]:
    """Each node goes a row below its lowest source, as near as it can to under its sources."""
    depths: dict[StudioNode, int] = {}
    rows = defaultdict(list)
    for node in flow.with_upstream(flow.nodes):
        depths[node] = max((depths[source] + 1 for source in flow.sources(node)), default=0)
        rows[depths[node]].append(node)
    positions: dict[StudioNode, tuple[float, float]] = {}

    def wished_x(node: StudioNode) -> float:
        ports = [out for out in map(flow.connected_output, node.inputs) if out]
        spread = [
            positions[node_of(out)][0]
            + (index_of(out) - (len(out.node.outputs) - 1) / 2) * COLUMN_STEP
            for out in ports
        ]
        return fmean(spread) if spread else 0

    y = 0.0
    for depth in sorted(rows):
        wishes = {node: wished_x(node) for node in rows[depth]}
        ordered = sorted(wishes, key=lambda node: (wishes[node], node.position[0]))
        xs: list[float] = []
        for node in ordered:
            xs.append(max(wishes[node], xs[-1] + COLUMN_STEP) if xs else wishes[node])
        drift = fmean(xs) - fmean(wishes.values())
        positions |= {node: (round(x - drift), y) for node, x in zip(ordered, xs, strict=True)}
        y += max(heights[node] for node in ordered) + ROW_GAP
    return positions
