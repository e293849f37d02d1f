"""Ticking some of a column's values."""

from itertools import islice

import numpy as np
import pandas as pd
from qtpy.QtCore import Qt
from qtpy.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from binstudio.core.base.words import counted, folded
from binstudio.core.columns.dates import moment_kind
from binstudio.core.kernels.decimal_sums import group_counts
from binstudio.core.shaping.columns import BLANK_LABEL, Columns

from ...session.background import Lane
from ...widgets.basic import STRETCH, button, column, label, named, row

_MOST_SHOWN, _MOST_OFFERED = 500, 100_000
_VALUE = Qt.ItemDataRole.UserRole


class ValueTicker(QDialog):
    def __init__(
        self, parent: QWidget, columns: Columns, values: pd.Series, ticked: list[str]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Values of {values.name}"[:120])
        self._ticked = {folded(each): each for each in ticked}
        self._counts: dict[str, int] = {}
        self._pressed: tuple[str, Qt.CheckState] | None = None
        self.search, self.list = named(QLineEdit(), "Search"), named(QListWidget(), "Values")
        self.search.setPlaceholderText("Search")
        self.list.setUniformItemSizes(True)
        self._said = label("Working...", "quiet", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        every = button("Tick These", lambda: self._tick_shown(True))
        none = button("Untick These", lambda: self._tick_shown(False))
        self.setLayout(
            column(
                self.search, self.list, self._said, row(every, none, STRETCH, buttons), margin=12
            )
        )
        self.resize(440, 480)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.search.textChanged.connect(self._fill)
        self.list.itemChanged.connect(self._note)
        self.list.itemPressed.connect(self._press)
        self.list.itemClicked.connect(self._click)
        self.lane = Lane(self)
        self.finished.connect(self.lane.close)
        self.lane.submit(
            lambda: _counted_values(columns, values),
            self._offer,
            lambda error: self._said.setText(error.message),
        )

    def ticked(self) -> list[str]:
        return list(self._ticked.values())

    def _offer(self, counts: dict[str, int]) -> None:
        # A ticked value that this data lacks is listed too, or it could never be unticked.
        absent = self._ticked.keys() - map(folded, counts) if self._ticked else ()
        self._counts = {self._ticked[key]: 0 for key in absent} | counts
        self._fill()

    def _fill(self) -> None:
        wanted = folded(self.search.text())
        matches = (text for text in self._counts if wanted in (text or BLANK_LABEL).casefold())
        self.list.clear()
        for text in islice(matches, _MOST_SHOWN):
            rows = counted(self._counts[text], "row")
            item = QListWidgetItem(f"{' '.join(text[:200].split()) or BLANK_LABEL}   ({rows})")
            item.setData(_VALUE, text)
            item.setCheckState(_state(folded(text) in self._ticked))
            self.list.addItem(item)
        is_cut = self.list.count() == _MOST_SHOWN
        self._said.setText(f"The first {_MOST_SHOWN} are shown. Search for others." * is_cut)

    def _note(self, item: QListWidgetItem) -> None:
        text = item.data(_VALUE)
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked[folded(text)] = text
        else:
            self._ticked.pop(folded(text), None)

    def _press(self, item: QListWidgetItem) -> None:
        self._pressed = item.data(_VALUE), item.checkState()

    def _click(self, item: QListWidgetItem) -> None:
        """Qt ticks it only for a click on its box."""
        if self._pressed == (item.data(_VALUE), item.checkState()):
            item.setCheckState(_state(item.checkState() != Qt.CheckState.Checked))
        self._pressed = None

    def _tick_shown(self, on: bool) -> None:
        for at in range(self.list.count()):
            self.list.item(at).setCheckState(_state(on))


def _state(on: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if on else Qt.CheckState.Unchecked


def _counted_values(columns: Columns, values: pd.Series) -> dict[str, int]:
    """In order, with "" for the blanks first. Of a great many, just the commonest."""
    grouping = columns.grouping(values, "day" if moment_kind(values) == "date" else None)
    counts = group_counts(grouping.codes, grouping.size)
    blanks = counts[-1]
    used = np.flatnonzero(counts[:-1] + grouping.is_bins)
    used = np.sort(used[np.argsort(-counts[used], kind="stable")[:_MOST_OFFERED]])
    found = dict(zip(grouping.labels(used), counts[used].tolist(), strict=True))
    return {"": int(blanks)} | found if blanks else found
