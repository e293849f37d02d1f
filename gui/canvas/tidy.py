"""A tidy top-to-bottom layout."""

from collections import defaultdict
from itertools import accumulate
from statistics import fmean

from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.nodes.experiment import Experiment, index_of, node_of
from binstudio.nodes.node import StudioNode

from .node_item import HEIGHT, WIDTH

COLUMN_STEP, ROW_GAP = WIDTH + 34, 65


def room_for(flow: Experiment, node: StudioNode) -> dict[StudioNode, tuple[float, float]]:
    """New places for a node that was put into a wire, and those after it, so that wires show."""
    step, (x, y) = HEIGHT + ROW_GAP, node.position
    y = max([y, *(each.position[1] + step for each in flow.sources(node))])
    later = flow.downstream(node)
    drop = max([0, *(y + step - each.position[1] for each in later if node in flow.sources(each))])
    return {node: (x, y)} | {each: (each.position[0], each.position[1] + drop) for each in later}


def fan_of(out: NodeOutput) -> float:
    """How far to the side a node under this output goes, to leave room for the other outputs."""
    return (index_of(out) - (len(out.node.outputs) - 1) / 2) * COLUMN_STEP


def tidy_positions(
    flow: Experiment, heights: dict[StudioNode, float]
) -> dict[StudioNode, tuple[float, float]]:
    """Each node goes a row below its lowest source, as near as it can to under its sources.
    A wire that skips a row holds a place in it, so that it does not run behind a node."""
    depths: dict[StudioNode, int] = {}
    rows: dict[int, list[StudioNode | NodeInput]] = defaultdict(list)
    for node in flow.with_upstream(flow.nodes):
        depths[node] = max((depths[source] + 1 for source in flow.sources(node)), default=0)
        rows[depths[node]].append(node)
    crossed = set()
    for out, inp in flow.wires:
        for depth in range(depths[node_of(out)] + 1, depths[node_of(inp)]):
            if (out, depth) not in crossed:
                crossed.add((out, depth))
                rows[depth].append(inp)
    xs: dict[StudioNode | NodeInput, float] = {}

    def wished_x(part: StudioNode | NodeInput) -> float:
        pulls = []
        for inp in [part] if isinstance(part, NodeInput) else part.inputs:
            if out := flow.connected_output(inp):
                pulls.append(xs.get(inp, xs[node_of(out)] + fan_of(out)))
        return fmean(pulls) if pulls else 0

    positions: dict[StudioNode, tuple[float, float]] = {}
    y = 0.0
    for _, row in sorted(rows.items()):
        wishes = {part: wished_x(part) for part in row}
        row.sort(key=wishes.__getitem__)
        placed = list(
            accumulate((wishes[part] for part in row), lambda last, x: max(x, last + COLUMN_STEP))
        )
        drift = fmean(placed) - fmean(wishes.values())
        xs |= {part: x - drift for part, x in zip(row, placed, strict=True)}
        nodes = [part for part in row if isinstance(part, StudioNode)]
        positions |= {node: (float(round(xs[node])), y) for node in nodes}
        y += max(heights[node] for node in nodes) + ROW_GAP
    return positions
