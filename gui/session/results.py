"""What is known of each node of the open flow: its state, its faults and what its ports carry."""

from enum import Enum
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
from qtpy.QtCore import QObject
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base.errors import StudioError
from binstudio.core.settings.parameters import Values
from binstudio.core.tables.source import Source
from binstudio.nodes.node import Outcome, StudioNode

from .document import Document


class State(Enum):
    """Each has its own words and picture, so that none is told by colour alone."""

    IDLE = ("Not run yet", "", "quiet")
    NEEDS_SETUP = ("Needs setting up", "alert-circle", "bad")
    QUEUED = ("Queued", "clock-outline", "quiet")
    RUNNING = ("Running", "play-circle-outline", "accent")
    DONE = ("Finished", "check-bold", "good")
    FAILED = ("Failed", "close-circle", "bad")
    BLOCKED = ("Blocked: a node before it failed", "cancel", "quiet")

    def __init__(self, words: str, picture: str, tone: str) -> None:
        self.words, self.picture, self.tone = words, picture, tone


class Results(QObject):
    """It only answers questions. `Runs` adds the work that keeps the answers current."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._runner = document, document.flow.runner
        self._queued: set[StudioNode] = set()
        self.running: StudioNode | None = None
        self._problems = WeakKeyDictionary[StudioNode, tuple[Values, list[StudioError]]]()

    def outcome(self, node: StudioNode) -> Outcome | None:
        return self._runner.outcome(node)

    def has(self, node: StudioNode) -> bool:
        return node in self._document.flow.node_successors

    def is_current(self, key: bytes) -> bool:
        return key in self._runner.current_keys

    def payload(self, port: NodeInput | NodeOutput) -> Any:
        return carried.payload if (carried := self._carried(port)) else None

    def source(self, port: NodeInput | NodeOutput) -> Source | None:
        """The file that the port's dataset came from, or that its transformation was fitted on."""
        return carried.source if (carried := self._carried(port)) else None

    def input_dataset(self, node: StudioNode) -> pd.DataFrame | None:
        """The first that has reached the node."""
        inputs = map(self.payload, node.inputs)
        return next((each for each in inputs if isinstance(each, pd.DataFrame)), None)

    def setting_problems(self, node: StudioNode) -> list[StudioError]:
        known = self._problems.get(node)
        if known is None or known[0] is not node.values:
            known = self._problems[node] = node.values, node.settings_type.problems(node.values)
        return known[1]

    def errors(self, node: StudioNode) -> list[StudioError]:
        outcome = self.outcome(node)
        known = node.setup_faults() + self.setting_problems(node)
        return known or ([outcome.error] if outcome and outcome.error else [])

    def errors_before(self, node: StudioNode) -> list[tuple[StudioNode, StudioError]]:
        nodes = self._document.flow.with_upstream([node])
        return [(each, error) for each in nodes for error in self.errors(each)]

    def state(self, node: StudioNode) -> State:
        if node is self.running or node in self._queued:
            return State.RUNNING if node is self.running else State.QUEUED
        if node.setup_faults() or self.setting_problems(node):
            return State.NEEDS_SETUP
        outcome = self.outcome(node)
        if outcome and not outcome.result:
            return State.BLOCKED if outcome.blocked else State.FAILED
        return State.DONE if self._runner.is_done(node) else State.IDLE

    def missing_files(self) -> set[Path]:
        return {path for path, seen in self._runner.stamps.items() if seen is None}

    def _carried(self, port: NodeInput | NodeOutput) -> Any:
        flow = self._document.flow
        output = flow.graph_adj_rev.get(port) if isinstance(port, NodeInput) else port
        return output and output.val
