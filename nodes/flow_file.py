"""The flow file: readable JSON with no code in it, and paths relative to itself."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

import msgspec

from binstudio.core.base import limits
from binstudio.core.base.errors import StudioError
from binstudio.core.base.files import AnyPath, absolute, in_real_folder, stamp
from binstudio.core.base.folders import saved_items_folder
from binstudio.core.base.json_files import JsonFormat
from binstudio.core.base.words import folded, quoted
from binstudio.core.settings.parameters import Kind, Values, is_blank, plain

from . import flow_format_1
from .experiment import Experiment, Wire, index_of, node_of
from .library import NODE_TYPES
from .node import StudioNode
from .placeholder import Placeholder
from .runner import is_network_path

FLOW_FORMAT = JsonFormat("flow", version=2, migrations={1: flow_format_1.migrated})
FLOW_SUFFIX = ".flow.json"

_Coordinate = Annotated[float, msgspec.Meta(ge=-1e7, le=1e7)]
_PortIndex = Annotated[int, msgspec.Meta(ge=0, lt=32)]


class NodeRecord(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1)]
    type: str
    position: tuple[_Coordinate, _Coordinate] = (0, 0)
    comment: str = ""
    parameters: dict[str, Any] = {}


class WireRecord(msgspec.Struct, rename={"source": "from", "target": "to"}):
    source: str
    output: _PortIndex
    target: str
    input: _PortIndex


class FlowRecord(msgspec.Struct, kw_only=True):
    title: str
    description: str = ""
    nodes: list[dict[str, Any]]
    wires: list[WireRecord]


def save_flow(experiment: Experiment, path: AnyPath) -> None:
    path = in_real_folder(path)
    FLOW_FORMAT.save(to_record(experiment, experiment.nodes, path.parent), path)
    experiment.path, experiment.stamp = path, stamp(path)


def load_flow(path: AnyPath) -> Experiment:
    """Its paths start from the folder that the file is really in, though a link led to it."""
    path = in_real_folder(path)
    seen = stamp(path)
    experiment = from_record(FLOW_FORMAT.load(path, FlowRecord), path.parent, quoted(path.name))
    experiment.path, experiment.stamp = path, seen
    experiment.runner.may_reach_network = False
    return experiment


def to_record(
    experiment: Experiment, nodes: Sequence[StudioNode], folder: Path | None
) -> FlowRecord:
    """These nodes and the wires among them. With no folder, paths stay absolute."""
    chosen = set(nodes)
    wires = [
        WireRecord(node_of(out).name, index_of(out), node_of(inp).name, index_of(inp))
        for out, inp in experiment.wires_at(nodes)
        if out.node in chosen and inp.node in chosen
    ]
    return FlowRecord(
        title=experiment.title,
        description=experiment.description,
        nodes=[_node_record(node, folder) for node in nodes],
        wires=wires,
    )


def from_record(record: FlowRecord, folder: Path | None, source: str) -> Experiment:
    experiment = Experiment(record.title)
    experiment.description = record.description
    nodes, wires = build_parts(experiment, record, folder, source)
    for node in nodes:
        experiment.add_node(node)
    try:
        for wire in wires:
            experiment.add_connection(wire)
    except StudioError as error:
        raise FLOW_FORMAT.damaged(source, error.message) from None
    return experiment


def build_parts(
    experiment: Experiment, record: FlowRecord, folder: Path | None, source: str
) -> tuple[list[StudioNode], list[Wire]]:
    """A record's nodes and wires, made for this experiment but not yet added to it."""
    limits.check(len(record.nodes), limits.NODES, f"{source} has", "nodes")
    try:
        made = [_make_node(experiment, raw, record.wires, folder) for raw in record.nodes]
        nodes = {folded(node.name): node for node in made}
        wires = [
            (nodes[folded(w.source)].outputs[w.output], nodes[folded(w.target)].inputs[w.input])
            for w in record.wires
        ]
    except (msgspec.ValidationError, StudioError) as error:
        raise FLOW_FORMAT.damaged(source, getattr(error, "message", str(error))) from None
    except LookupError:
        raise FLOW_FORMAT.damaged(source, "a wire leads to a missing node or port") from None
    if len(nodes) < len(made) or len({inp for _, inp in wires}) < len(wires):
        raise FLOW_FORMAT.damaged(source, "a node's name or a wire is repeated")
    return made, wires


def with_paths(node: StudioNode, values: Values, convert: Callable[[str], object]) -> Values:
    files = {
        p.name
        for p in node.settings_type.declared()
        if p.about.kind in (Kind.FILE_IN, Kind.FILE_OUT)
    }
    return {
        name: str(convert(value))
        if name in files and isinstance(value, str) and not is_blank(value)
        else value
        for name, value in values.items()
    }


def _make_node(
    experiment: Experiment, raw: dict[str, Any], wires: list[WireRecord], folder: Path | None
) -> StudioNode:
    record = msgspec.convert(raw, NodeRecord)
    node = experiment.make(NODE_TYPES.get(record.type, Placeholder))
    node.name, node.position, node.comment = record.name, record.position, record.comment
    if isinstance(node, Placeholder):
        node.stand_in_for(
            raw,
            inputs=max((w.input + 1 for w in wires if w.target == record.name), default=0),
            outputs=max((w.output + 1 for w in wires if w.source == record.name), default=0),
        )
    else:
        values = record.parameters
        node.settings_type.check_names(
            {n: v for n, v in values.items() if n not in node.memory_keys}
        )
        node.values = node.with_defaults(with_paths(node, values, lambda p: absolute(p, folder)))
    return node


def _node_record(node: StudioNode, folder: Path | None) -> dict[str, Any]:
    if isinstance(node, Placeholder):
        record = dict(node.record)
        was = msgspec.convert(record, NodeRecord)
        edited = [
            key
            for key in ("name", "position", "comment")
            if getattr(was, key) != getattr(node, key)
        ]
        return record | {key: getattr(node, key) for key in edited}
    values = with_paths(node, plain(node.values), lambda path: _relative(path, folder))
    order = [*(each.name for each in node.settings_type.declared()), *node.memory_keys]
    return {
        "name": node.name,
        "type": node.identifier,
        "position": [round(coordinate) for coordinate in node.position],
        "comment": node.comment,
        "parameters": {name: values[name] for name in order if name in values},
    }


def _relative(path: str, folder: Path | None) -> str:
    """With forward slashes, which every system reads. A path stays whole if it cannot move with
    the flow: on another drive, or among the palette's saved items."""
    full = absolute(path)
    if (
        folder is None
        or full.is_relative_to(saved_items_folder())
        or PureWindowsPath(full).drive != PureWindowsPath(folder).drive
    ):
        return full.as_posix()
    # The file may have been chosen through the same link as the flow's folder was.
    ways = [full] if is_network_path(full) else [full, in_real_folder(full)]
    routes = (Path(os.path.relpath(way, folder)) for way in ways)
    return min(routes, key=lambda route: route.parts.count("..")).as_posix()
