"""The open flow: its model, its undo history, and the edits that the window makes to it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qtpy.QtCore import QObject, Signal
from qtpy.QtGui import QUndoStack
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base.errors import Code, Remedy, StudioError
from binstudio.core.base.files import absolute
from binstudio.core.base.words import folded, quoted
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.settings.parameters import Kind, Values
from binstudio.core.shaping.calculate import CalculateOptions
from binstudio.nodes.experiment import Experiment, Wire, declaration_of, node_of
from binstudio.nodes.flow_file import FLOW_FORMAT, FlowRecord, build_parts, to_record, with_paths
from binstudio.nodes.node import Carries, StudioNode

from ..palette.items import Entry
from . import preferences
from .commands import Restructure, SetAttribute
from .output_files import following_file, suggested_file

Point = tuple[float, float]


class Document(QObject):
    replaced = Signal()
    node_added = Signal(object)
    node_removed = Signal(object)
    wire_added = Signal(object)
    wire_removed = Signal(object)
    changed = Signal(object, str)
    results_outdated = Signal()
    file_swapped = Signal(object)
    """With the node that now reads another file."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.replace(Experiment())

    def replace(self, flow: Experiment) -> None:
        self.flow = flow
        for event, signal in (
            (flow.node_added, self.node_added),
            (flow.node_removed, self.node_removed),
            (flow.connection_added, self.wire_added),
            (flow.connection_removed, self.wire_removed),
        ):
            event.sub(signal.emit)
            event.sub(lambda _: self.results_outdated.emit(), nice=1)
        flow.changed.sub(self._on_changed)
        self.history.clear()
        self.replaced.emit()

    def set(self, owner: object, attribute: str, value: Any, gesture: object = None) -> None:
        if value != getattr(owner, attribute):
            text = f"Change {'Setting' if attribute == 'values' else attribute.title()}"
            self.history.push(SetAttribute(text, self.flow, attribute, {owner: value}, gesture))

    def edit(self, node: StudioNode, changes: Values, gesture: object = None) -> None:
        def placed(path: str) -> Path:
            saved_as = self.flow.path
            return absolute(path, saved_as.parent if saved_as else preferences.last_folder())

        values = node.edited(with_paths(node, changes, placed))
        old, new = _file_read(node), values.get("path")
        if old and isinstance(new, str) and Path(new).name and Path(new) != old:
            self._swap_file(node, values, old, Path(new))
        else:
            self.set(node, "values", values, gesture)

    def rename(self, node: StudioNode, name: str) -> None:
        if any(
            folded(other.name) == folded(name) for other in self.flow.nodes if other is not node
        ):
            raise StudioError(Code.FAILED, f"Another node is called {quoted(name)} already.")
        self.set(node, "name", name.strip() or node.name)

    def move(self, positions: dict[StudioNode, Point], text: str = "Move") -> None:
        if moved := {node: to for node, to in positions.items() if to != node.position}:
            self.history.push(SetAttribute(text, self.flow, "position", moved))

    def add(
        self, entry: Entry, position: Point, joined_to: Sequence[NodeInput | NodeOutput] = ()
    ) -> StudioNode:
        """A new node, wired to each of these ports that it has a fitting port for."""
        self.flow.check_room_for(1)
        node = self.flow.make(entry.node_type)
        node.name, node.position = self.flow.free_name(entry.title), position
        node.values = node.edited(entry.values)
        wires = [wire for port in joined_to if (wire := fitting_wire(port, node))]
        if upstream := [node_of(out) for out, inp in wires if inp.node is node]:
            wires += self._fitted_data_wires(node, wires, upstream[0])
            node.values = node.edited(suggested_file(self.flow, node, upstream))
            node.values = node.edited(_calculated(node, upstream[0]))
        self.history.push(Restructure("Add Node", self.flow, add=([node], wires)))
        return node

    def join(self, wire: Wire) -> None:
        if reason := self.flow.refusal(wire):
            raise StudioError(Code.FAILED, reason)
        former, reader = self.flow.connected_output(wire[1]), node_of(wire[0])
        if former is wire[0]:
            return
        new = None if self.flow.wires_at([reader]) else _file_read(reader)
        self.history.beginMacro("Add Wire")
        self.history.push(Restructure("Add Wire", self.flow, add=([], [wire])))
        if new:  # Wiring in another file is one more way to change the flow's file.
            self._follow_file(reader, (former and _file_read(node_of(former))) or new, new)
        self.history.endMacro()

    def insert(self, node: StudioNode, wire: Wire) -> None:
        """Route a wire through a node that has no wires yet."""
        wires = [each for port in wire if (each := fitting_wire(port, node))]
        self.history.push(Restructure("Insert Node", self.flow, add=([], wires)))

    def delete(self, nodes: Sequence[StudioNode], wires: Sequence[Wire] = ()) -> None:
        if nodes or wires:
            self.history.push(Restructure("Delete", self.flow, remove=(nodes, wires)))

    def copied(self, nodes: Sequence[StudioNode]) -> bytes:
        return FLOW_FORMAT.encode(to_record(self.flow, nodes, folder=None))

    def paste(self, content: bytes, offset: float) -> list[StudioNode]:
        record = FLOW_FORMAT.decode(content, FlowRecord, "The clipboard")
        nodes, wires = build_parts(self.flow, record, None, "The clipboard")
        self.flow.check_room_for(len(nodes))
        taken, shift = {node.position for node in self.flow.nodes}, 0.0
        while any((node.position[0] + shift, node.position[1] + shift) in taken for node in nodes):
            shift += offset
        for node, name in zip(nodes, self.flow.free_names(n.name for n in nodes), strict=True):
            node.name, node.position = name, (node.position[0] + shift, node.position[1] + shift)
        self.history.push(Restructure("Paste", self.flow, add=(nodes, wires)))
        return nodes

    def cured_by(self, node: StudioNode, remedy: Remedy) -> dict[StudioNode, Values]:
        """This node, or those before it that read the remedy's columns, with their cured values."""
        cured = {node: node.edited(dict(remedy.changes))} if remedy.changes else {}
        for source in self.flow.with_upstream([node]):
            table = next((out.val.payload for out in source.outputs if out.val), None)
            if "column_types" in source.values and table is not None:
                types = source.values["column_types"]
                wishes = {name: "number" for name in remedy.columns if name in table.columns}
                if wishes:
                    kept = types if isinstance(types, dict) else {}
                    cured[source] = source.edited({"column_types": kept | wishes})
        return cured

    def cure(self, node: StudioNode, remedy: Remedy) -> None:
        cured = self.cured_by(node, remedy)
        text = remedy.label if remedy.changes else "Read as Numbers"
        self.history.push(SetAttribute(text, self.flow, "values", cured))

    def _swap_file(self, node: StudioNode, values: Values, old: Path, new: Path) -> None:
        """What was named after the old file follows the new one. Names that the user gave stay."""
        self.history.beginMacro("Change File")
        if old.name != new.name and re.fullmatch(rf"{re.escape(old.name)}( \d+)?", node.name):
            self.set(node, "name", self.flow.free_name(new.name))
        self.set(node, "values", values)
        self._follow_file(node, old, new)
        self.history.endMacro()

    def _follow_file(self, reader: StudioNode, old: Path, new: Path) -> None:
        for later in self.flow.downstream(reader):
            # These hold the old file's results, so a run must ask before it replaces them.
            self.flow.runner.written |= dict.fromkeys(later.paths(Kind.FILE_OUT))
            self.set(later, "values", following_file(later, old, new))
        self.file_swapped.emit(reader)

    def _fitted_data_wires(
        self, node: StudioNode, wires: list[Wire], fitter: StudioNode
    ) -> list[Wire]:
        datasets = [inp for inp in fitter.inputs if declaration_of(inp).carries is Carries.DATASET]
        source = self.flow.connected_output(datasets[0]) if datasets else None
        free = [inp for inp in node.inputs if all(inp is not end for _, end in wires)]
        if source is None:
            return []
        splitter = node_of(source)
        rest = [
            o for at, o in enumerate(splitter.outputs) if o is not source and splitter.holds_out(at)
        ]
        return [
            *((source, inp) for inp in free if declaration_of(inp).wants_fitted_data),
            *((out, inp) for out in rest for inp in free if declaration_of(inp).held_out),
        ]

    def _on_changed(self, owner: object, attribute: str) -> None:
        self.changed.emit(owner, attribute)
        if attribute == "values":
            self.results_outdated.emit()


def _file_read(node: StudioNode) -> Path | None:
    return next(iter(node.paths(Kind.FILE_IN)), None)


def _calculated(node: StudioNode, source: StudioNode) -> Values:
    """Bins that come straight after a calculation are nearly always for its column."""
    if (source.settings_type, node.settings_type) == (CalculateOptions, BinningOptions):
        table = carried.payload if (carried := source.outputs[0].val) else None
        if table is not None and table.dtypes.iloc[-1].kind in "iufM":
            return {"columns": [str(table.columns[-1])]}
    return {}


def fitting_wire(port: NodeInput | NodeOutput, node: StudioNode) -> Wire | None:
    """A wire between this port and the node's first port of the same kind, a free one if any."""
    carries = declaration_of(port).carries
    if isinstance(port, NodeInput):
        outputs = [out for out in node.outputs if declaration_of(out).carries is carries]
        return (outputs[0], port) if outputs else None
    inputs = [inp for inp in node.inputs if declaration_of(inp).carries is carries]
    inputs.sort(key=lambda inp: node.flow.graph_adj_rev.get(inp) is not None)
    return (port, inputs[0]) if inputs else None
