"""Choosing another column for each that a transformation needs and its data lacks."""

from functools import partial

import pandas as pd
from qtpy.QtWidgets import QLabel

from binstudio.core.base.words import quoted
from binstudio.core.binning.with_bins import TransformWithBins
from binstudio.core.columns.names import column_names
from binstudio.core.settings.parameters import Values
from binstudio.core.transforms.new_data import missing_columns

from ..widgets.basic import Choice, column, label
from .editors import Context, Editor

# Past this, it is the wrong file. The rest follow as these are chosen.
_MOST_UNCHOSEN = 12


def unneeded(values: Values, context: Context) -> set[str]:
    """Of `NewDataOptions`, those that are unset and could do nothing."""
    has_dates = any(isinstance(it, TransformWithBins) and it.reads_dates for it in context.inputs)
    has_use = {"use_instead": _missing(context), "day_first": has_dates or values.get("over")}
    return {name for name, use in has_use.items() if not use and values.get(name) is None}


def _missing(context: Context) -> dict[str, list[str]]:
    """For each missing column, the columns of the first dataset that lacks it."""
    datasets = [each for each in context.inputs if isinstance(each, pd.DataFrame)]
    found: dict[str, list[str]] = {}
    for dataset in datasets:
        names = column_names(dataset)
        for name in missing_columns(context.inputs[0], dataset):
            found.setdefault(name, names)
    return found


class StandInsEditor(Editor):
    def build(self) -> None:
        self._rows = [self._row(0)]
        self.control = self._rows[0][1]
        self._layout = column(*self._rows[0], spacing=3)
        self._offered: list[tuple[str, list[str | None]]] = []
        self.setLayout(self._layout)

    def display(self) -> None:
        chosen, missing = self.valid(self.raw) or {}, _missing(self.context)
        unchosen = [name for name in missing if name not in chosen][:_MOST_UNCHOSEN]
        self._offered = [
            (name, list(dict.fromkeys([None, *missing.get(name, ()), chosen.get(name)])))
            for name in dict.fromkeys([*missing, *chosen])
            if name in chosen or name in unchosen
        ]
        while len(self._rows) < len(self._offered):
            self._rows.append(self._row(len(self._rows)))
            for widget in self._rows[-1]:
                self._layout.addWidget(widget)
        for at, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(at < len(self._offered))
        for (heading, choice), (name, others) in zip(self._rows, self._offered, strict=False):
            heading.setText(f"For {quoted(name)}")
            choice.setAccessibleName(f"Use instead of {name}")
            choice.offer([o or "Choose a column" for o in others], others.index(chosen.get(name)))

    def _row(self, at: int) -> tuple[QLabel, Choice]:
        choice = Choice(self.about.label)
        choice.activated.connect(partial(self._choose, at))
        return label(wrap=True), choice

    def _choose(self, row: int, at: int) -> None:
        name, others = self._offered[row]
        chosen = (self.valid(self.raw) or {}) | {name: others[at]}
        self.edited.emit({name: other for name, other in chosen.items() if other} or None, None)
