"""Running an experiment: each stale node once, in order.

A node's key sums up its settings, its input files and the keys of the nodes before it. An outcome
counts only while its key is current, so a result that arrives after an edit is dropped.
"""

import datetime
import hashlib
import logging
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, cast
from weakref import WeakKeyDictionary

import msgspec
from ryvencore import Flow
from ryvencore.FlowExecutor import FlowExecutor

from binstudio.core.base.errors import Code, StudioError, as_studio_error
from binstudio.core.base.files import Stamp, check_output, stamp
from binstudio.core.base.notices import collect_notices
from binstudio.core.base.progress import checkpoint
from binstudio.core.base.words import quoted
from binstudio.core.binning.with_bins import TransformWithBins
from binstudio.core.settings.parameters import Kind, Values, plain

from .node import Outcome, StudioNode

_log = logging.getLogger("binstudio")
_log.addHandler(logging.NullHandler())


class Graph(Protocol):
    """What running asks of an experiment."""

    path: Path | None

    @property
    def nodes(self) -> list[Any]: ...

    def with_upstream(self, nodes: Iterable[StudioNode]) -> list[StudioNode]: ...

    def paths(self, kind: Kind) -> list[Path]: ...


@dataclass(frozen=True)
class Step:
    """All that running a node needs, copied so that the flow can be edited meanwhile."""

    node: StudioNode
    key: bytes
    values: Values
    sources: list[tuple[StudioNode, int] | None]
    fault: StudioError | None
    writes: Path | None
    found: Stamp
    """What was in that file's place at the time. Consent to replace it covers nothing newer."""
    clash: StudioError | None
    """Why it may not write its file, should that need writing."""


