"""Running an experiment: each stale node once, in order.

A node's key sums up its settings, its input files and the keys of the nodes before it. An outcome
counts only while its key is current, so a result that arrives after an edit is dropped.
"""

import hashlib
import logging
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

import msgspec
from ryvencore.FlowExecutor import FlowExecutor

from binstudio.core.base.errors import Code, StudioError, as_studio_error
from binstudio.core.base.files import check_output, stamp
from binstudio.core.base.notices import collect_notices
from binstudio.core.base.progress import checkpoint
from binstudio.core.base.words import quoted
from binstudio.core.settings.parameters import Kind, Values, plain

from .node import Outcome, Payload, StudioNode

if TYPE_CHECKING:
    from .experiment import Experiment

_log = logging.getLogger("binstudio")
_log.addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Step:
    """All that running a node needs, copied so that the flow can be edited meanwhile."""

    node: StudioNode
    key: bytes
    values: Values
    sources: list[tuple[StudioNode, int] | None]
    fault: StudioError | None
    writes: Path | None
    clash: StudioError | None
    """Why it may not write its file, should that need writing."""


class Runner(FlowExecutor):
    def __init__(self, experiment: "Experiment") -> None:
        super().__init__(experiment)
        self._experiment = experiment
        self._outcomes: WeakKeyDictionary[StudioNode, Outcome] = WeakKeyDictionary()
        self._keys: dict[StudioNode, bytes] = {}
        self.may_reach_network = True
        """False for a freshly opened flow: merely looking at a network path signs in to it."""

    def refresh(self) -> None:
        """Work out which outcomes still hold, and put those on the ports."""
        self._keys = {}
        for node in self._experiment.with_upstream(self._experiment.nodes):
            values = {name: v for name, v in node.values.items() if name not in node.memory_keys}
            files = [self._stamp(path) for path in node.paths(Kind.FILE_IN)]
            sources = [each and (self._keys[each[0]], each[1]) for each in self._sources(node)]
            summary = [node.identifier, values, files, sources]
            encoded = msgspec.json.encode(summary, enc_hook=plain, order="sorted")
            self._keys[node] = hashlib.blake2b(encoded).digest()
            result = (outcome := self.outcome(node)) and outcome.result
            for index, port in enumerate(node.outputs):
                port.val = Payload(result.outputs[index]) if result else None

    @property
    def current_keys(self) -> set[bytes]:
        return set(self._keys.values())

    def outcome(self, node: StudioNode) -> Outcome | None:
        """As of the last `refresh`."""
        outcome = self._outcomes.get(node)
        return outcome if outcome and outcome.key == self._keys.get(node) else None

    def input(self, node: Any, index: int) -> Any:
        source = self.graph_rev[node.inputs[index]]
        return source and source.val

    def is_done(self, node: StudioNode) -> bool:
        outcome = self.outcome(node)
        written = [self._stamp(path) for path in node.paths(Kind.FILE_OUT)]
        return bool(outcome and outcome.result) and all(
            each and outcome and outcome.is_exported and each == outcome.written for each in written
        )

    def plan(self, nodes: Iterable[StudioNode] | None = None, preview: bool = False) -> list[Step]:
        """The steps for these nodes, or all, and what they need. A preview writes no file."""
        self.may_reach_network |= not preview
        self.refresh()
        needed = self._experiment.with_upstream(self._experiment.nodes if nodes is None else nodes)
        if not all(self._reachable(path) for node in needed for path in node.paths(Kind.FILE_IN)):
            return []
        return [self._step(node, preview) for node in needed]

    def files_to_replace(self, steps: list[Step]) -> list[Path]:
        """Existing files that the steps would write over, apart from their own last output."""
        return [
            step.writes
            for step in steps
            if step.writes
            and not (step.fault or step.clash)
            and self._is_foreign(step.node, step.writes)
        ]

    def execute(
        self,
        steps: list[Step],
        may_replace: Collection[Path] = (),
        on_start: Callable[[StudioNode], None] = lambda node: None,
        on_finish: Callable[[StudioNode], None] = lambda node: None,
    ) -> None:
        """Safe on another thread, one call at a time."""
        for step in steps:
            checkpoint()
            old = self._outcomes.get(step.node)
            outcome = old if old and old.key == step.key and old.result and not step.fault else None
            must_write = step.writes and not (
                outcome and outcome.is_exported and outcome.written == stamp(step.writes)
            )
            if outcome is None or must_write:
                on_start(step.node)
                self._outcomes[step.node] = self._attempt(step, outcome, may_replace)
            on_finish(step.node)

    def run(self, nodes: Iterable[StudioNode] | None = None, overwrite: bool = False) -> None:
        steps = self.plan(nodes)
        self.execute(steps, self.files_to_replace(steps) if overwrite else ())
        self.refresh()

    def _attempt(
        self, step: Step, computed: Outcome | None, may_replace: Collection[Path]
    ) -> Outcome:
        node, started = step.node, time.perf_counter()
        old = self._outcomes.get(node)
        written = old and old.written
        results = [source and self._outcomes[source[0]].result for source in step.sources]
        if any(source and not result for source, result in zip(step.sources, results, strict=True)):
            return Outcome(step.key, blocked=True, written=written)
        inputs = [
            result.outputs[source[1]] if source and result else None
            for source, result in zip(step.sources, results, strict=True)
        ]
        with collect_notices() as notices:
            try:
                if step.fault:
                    raise step.fault
                settings = node.settings_type.read(step.values)
                result = (computed and computed.result) or node.compute(settings, *inputs)
                if step.writes and not (step.clash and node.is_saved(settings, result)):
                    self._check_may_write(step, step.writes, may_replace)
                    node.export(settings, result)
                written = stamp(step.writes) if step.writes else written
                outcome = Outcome(step.key, result, written=written, is_exported=bool(step.writes))
            except Exception as error:
                if not isinstance(error, StudioError):
                    _log.exception("%s failed", node.title)
                # The traceback would keep the failed node's inputs in memory.
                failure = as_studio_error(error).with_traceback(None)
                outcome = Outcome(step.key, error=failure, written=written)
        every = {each.message: each for each in [*(computed.notices if computed else ()), *notices]}
        return replace(outcome, notices=list(every.values()), seconds=time.perf_counter() - started)

    def _check_may_write(self, step: Step, path: Path, may_replace: Collection[Path]) -> None:
        if step.clash:
            raise step.clash
        if path not in may_replace and self._is_foreign(step.node, path):
            message = f"{quoted(path.name)} already exists, and was left as it is."
            raise StudioError(Code.FAILED, message, "path")

    def _step(self, node: StudioNode, preview: bool) -> Step:
        fault = next(iter(node.setup_faults()), None)
        writes = None if preview else next(iter(node.paths(Kind.FILE_OUT)), None)
        clash = None
        if writes and not fault:
            nodes, flow_path = self._experiment.nodes, self._experiment.path
            read = self._experiment.paths(Kind.FILE_IN)
            others = [
                path for each in nodes if each is not node for path in each.paths(Kind.FILE_OUT)
            ]
            try:
                check_output(writes, read + ([flow_path] if flow_path else []), others)
            except StudioError as error:
                clash = error
        return Step(node, self._keys[node], node.values, self._sources(node), fault, writes, clash)

    def _sources(self, node: StudioNode) -> list[tuple[StudioNode, int] | None]:
        ports = (self.graph_rev[inp] for inp in node.inputs)
        return [(cast(StudioNode, o.node), o.node.outputs.index(o)) if o else None for o in ports]

    def _is_foreign(self, node: StudioNode, path: Path) -> bool:
        outcome = self._outcomes.get(node)
        return stamp(path) not in (None, outcome and outcome.written)

    def _reachable(self, path: Path) -> bool:
        return self.may_reach_network or not is_network_path(path)

    def _stamp(self, path: Path) -> Any:
        return stamp(path) if self._reachable(path) else None


def is_network_path(path: Path) -> bool:
    return str(path).replace("\\", "/").startswith(("//", "/??/", "/net/"))
