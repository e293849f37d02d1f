"""Questions, messages and file choosers."""

from pathlib import Path

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from binstudio.core.base.files import absolute, stamp
from binstudio.core.base.words import quoted

from ..session import preferences
from .waiting import waited_for

CANCEL = "Cancel"


def ask(parent: QWidget | None, text: str, *answers: str, detail: str = "") -> str:
    """The answer chosen. The first is the default, and Escape gives the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Bin Studio")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}".strip())
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    chosen = next(
        (a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), answers[-1]
    )
    box.deleteLater()
    return chosen


def tell(parent: QWidget | None, text: str) -> None:
    ask(parent, text, "OK")


def ask_text(
    parent: QWidget, title: str, prompt: str, text: str, lines: bool = False
) -> str | None:
    if lines:
        answer, accepted = QInputDialog.getMultiLineText(parent, title, prompt, text)
    else:
        answer, accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return answer.strip() if accepted else None


def may_replace(parent: QWidget, path: Path) -> bool:
    question = f"{quoted(path.name)} already exists. Replace it?"
    return not waited_for(stamp, path) or ask(parent, question, "Replace", CANCEL) == "Replace"


def choose_file(
    parent: QWidget, title: str, suffixes: tuple[str, ...], start: Path | None = None
) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    wished = start or preferences.last_folder()
    # It may have been moved.
    folder = str(waited_for(next, filter(stamp, [wished, *wished.parents]), ""))
    name, _ = QFileDialog.getOpenFileName(
        parent, title, folder, f"Suitable files ({patterns});;All files (*)"
    )
    return _remembered(name)


def choose_new_file(
    parent: QWidget, title: str, suffixes: tuple[str, ...], start: Path
) -> Path | None:
    """The name always has one of the suffixes. Asking before replacing is left to the caller,
    because the name may not be the one that the chooser saw."""
    suffixes = best_first(suffixes, start)
    filters = [f"{_FORMATS.get(suffix, 'Files')} (*{suffix})" for suffix in suffixes]
    name, chosen = QFileDialog.getSaveFileName(
        parent,
        title,
        str(absolute(start, preferences.last_folder())),
        ";;".join(filters),
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if name and not name.lower().endswith(suffixes):
        name = (
            name.removesuffix(".json") + suffixes[filters.index(chosen) if chosen in filters else 0]
        )
    return _remembered(name)


def best_first(suffixes: tuple[str, ...], like: Path) -> tuple[str, ...]:
    """What came from a workbook goes back to one."""
    is_workbook = like.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
    return tuple(sorted(suffixes, key=lambda suffix: is_workbook and suffix != ".xlsx"))


def _remembered(name: str) -> Path | None:
    if not name:
        return None
    preferences.set_last_folder(Path(name).parent)
    return absolute(name)


_FORMATS = {
    ".csv": "CSV",
    ".xlsx": "Excel workbook",
    ".tsv": "Tab-separated",
    ".txt": "Text",
    ".parquet": "Parquet",
    ".html": "Web page",
    ".png": "Picture",
    ".flow.json": "Flow",
    ".transform.json": "Transform",
}
