"""Putting a transformation on the clipboard, as SQL or as Excel formulas."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from qtpy.QtCore import QLocale, QObject, Signal
from qtpy.QtWidgets import QApplication, QWidget

from binstudio.core import ITransform
from binstudio.core.base import lazy_polars as pl
from binstudio.core.base.notices import collect_notices
from binstudio.core.columns.names import column_names
from binstudio.core.tables.source import Source
from binstudio.core.tables.text.formula_guard import needs_guard, with_apostrophes

from ..session.runs import Runs
from ..widgets import dialogs
from .saving import Saving

if TYPE_CHECKING:
    from binstudio.core.formulas.excel import Formulas

_SAVE_WORKBOOK, _COPY_ANYWAY = "Save Workbook...", "Copy Anyway"
_FOREIGN_EXCEL = (
    "A pasted formula has English names, commas and decimal points, which Excel may refuse with "
    "this computer's regional settings."
)
_HOW_TO_PASTE = "Copied. Paste it in {}, to the right of your data, and fill row {} down."


class Copying(QObject):
    copied = Signal(str)

    def __init__(self, window: QWidget, runs: Runs, saving: Saving) -> None:
        super().__init__(window)
        self._window, self._runs, self._saving = window, runs, saving

    def copy_sql(self, dialect: str, transform: ITransform) -> None:
        def write() -> tuple[str, str]:
            from binstudio.core.formulas.sql import to_sql

            with collect_notices() as notices:
                statement = to_sql(transform, dialect, table or "")
            return statement, " ".join(["Copied the SELECT statement.", *map(str, notices)])

        if table := dialogs.ask_text(self._window, "Copy as SQL", "Name of the table:", "my_table"):
            self._runs.start_task("Writing SQL", write, lambda made: self._copy(*made))

    def copy_formulas(self, transform: ITransform, source: Source | None) -> None:
        """They suit the sheet that the transformation was fitted on."""
        from binstudio.core.formulas.excel import Formulas, TooLong

        row = max(source.header_rows, default=1) if source else 1
        places = (
            dict(zip(column_names(source.values), source.places, strict=True)) if source else None
        )

        def write() -> Formulas | None:
            with suppress(TooLong), collect_notices():
                return Formulas(transform, f"A{row}", places)
            return None

        self._runs.start_task("Writing formulas", write, partial(self._paste_ready, transform, row))

    def _paste_ready(self, transform: ITransform, row: int, made: "Formulas | None") -> None:
        if made is None:
            self._offer_workbook(transform, "The formula does not fit in a cell.")
        elif _is_english() or self._offer_workbook(transform, _FOREIGN_EXCEL, _COPY_ANYWAY):
            names = pl.Series([" ".join(n.split()).lstrip('"') for n in made.by_name])
            names = with_apostrophes(names, needs_guard(names))
            text = "\t".join(names) + "\n" + "\t".join(made.by_name.values())
            where = f"cell {made.first_cell}" if made.first_cell else f"row {row}"
            self._copy(text, _HOW_TO_PASTE.format(where, row + 1))

    def _offer_workbook(self, transform: ITransform, reason: str, *others: str) -> bool:
        """Whether one of the other answers was chosen."""
        question = f"{reason} Save a workbook instead?"
        answer = dialogs.ask(self._window, question, _SAVE_WORKBOOK, *others, dialogs.CANCEL)
        if answer == _SAVE_WORKBOOK:
            self._saving.save_lookup_workbook(transform)
        return answer in others

    def _copy(self, text: str, message: str) -> None:
        QApplication.clipboard().setText(text)
        self.copied.emit(message)


def _is_english() -> bool:
    locale = QLocale.system()
    languages = QLocale.Language.English, QLocale.Language.C
    return locale.language() in languages and locale.decimalPoint() == "."
