"""The graph model: nodes, wires and the rules for joining them."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, TypeAlias, cast

from ryvencore import Flow, Session
from ryvencore.Base import Event
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base import limits
from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.files import Stamp
from binstudio.core.base.words import folded, listed, quoted
from binstudio.core.settings.parameters import Kind

from .node import Carries, Port, StudioNode
from .runner import Runner

Wire: TypeAlias = tuple[NodeOutput, NodeInput]

UNTITLED = "Untitled flow"


def node_of(port: NodeInput | NodeOutput) -> StudioNode:
    return cast(StudioNode, port.node)


def index_of(port: NodeInput | NodeOutput) -> int:
    node = port.node
    return node.inputs.index(port) if isinstance(port, NodeInput) else node.outputs.index(port)


def declaration_of(port: NodeInput | NodeOutput) -> Port:
    node = node_of(port)
    return (node.takes if isinstance(port, NodeInput) else node.gives)[index_of(port)]


class Experiment(Flow):
    nodes: list[StudioNode]  # type: ignore[assignment]
    title: str

    def __init__(self, title: str = UNTITLED) -> None:
        super().__init__(Session(), title)
        self.description = ""
        self.path: Path | None = None
        self.stamp: Stamp = None
        """Of the file at `path`, when the flow was last read from it or saved to it."""
        self.runner = self.executor = Runner(self)
        self.changed = Event(object, str)
        """Emitted with a node, or the experiment itself, and the attribute that was set."""

    def make(self, node_type: type[StudioNode]) -> StudioNode:
        """A node that belongs to this experiment, but is not yet added to it."""
        node = node_type((self, self.session))
        node.initialize()  # type: ignore[no-untyped-call]
        return node

    def add(self, node_type: type[StudioNode], name: str = "", **values: Any) -> StudioNode:
        node = self.make(node_type)
        node.name, node.values = self.free_name(name or node.title), node.edited(values)
        self.add_node(node)
        return node

    def check_room_for(self, count: int) -> None:
        limits.check(len(self.nodes) + count, limits.NODES, "The flow would have", "nodes")

    def add_node(self, node: Any) -> None:
        self.check_room_for(1)
        super().add_node(node)

    def remove_node(self, node: Any) -> None:
        for wire in self.wires_at([node]):
            self.remove_connection(wire)
        super().remove_node(node)

    def set(self, owner: "StudioNode | Experiment", attribute: str, value: Any) -> None:
        setattr(owner, attribute, value)
        self.changed.emit(owner, attribute)

    def find(self, name: str) -> StudioNode:
        for node in self.nodes:
            if folded(node.name) == folded(name):
                return node
        names = listed(node.name for node in self.nodes)
        raise StudioError(Code.UNREADABLE, f"There is no node {quoted(name)}. There are {names}.")

    def free_name(self, wish: str) -> str:
        return self.free_names([wish])[0]

    def free_names(self, wishes: Iterable[str]) -> list[str]:
        taken, names = {folded(node.name) for node in self.nodes}, []
        for wish in wishes:
            name, number = wish, 1
            while folded(name) in taken:
                number += 1
                name = f"{wish} {number}"
            taken.add(folded(name))
            names.append(name)
        return names

    def paths(self, kind: Kind) -> list[Path]:
        return [path for node in self.nodes for path in node.paths(kind)]

    @property
    def wires(self) -> list[Wire]:
        return self.wires_at(self.nodes)

    def wires_at(self, nodes: Iterable[StudioNode]) -> list[Wire]:
        nodes = list(nodes)
        entering = [(self.connected_output(inp), inp) for node in nodes for inp in node.inputs]
        leaving = [(o, inp) for node in nodes for o in node.outputs for inp in self.graph_adj[o]]
        return [(out, inp) for out, inp in dict.fromkeys(entering + leaving) if out is not None]

    def sources(self, node: StudioNode) -> list[StudioNode]:
        return [node_of(out) for out in map(self.connected_output, node.inputs) if out]

    def with_upstream(self, nodes: Iterable[StudioNode]) -> list[StudioNode]:
        """These nodes and all that they need, each after what it needs."""
        needs: dict[StudioNode, list[StudioNode]] = {}
        pending = list(nodes)[::-1]
        while pending:
            if (node := pending.pop()) not in needs:
                needs[node] = self.sources(node)
                pending += needs[node]
        return list(TopologicalSorter(needs).static_order())

    def downstream(self, node: StudioNode) -> list[StudioNode]:
        """The nodes that need this one."""
        reached = {node: None}
        for each in self.with_upstream(self.nodes):
            if not reached.keys().isdisjoint(self.sources(each)):
                reached[each] = None
        return list(reached)[1:]

    def refusal(self, wire: Wire) -> str | None:
        """Why this wire cannot be made, or None if it can."""
        out, inp = wire
        if not isinstance(out, NodeOutput) or not isinstance(inp, NodeInput):
            return "A wire runs from an output, under one node, to an input, on top of another."
        given, taken = declaration_of(out), declaration_of(inp)
        if given.carries != taken.carries and Carries.UNKNOWN not in (given.carries, taken.carries):
            return (
                f"{quoted(given.label)} gives a {given.carries.value}, but {quoted(taken.label)} "
                f"takes a {taken.carries.value}. Join round to round, and diamond to diamond."
            )
        feeds_others = self.node_successors.get(inp.node)
        if inp.node is out.node or (
            feeds_others and inp.node in self.with_upstream([node_of(out)])
        ):
            return "That wire would make a loop: a node cannot depend on its own result."
        return None

    def check_connection_validity(self, c: Wire) -> bool:
        return self.refusal(c) is None

    def add_connection(self, c: Wire, silent: bool = False) -> None:
        """A wire into a taken input replaces the one that was there."""
        if reason := self.refusal(c):
            raise StudioError(Code.FAILED, reason)
        if old := self.connected_output(c[1]):
            self.remove_connection((old, c[1]))
        super().add_connection(c, silent)

    def wire(self, source: StudioNode, target: StudioNode, output: int = 0, input: int = 0) -> None:
        self.add_connection((source.outputs[output], target.inputs[input]))
