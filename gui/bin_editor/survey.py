"""Surveying a node's columns in the background, each only when its settings have changed."""

from collections.abc import Mapping, Sequence

from qtpy.QtCore import QObject, Signal

from binstudio.core.base.errors import StudioError
from binstudio.core.base.words import folded
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.settings.parameters import Values

from ..session.background import Job, Lane
from .glance import Glance, glance_at


class Survey(QObject):
    found = Signal(object)
    ended = Signal(int)
    """With how many columns it had to look at."""

    def __init__(self, parent: QObject, lane: Lane) -> None:
        super().__init__(parent)
        self._lane, self._job = lane, Job()
        self.glances: dict[str, Glance] = {}
        self._shared: Values = {}
        self._own: Mapping[str, Values] = {}

    def pause(self) -> None:
        self._job.cancel()

    def forget(self) -> None:
        self.pause()
        self.glances.clear()

    def follow(self, values: Values) -> None:
        """Forget what these settings have made stale."""
        self.pause()
        shared = {**column_settings.values_for(values, ""), "columns": None}
        own = {folded(name): each for name, each in column_settings.gathered(values).items()}
        for name in list(self.glances):
            if shared != self._shared or own.get(folded(name)) != self._own.get(folded(name)):
                del self.glances[name]
        self._shared, self._own = shared, own

    def start(self, fitting: Fitting, names: Sequence[str]) -> None:
        self.pause()
        places = {name: place for place, name in enumerate(fitting.names)}
        wanted = [places[name] for name in dict.fromkeys(names) if name not in self.glances]
        self._glance_at(fitting, wanted, 0)

    def _glance_at(self, fitting: Fitting, places: list[int], at: int) -> None:
        def keep(glance: Glance) -> None:
            self.glances[glance.name] = glance
            self._glance_at(fitting, places, at + 1)
            self.found.emit(glance)

        def fail(error: StudioError) -> None:
            keep(Glance(fitting.names[places[at]], error=error))

        if at < len(places):
            self._job = self._lane.submit(lambda: glance_at(fitting, places[at]), keep, fail)
        else:
            self.ended.emit(len(places))