class Runner(FlowExecutor):
    def __init__(self, experiment: Graph) -> None:
        super().__init__(cast(Flow, experiment))
        self._experiment = experiment
        self._outcomes: WeakKeyDictionary[StudioNode, Outcome] = WeakKeyDictionary()
        self._keys: dict[StudioNode, bytes] = {}
        self._days: WeakKeyDictionary[StudioNode, datetime.date] = WeakKeyDictionary()
        """When each node's result was last outdated by midnight."""
        self.may_reach_network = True
        """False for a freshly opened flow: merely looking at a network path signs in to it."""
        self.stamps: dict[Path, Stamp] = {}
        """Each file as it was last seen."""
        self._clashes: dict[StudioNode, StudioError | None] = {}
        self.written: dict[Path, Stamp] = {}
        """Each file as this flow last wrote it. While it stays so, it may be replaced unasked."""

    def files(self) -> list[Path]:
        """Those that the flow reads or writes, and that may be looked at."""
        named = self._experiment.paths(Kind.FILE_IN) + self._experiment.paths(Kind.FILE_OUT)
        return [path for path in named if self.may_reach_network or not is_network_path(path)]

    def look(self) -> None:
        """All that planning asks of the drives. Safe on another thread while the flow stays put."""
        self.stamps = stamps_of(self.files())
        writers = [node for node in self._experiment.nodes if node.paths(Kind.FILE_OUT)]
        self._clashes = {n: self._clash(n, writers) for n in writers if self.may_reach_network}

    def refresh(self, look: bool = True) -> None:
        """Work out which outcomes still hold, and put those on the ports. Unless it is to `look`
        at the files, this goes by `stamps`, and never waits for a drive."""
        if look:
            self.look()
        self._keys, today = {}, datetime.date.today()
        for node in self._experiment.with_upstream(self._experiment.nodes):
            # Only the names are sorted: within a value, such as the groups, order counts.
            values = {n: node.values[n] for n in sorted(node.values) if n not in node.memory_keys}
            files = [self.stamps.get(path) for path in node.paths(Kind.FILE_IN)]
            sources = [each and (self._keys[each[0]], each[1]) for each in self._sources(node)]
            if (old := self._outcomes.get(node)) and old.day not in (None, today):
                self._days[node] = today
            summary = [node.identifier, values, files, sources, self._days.get(node)]
            encoded = msgspec.json.encode(summary, enc_hook=plain)
            self._keys[node] = hashlib.blake2b(encoded).digest()
            result = (outcome := self.outcome(node)) and outcome.result
            for index, port in enumerate(node.outputs):
                port.val = result.payload(index) if result else None

    def forget(self) -> None:
        """Let go of every result. A menu or a viewer may still be holding on to the flow."""
        self._outcomes.clear()
        self.refresh(look=False)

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
        if not (outcome and outcome.result):
            return False
        written = outcome.written
        return all(written and written == self.stamps.get(p) for p in node.paths(Kind.FILE_OUT))

    def plan(
        self, nodes: Iterable[StudioNode] | None = None, preview: bool = False, look: bool = True
    ) -> list[Step]:
        """The steps for these nodes, or all, and what they need. A preview writes no file.
        There are none until each file to be read has been looked at."""
        self.may_reach_network |= not preview
        self.refresh(look)
        needed = self._experiment.with_upstream(self._experiment.nodes if nodes is None else nodes)
        if not all(path in self.stamps for node in needed for path in node.paths(Kind.FILE_IN)):
            return []
        return [self._step(node, preview) for node in needed]

    def files_to_replace(self, steps: list[Step]) -> list[Path]:
        """Existing files that the steps would write over, apart from the flow's own output."""
        return [
            step.writes
            for step in steps
            if step.writes
            and not (step.fault or step.clash)
            and step.found not in (None, self.written.get(step.writes))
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
                outcome and outcome.written and outcome.written == stamp(step.writes)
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
        results = [source and self._outcomes[source[0]].result for source in step.sources]
        if any(source and not result for source, result in zip(step.sources, results, strict=True)):
            return Outcome(step.key, blocked=True)
        inputs = [
            result.payload(source[1]) if source and result else None
            for source, result in zip(step.sources, results, strict=True)
        ]
        today = datetime.date.today()
        with collect_notices() as notices:
            try:
                if step.fault:
                    raise step.fault
                settings = node.settings_type.read(step.values)
                result = (computed and computed.result) or node.run(settings, inputs)
                if step.writes and not (step.clash and node.is_saved(settings, result)):
                    self._check_may_write(step, step.writes, may_replace)
                    node.export(settings, result)
                    self.written[step.writes] = stamp(step.writes)
                written = stamp(step.writes) if step.writes else None
                lasts = not (result.counts_to_today or any(map(_counts_to_today, result.outputs)))
                outcome = Outcome(step.key, result, written=written, day=None if lasts else today)
            except Exception as error:
                if not isinstance(error, StudioError):
                    _log.exception("%s failed", node.title)
                # The traceback would keep the failed node's inputs in memory.
                failure = as_studio_error(error).with_traceback(None)
                outcome = Outcome(step.key, error=failure)
        every = {each.message: each for each in [*(computed.notices if computed else ()), *notices]}
        return replace(outcome, notices=list(every.values()), seconds=time.perf_counter() - started)

    def _check_may_write(self, step: Step, path: Path, may_replace: Collection[Path]) -> None:
        if step.clash:
            raise step.clash
        agreed = step.found if path in may_replace else None
        if stamp(path) not in (None, agreed, self.written.get(path)):
            message = f"{quoted(path.name)} already exists, and was left as it is."
            raise StudioError(Code.FAILED, message, "path")

    def _step(self, node: StudioNode, preview: bool) -> Step:
        fault = next(iter(node.setup_faults()), None)
        writes = None if preview else next(iter(node.paths(Kind.FILE_OUT)), None)
        clash = self._clashes[node] if writes and not fault else None
        found, sources = self.stamps[writes] if writes else None, self._sources(node)
        return Step(node, self._keys[node], node.values, sources, fault, writes, found, clash)

    def _clash(self, node: StudioNode, writers: list[StudioNode]) -> StudioError | None:
        read = [*self._experiment.paths(Kind.FILE_IN), *filter(None, [self._experiment.path])]
        others = [p for each in writers if each is not node for p in each.paths(Kind.FILE_OUT)]
        try:
            check_output(node.paths(Kind.FILE_OUT)[0], read, others)
        except StudioError as error:
            return error
        return None

    def _sources(self, node: StudioNode) -> list[tuple[StudioNode, int] | None]:
        ports = (self.graph_rev[inp] for inp in node.inputs)
        return [(cast(StudioNode, o.node), o.node.outputs.index(o)) if o else None for o in ports]


def _counts_to_today(output: object) -> bool:
    return isinstance(output, TransformWithBins) and output.counts_to_today


def stamps_of(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: stamp(path) for path in set(paths)}


def is_network_path(path: Path) -> bool:
    return str(path).replace("\\", "/").startswith(("//", "/??/", "/net/"))
