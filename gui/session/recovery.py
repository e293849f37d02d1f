"""Keeping unsaved work as the user goes, and finding it again after a crash."""

import logging
import uuid
from collections.abc import Iterator
from pathlib import Path

import msgspec
from qtpy.QtCore import QLockFile, QObject, QTimer

from binstudio.core.base.errors import StudioError
from binstudio.core.base.files import make_folder
from binstudio.core.base.folders import settings_folder
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.flow_file import FLOW_FORMAT, FlowRecord, from_record, to_record

from .document import Document

_DELAY_MS = 700


class _Kept(FlowRecord, kw_only=True):
    saved_as: str | None


class Recovery(QObject):
    """Each window keeps its own file, and holds a lock that tells others it is still alive."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.folder = settings_folder() / "unsaved"
        self._path = self.folder / f"{uuid.uuid4().hex}.json"
        make_folder(self.folder)
        self._lock = _lock_for(self._path)
        self._lock.tryLock(0)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)
        document.history.indexChanged.connect(self._keep_soon)
        document.history.cleanChanged.connect(self._keep_soon)

    def keep(self) -> bool:
        """Whether the work is now safe."""
        flow = self._document.flow
        try:
            if self._document.history.isClean():
                self._path.unlink(missing_ok=True)
            else:
                fields = msgspec.structs.asdict(to_record(flow, flow.nodes, folder=None))
                FLOW_FORMAT.save(
                    _Kept(**fields, saved_as=str(flow.path) if flow.path else None), self._path
                )
        except (StudioError, OSError):
            logging.getLogger("binstudio").exception("Unsaved work could not be kept")
            return False
        return True

    def close(self) -> None:
        self._timer.stop()
        self._timer.timeout.disconnect()
        self._path.unlink(missing_ok=True)
        self._lock.unlock()

    def abandoned(self) -> Iterator[tuple[Path, Experiment]]:
        """Flows left by windows that are no longer running, newest first."""
        for path in sorted(self.folder.glob("*.json"), key=lambda p: -p.stat().st_mtime):
            lock = _lock_for(path)
            if path != self._path and lock.tryLock(0):
                lock.unlock()
                try:
                    kept = FLOW_FORMAT.load(path, _Kept)
                    flow = from_record(kept, None, "The unsaved flow")
                except StudioError:
                    continue
                flow.path = Path(kept.saved_as) if kept.saved_as else None
                yield path, flow

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock
