"""Saving a chart as a picture."""

from pathlib import Path

from qtpy.QtCore import QBuffer
from qtpy.QtGui import QImage
from qtpy.QtWidgets import QWidget

from binstudio.core.base.files import write_bytes

from ..widgets import dialogs
from ..widgets.theme import colour

_SHARPNESS = 2


def save_picture(chart: QWidget) -> None:
    path = dialogs.choose_new_file(chart, "Save as a picture", (".png",), Path("chart"))
    if path and dialogs.may_replace(chart, path):
        image = QImage(chart.size() * _SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_SHARPNESS)
        image.fill(colour("panel"))
        chart.render(image)
        buffer = QBuffer()
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        write_bytes(path, buffer.data().data())
