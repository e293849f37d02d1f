"""Mouse and keys. Events go to the window, so Qt routes them just as it would a user's."""

from qtpy.QtCore import QEvent, QPoint, QPointF, Qt
from qtpy.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
)
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def aim(widget, point):
    return widget.window().windowHandle(), widget.mapTo(widget.window(), point)


def click(widget, point=None, held=PLAIN):
    window, point = aim(widget, widget.rect().center() if point is None else point)
    QTest.mouseClick(window, LEFT, held, point)


def double_click(widget, point):
    window, point = aim(widget, point)
    QTest.mouseDClick(window, LEFT, PLAIN, point)


def right_click(widget, point):
    window, point = aim(widget, point)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, window.mapToGlobal(point))
    QApplication.sendEvent(window, event)


def hover(widget, point):
    QTest.mouseMove(*aim(widget, point))
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    )


def drag(widget, start, end, midway):
    (window, start), (_, end) = aim(widget, start), aim(widget, end)
    QTest.mousePress(window, LEFT, PLAIN, start)
    QTest.mouseMove(window, (start + end) / 2)
    midway()
    QTest.mouseMove(window, end)
    QTest.mouseRelease(window, LEFT, PLAIN, end)


def let_go(widget):
    QTest.mouseRelease(widget.window().windowHandle(), LEFT, PLAIN, QPoint(1, 1))


def turn_wheel(widget, point, notches, held):
    window, point = aim(widget, point)
    QTest.wheelEvent(window, QPointF(point), QPoint(0, 120 * notches), QPoint(), held)


def press(top, *sequences):
    window = top.windowHandle()
    for sequence in sequences:
        QTest.keySequence(window, QKeySequence(sequence))


def write(text):
    """A short text key by key, and a long one at once."""
    for part in text if len(text) < 6 else [text]:
        if target := QApplication.focusWidget():
            event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, PLAIN, part)
            QApplication.sendEvent(target, event)


def drop(widget, point, mime):
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(QPointF(point), Qt.DropAction.CopyAction, mime, LEFT, PLAIN)
        QApplication.sendEvent(widget, event)
