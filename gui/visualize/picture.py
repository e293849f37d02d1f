"""Saving a widget as a picture."""

from qtpy.QtGui import QImage
from qtpy.QtWidgets import QWidget

from ..widgets.chart_view import SHARPNESS, save_image
from ..widgets.theme import colour


def save_picture(chart: QWidget) -> None:
    image = QImage(chart.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    image.fill(colour("panel"))
    chart.render(image)
    save_image(chart, image)
