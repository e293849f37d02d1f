"""The node's columns as a whole: when their list is shown, and which of them are surveyed."""

from qtpy.QtCore import QObject, Qt, Signal

from binstudio.core.base.errors import StudioError
from binstudio.core.base.words import folded
from binstudio.core.binning import column_settings
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.fitted.bins import Binning
from binstudio.core.settings.parameters import Values

from ..session.runs import Runs
from ..widgets.basic import IconButton
from .column_list import BLANKS, NOTE, WORTH, ColumnList
from .glance import is_edited
from .keeping import with_kept, without_kept
from .preview import Preview
from .survey import Survey

# With no target to rank them by, a drop-down serves for longer.
_FEW_WITH_A_TARGET, _FEW_WITHOUT = 5, 15
# Widths of the editor, in pixels.
_ROOM_FOR_THE_LIST, _ROOM_FOR_MORE = 1000, 1300


class Overview(QObject):
    edited = Signal(object)
    room_wanted = Signal()
    laid_out = Signal(int)
    """With the width that the list needs, or 0 if it is hidden."""

    def __init__(self, parent: QObject, runs: Runs) -> None:
        super().__init__(parent)
        self._runs, self.survey = runs, Survey(self, runs.survey_lane)
        self.list = ColumnList(self.survey.glances)
        self.switch = IconButton("format-list-checks", "List the columns", self._switch)
        self.switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._preview: Preview | None = None
        self._fitting: Fitting | None = None
        self._listed: list[str] = []
        self._is_wanted: bool | None = None
        """By the user, who may not have said."""
        self._has_many = self._is_enlarged = self._is_current = False
        self._room, self._width = 0, -1
        self.list.model.ticked.connect(self._tick)
        self.list.rest_wanted.connect(self._add_the_rest)
        self.survey.found.connect(self.list.repaint_rows)
        self.survey.ended.connect(self._rank)
        runs.started.connect(self.survey.pause)
        for over in (runs.ended, runs.stopped):
            over.connect(self._start_survey)

    def clear(self) -> None:
        self.survey.forget()
        self._preview = self._fitting = self._is_wanted = None
        self._listed, self._has_many = [], False
        self.list.search.clear()
        self.switch.hide()
        self._lay_out()

    def follow(self, values: Values) -> None:
        """The survey waits for the column shown, which comes first."""
        self._is_current = False
        self.survey.follow(values)

    def show_columns(self, preview: Preview, values: Values) -> None:
        self._preview, self._is_current = preview, True
        if fitting := preview.fitting:
            self._fitting, self._listed = fitting, preview.candidates
        few = _FEW_WITH_A_TARGET if values.get("target") else _FEW_WITHOUT
        self._has_many |= len(preview.columns) > few  # The list stays, however many are dropped.
        own = column_settings.gathered(values)
        edited = {folded(name) for name, each in own.items() if is_edited(each)}
        listed = self._listed or preview.columns
        self.list.show_columns(listed, preview.columns, edited, preview.name, len(preview.left_out))
        self.switch.setVisible(len(listed) > 1)
        self._lay_out()
        self._start_survey()

    def unedited(self, preview: Preview) -> Binning | None:
        """The mode's own bins for a column that was edited, once they are known."""
        glance = self.survey.glances.get(preview.name)
        return glance.unedited.get(preview.group) if glance else None

    def refusal(self, preview: Preview) -> StudioError | None:
        """What Run would fail on, in the columns that have been surveyed so far."""
        found = self.survey.glances
        return next(filter(None, (found[n].error for n in preview.columns if n in found)), None)

    def set_room(self, width: int, is_enlarged: bool) -> None:
        was_hidden, self._room, self._is_enlarged = self.list.isHidden(), width, is_enlarged
        self._lay_out()
        if was_hidden != self.list.isHidden():
            self._start_survey()

    def _switch(self) -> None:
        self._is_wanted = self.list.isHidden()
        if self._is_wanted and self._has_many and not self._fits:
            self._is_wanted = None  # It comes with the room, and goes with it.
            self.room_wanted.emit()
        self._lay_out()
        self._start_survey()

    @property
    def _fits(self) -> bool:
        return self._is_enlarged or self._room >= _ROOM_FOR_THE_LIST

    def _lay_out(self) -> None:
        is_shown = self._has_many and self._fits if self._is_wanted is None else self._is_wanted
        last = (WORTH, BLANKS, NOTE)[self._is_enlarged + (self._room >= _ROOM_FOR_MORE)]
        width = self.list.width_up_to(last) if is_shown else 0
        # Where the list would help and has no room, its button says that it is there.
        self.switch.setText("Columns" if self._has_many and not width else "")
        if width != self._width:
            self._width = width
            self.list.setVisible(width > 0)
            self.switch.show_as(
                "format-list-checks", "Hide the list" if width else "List the columns"
            )
            self.laid_out.emit(width)

    def _start_survey(self) -> None:
        preview = self._preview
        if not (preview and preview.fitting and self._is_current) or self._runs.is_running:
            return
        values = preview.fitting.options.values
        # The default columns are of one kind: under the same settings, one speaks for the rest.
        may_differ = column_settings.has_any(values) or values.get("names") or values.get("columns")
        others = [] if self.list.isHidden() else [*preview.columns, *self._listed]
        names = [preview.name, *(others or (preview.columns if may_differ else ()))]
        self.survey.start(preview.fitting, names)

    def _rank(self, surveyed: int) -> None:
        if surveyed > 1:  # Editing one column must not move it from under the pointer.
            self.list.arrange()

    def _tick(self, name: str, is_kept: bool) -> None:
        if fitting := self._fitting:
            change = with_kept if is_kept else without_kept
            self.edited.emit(lambda edits: change(edits.values, fitting, [name]))

    def _add_the_rest(self) -> None:
        if (preview := self._preview) and (fitting := preview.fitting):
            self.edited.emit(lambda edits: with_kept(edits.values, fitting, preview.left_out))
