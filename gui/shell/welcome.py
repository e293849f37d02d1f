"""What an empty canvas says."""

from collections.abc import Callable

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFrame

from ..widgets.basic import STRETCH, button, column, label, row, with_role


class Welcome(QFrame):
    """It takes no drops itself, so a file dropped on it lands on the canvas beneath."""

    def __init__(self, add_file: Callable[[], object], open_example: Callable[[], object]) -> None:
        super().__init__()
        with_role(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        heading = label("Drop a CSV or Excel file here", "heading")
        steps = label(
            "Then drag Group Data into Bins from the left,\nand join the two with a wire.", "quiet"
        )
        for text in (heading, steps):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.example = button("Open an Example", open_example)
        buttons = row(
            STRETCH, button("Choose a File...", add_file), self.example, STRETCH, spacing=10
        )
        self.setLayout(column(heading, steps, buttons, margin=34, spacing=14))
