"""New, Open, Save and Run: the actions that may need to ask before anything is lost."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from qtpy.QtCore import QTimer
from qtpy.QtWidgets import QApplication, QWidget

from binstudio.core.base.files import absolute, check_output
from binstudio.core.base.folders import documents_folder, saved_items_folder
from binstudio.core.base.words import listed, quoted
from binstudio.core.settings.parameters import Kind
from binstudio.core.tables.options import READ_SUFFIXES
from binstudio.nodes.examples import copy_examples, is_example
from binstudio.nodes.experiment import UNTITLED, Experiment
from binstudio.nodes.flow_file import FLOW_SUFFIX, load_flow, save_flow
from binstudio.nodes.node import StudioNode

from ..canvas.view import Canvas
from ..palette.items import file_entry
from ..session import preferences
from ..session.document import Document
from ..session.recovery import Recovery
from ..session.runs import Runs
from ..widgets import dialogs


def file_name_for(title: str) -> str:
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "-", title).strip(" .")[:100] or "untitled"
    # Windows keeps these names for devices, whatever suffix follows.
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", r"\1-", name)


class FlowActions:
    def __init__(self, window: QWidget, document: Document, runs: Runs, canvas: Canvas) -> None:
        self._window, self._document, self._runs, self._canvas = window, document, runs, canvas
        self.recovery = Recovery(document)
        self._consents: set[Path] = set()

    def new(self) -> None:
        if self.may_close():
            self._show(Experiment())

    def open(self, path: Path | None = None) -> None:
        path = path or dialogs.choose_file(self._window, "Open a flow", (FLOW_SUFFIX,))
        if path and path.suffix.lower() in READ_SUFFIXES:
            self.add_file(absolute(path))
        elif path and self.may_close():
            if is_example(path):
                folder = documents_folder() / "Bin Studio examples"
                copy_examples(folder)
                path = folder / path.name
            self._show(load_flow(path))
            preferences.add_recent_flow(absolute(path))

    def add_file(self, path: Path | None = None) -> None:
        if path := path or dialogs.choose_file(self._window, "Add a data file", READ_SUFFIXES):
            self._canvas.flow_scene.select([])
            self._canvas.add(file_entry(path))

    def save(self) -> bool:
        path = self._document.flow.path
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        flow = self._document.flow
        read = self.files_read()
        name = read[0].stem if read and flow.title == UNTITLED else flow.title
        start = flow.path or self.folder() / (file_name_for(name) + FLOW_SUFFIX)
        path = dialogs.choose_new_file(self._window, "Save the flow", (FLOW_SUFFIX,), start)
        if not path or (path != flow.path and not dialogs.may_replace(self._window, path)):
            return False
        check_output(path, read)
        if flow.title == UNTITLED:
            self._document.set(flow, "title", path.name[: -len(FLOW_SUFFIX)] or UNTITLED)
        return self._save_to(path)

    def folder(self) -> Path:
        """Where the flow's work belongs: beside the flow, or else beside its data."""
        own = (path for path in self.files_read() if not path.is_relative_to(saved_items_folder()))
        return (self._document.flow.path or next(own, Path())).parent

    def files_read(self) -> list[Path]:
        return self._document.flow.paths(Kind.FILE_IN)

    def may_close(self) -> bool:
        _finish_typing()
        if self._runs.is_running:
            question = "A run is still going. Stop it? No file will be left half written."
            if dialogs.ask(self._window, question, "Stop the Run", "Let It Run") == "Let It Run":
                return False
            self._runs.cancel()
        if self._document.history.isClean():
            return True
        question = f"Save the changes to {quoted(self._document.flow.title)}?"
        answer = dialogs.ask(self._window, question, "Save", "Don't Save", dialogs.CANCEL)
        return self.save() if answer == "Save" else answer != dialogs.CANCEL

    def offer_recovery(self) -> bool:
        for path, flow in self.recovery.abandoned():
            question = f"Bin Studio closed before {quoted(flow.title)} was saved. Recover it?"
            answer = dialogs.ask(self._window, question, "Recover", "Discard", "Ask Me Later")
            if answer == "Recover":
                self._show(flow)
                self._document.history.resetClean()
                self.recovery.keep()
            if answer != "Ask Me Later":
                path.unlink(missing_ok=True)
            if answer == "Recover":
                return True
        return False

    def run(
        self,
        nodes: Sequence[StudioNode] | None = None,
        exports: bool = True,
        then: Callable[[], object] | None = None,
    ) -> None:
        if self._runs.is_running:
            self._canvas.say("A run is still going. Wait for it, or press Cancel.")
            return
        _finish_typing()
        flow = self._document.flow
        flow.runner.may_reach_network = True
        steps = flow.runner.plan(nodes, preview=not exports)
        existing = flow.runner.files_to_replace(steps)
        unasked = [
            p
            for p in existing
            if p not in self._consents and not preferences.has_consent(flow.path, p)
        ]
        if unasked:
            question = f"Running this flow replaces {listed(path.name for path in unasked)}."
            detail = "\n".join(
                [*map(str, unasked[:10]), "", "You will not be asked again for this flow."]
            )
            if (
                dialogs.ask(self._window, question, "Replace", dialogs.CANCEL, detail=detail)
                != "Replace"
            ):
                return
            self._consents.update(unasked)
            self._remember_consents()
        self._runs.start(steps, existing, then)

    def _save_to(self, path: Path) -> bool:
        _finish_typing()
        save_flow(self._document.flow, path)
        self._document.history.setClean()
        self._document.changed.emit(self._document.flow, "path")
        preferences.add_recent_flow(path)
        self._remember_consents()
        return True

    def _remember_consents(self) -> None:
        if flow_path := self._document.flow.path:
            for target in self._consents:
                preferences.give_consent(flow_path, target)

    def _show(self, flow: Experiment) -> None:
        self._consents = set()
        self._document.replace(flow)
        QTimer.singleShot(0, self._canvas, self._canvas.fit)  # Once the panes have their sizes.
        self._canvas.setFocus()


def _finish_typing() -> None:
    """A file name or a title takes effect when its field is left."""
    if widget := QApplication.focusWidget():
        widget.clearFocus()
        widget.setFocus()
