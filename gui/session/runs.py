"""Running the open flow in the background, and what state each node is in."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
from qtpy.QtCore import QObject, QTimer, Signal
from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base.errors import StudioError
from binstudio.core.settings.parameters import Values
from binstudio.nodes.node import Outcome, StudioNode
from binstudio.nodes.runner import Step

from .background import Job, Lane
from .document import Document

_REDRAW_MS = 60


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


class Runs(QObject):
    updated = Signal()
    started = Signal()
    ended = Signal(object)
    """With the steps of a run that the user asked for."""
    failed = Signal(object)
    stopped = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.work_lane, self.view_lane = Lane(self), Lane(self)
        self._run: Job | None = None
        self._preview: tuple[Job, list[bytes]] | None = None
        self._task: tuple[Job, str] | None = None
        self._watched: StudioNode | None = None
        self._queued: set[StudioNode] = set()
        self.running: StudioNode | None = None
        self._problems = WeakKeyDictionary[StudioNode, tuple[Values, list[StudioError]]]()
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        self._paused = False
        document.results_outdated.connect(self._on_edited)
        document.replaced.connect(self._on_replaced)

    @property
    def is_running(self) -> bool:
        return bool(self._run or self._task)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs())

    @property
    def doing(self) -> str:
        return self.running.name if self.running else self._task[1] if self._task else ""

    @property
    def is_settled(self) -> bool:
        return not self._soon.isActive() and self.work_lane.is_idle and self.view_lane.is_idle

    @property
    def share_done(self) -> float | None:
        return next((job.share_done for job in self._jobs() if job.share_done is not None), None)

    def outcome(self, node: StudioNode) -> Outcome | None:
        return self._document.flow.runner.outcome(node)

    def has(self, node: StudioNode) -> bool:
        return node in self._document.flow.node_successors

    def is_current(self, key: bytes) -> bool:
        return key in self._document.flow.runner.current_keys

    def payload(self, port: NodeInput | NodeOutput) -> Any:
        flow = self._document.flow
        source = flow.graph_adj_rev.get(port) if isinstance(port, NodeInput) else port
        return source.val.payload if source and source.val else None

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

    def state(self, node: StudioNode) -> State:
        if node is self.running or node in self._queued:
            return State.RUNNING if node is self.running else State.QUEUED
        if node.setup_faults() or self.setting_problems(node):
            return State.NEEDS_SETUP
        outcome = self.outcome(node)
        if outcome and not outcome.result:
            return State.BLOCKED if outcome.blocked else State.FAILED
        return State.DONE if self._document.flow.runner.is_done(node) else State.IDLE

    def watch(self, node: StudioNode | None) -> None:
        """Keep this node's inputs computed, so that its pane can show real columns."""
        self._watched = node
        self._on_edited()

    def refresh(self) -> None:
        self._soon.stop()
        flow, node = self._document.flow, self._watched
        wanted = []
        if node and self.has(node):
            wanted = flow.sources(node) if node.inputs else [node]
        steps = flow.runner.plan(wanted, preview=True)
        keys = [step.key for step in steps]
        if self._preview and self._preview[1] != keys and not self._still_useful(self._preview[1]):
            self._stop_preview()
        missing = any(self.outcome(step.node) is None for step in steps)
        if missing and not self.is_busy and not self._paused:
            self._preview = self._start(steps, (), self._stop_preview), keys
        self.updated.emit()

    def start(
        self,
        steps: list[Step],
        may_replace: Collection[Path],
        then: Callable[[], object] | None = None,
    ) -> None:
        def finish() -> None:
            self._run, self._queued = None, set()
            self.refresh()
            self.ended.emit(steps)
            if then:
                then()

        self._queued = {step.node for step in steps}
        self._run = self._start(steps, may_replace, finish)
        self.started.emit()
        self.updated.emit()

    def start_task(
        self, doing: str, work: Callable[[], Any], done: Callable[[Any], object]
    ) -> None:
        """Other long work, with the same progress bar and Cancel button as a run."""

        def finish(answer: Any, receiver: Callable[[Any], object]) -> None:
            self._task = None
            self.refresh()
            receiver(answer)

        job = self.work_lane.submit(
            work, partial(finish, receiver=done), partial(finish, receiver=self.failed.emit)
        )
        self._task = job, doing
        self.updated.emit()

    def cancel(self) -> None:
        if self.is_busy:
            self.stopped.emit()
        for job in self._jobs():
            job.cancel()
        self._task = None
        self._stop_preview()
        self._run, self._queued, self._paused = None, set(), True
        self.refresh()

    def close(self) -> None:
        self._soon.stop()
        self._paused = True
        self.work_lane.close()
        self.view_lane.close()

    def _start(
        self, steps: Sequence[Step], may_replace: Collection[Path], finish: Callable[[], None]
    ) -> Job:
        runner, lane, jobs = self._document.flow.runner, self.work_lane, list[Job]()

        def tell(receiver: Callable[[StudioNode], None]) -> Callable[[StudioNode], None]:
            def unless_cancelled(node: StudioNode) -> None:
                if not jobs[0].cancelled:
                    receiver(node)

            return lambda node: lane.post(None, unless_cancelled, node)

        def on_start(node: StudioNode) -> None:
            self.running, jobs[0].share_done = node, None
            self._refresh_shortly()

        def on_finish(node: StudioNode) -> None:
            self.running = None
            self._queued.discard(node)
            self._refresh_shortly()

        jobs.append(
            lane.submit(
                lambda: runner.execute(list(steps), may_replace, tell(on_start), tell(on_finish)),
                lambda _: finish(),
                self._on_failed,
            )
        )
        return jobs[0]

    def _refresh_shortly(self) -> None:
        """Quick nodes finish by the hundred, and one redraw serves them all."""
        if not self._soon.isActive():
            self._soon.start(_REDRAW_MS)

    def _jobs(self) -> list[Job]:
        others = [each[0] for each in (self._preview, self._task) if each]
        return [self._run, *others] if self._run else others

    def _still_useful(self, keys: list[bytes]) -> bool:
        """Selecting another node should not throw away a half-read file."""
        return set(keys) <= self._document.flow.runner.current_keys

    def _stop_preview(self) -> None:
        if self._preview:
            self._preview[0].cancel()
        self._preview = self.running = None
        self._soon.start(0)

    def _on_failed(self, error: StudioError) -> None:
        self.cancel()
        self.failed.emit(error)

    def _on_edited(self) -> None:
        self._paused = False
        self._soon.start(0)

    def _on_replaced(self) -> None:
        self._watched = None
        self.cancel()
