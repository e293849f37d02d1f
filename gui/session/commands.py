"""Every edit, as a command that changes the model and can be undone."""

from collections.abc import Sequence
from typing import Any

from qtpy.QtGui import QUndoCommand

from binstudio.nodes.experiment import Experiment, Wire
from binstudio.nodes.node import StudioNode


class SetAttribute(QUndoCommand):
    """Commands with the same `gesture`, such as the keystrokes of one word, undo together."""

    def __init__(
        self,
        text: str,
        flow: Experiment,
        attribute: str,
        values: dict[Any, Any],
        gesture: object = None,
    ) -> None:
        super().__init__(text)
        self._flow, self._attribute, self._gesture = flow, attribute, gesture
        self._new = values
        self._old = {owner: getattr(owner, attribute) for owner in values}

    def redo(self) -> None:
        self._set(self._new)

    def undo(self) -> None:
        self._set(self._old)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, SetAttribute) or other._gesture is not self._gesture:
            return False
        self._new = other._new
        return True

    def _set(self, values: dict[Any, Any]) -> None:
        for owner, value in values.items():
            self._flow.set(owner, self._attribute, value)


class Restructure(QUndoCommand):
    """Adds and removes nodes and wires in one step, with any wires that this displaces."""

    def __init__(
        self,
        text: str,
        flow: Experiment,
        add: tuple[Sequence[StudioNode], Sequence[Wire]] = ((), ()),
        remove: tuple[Sequence[StudioNode], Sequence[Wire]] = ((), ()),
    ) -> None:
        super().__init__(text)
        taken = [(out, inp) for _, inp in add[1] if (out := flow.graph_adj_rev.get(inp))]
        lost = list(dict.fromkeys([*remove[1], *flow.wires_at(remove[0]), *taken]))
        self._flow, self._added, self._removed = flow, add, (remove[0], lost)
        self._order = list(flow.nodes)

    def redo(self) -> None:
        self._swap(self._removed, self._added)

    def undo(self) -> None:
        self._swap(self._added, self._removed)
        self._flow.nodes[:] = self._order

    def _swap(
        self,
        going: tuple[Sequence[StudioNode], Sequence[Wire]],
        coming: tuple[Sequence[StudioNode], Sequence[Wire]],
    ) -> None:
        for wire in going[1]:
            self._flow.remove_connection(wire)
        for node in going[0]:
            self._flow.remove_node(node)
        for node in coming[0]:
            self._flow.add_node(node)
        for wire in coming[1]:
            self._flow.add_connection(wire)
