"""What the monkey does. It finds nodes in the palette, commands in the menus, and settings and
editors by looking at the widgets in view, so a new feature needs nothing here."""

from collections import deque

from qtpy.QtCore import QMimeData, QPoint, Qt, QUrl
from qtpy.QtGui import QAction
from qtpy.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from binstudio.gui.palette.items import all_entries
from binstudio.gui.palette.panel import ENTRY_MIME

from . import hands
from .tables import WORDS

NUMBERS = ["0", "1", "2", "3", "5", "12", "40", "0.5", "0,3", "-1", "1e308", "1e-320", "nan", "inf"]
TEXTS = [*WORDS, "20, 40, 60", "3; 1; 2", "low, high", "age", "1-3", "out.csv", "out.xlsx", "5%"]
TEXTS += ["plain.csv", "2021-03-01", "9" * 30, "age,pay\n1,2\n3,\n"]
KEYS = ["Up", "Down", "Left", "Right", "Shift+Down", "Tab", "Return", "Escape", "Delete", "Space"]
KEYS += ["Home", "End", "PgDown", "Ctrl+A", "Ctrl+C", "Ctrl+V", "F2", "N", "+", "-"]
HELD = [hands.PLAIN] * 6 + [Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier]
MOST_NODES = 14

# How often each move is made: anywhere, and in the main window alone.
ANYWHERE = {"click": 14, "fiddle": 10, "push": 9, "choose": 12, "type": 12, "key": 6}
ANYWHERE |= {"resize": 1, "maximise": 1}
ON_THE_FLOW = {"select": 14, "add": 7, "drop": 2, "wire": 4, "move": 2, "port": 4, "menu": 3}
ON_THE_FLOW |= {"shortcut": 4, "run": 6, "cancel": 1, "undo": 3, "reopen": 0.5, "rewrite": 0.5}
ON_THE_FLOW |= {"visualize": 1.5}


class Monkey:
    def __init__(self, window, files, random):
        self.window, self.files, self.random = window, files, random
        self.canvas, self.scene, self.top = window.canvas, window.scene, window
        self.trail = deque(maxlen=25)

    def act(self):
        if popup := QApplication.activePopupWidget():
            self.top, name = popup, "pick"
        else:
            dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
            self.top = QApplication.activeModalWidget() or (dialogs or [self.window])[-1]
            if not self.top.isActiveWindow():
                self.top.activateWindow()
                QApplication.processEvents()
            moves = ANYWHERE | (ON_THE_FLOW if self.top is self.window else {"leave": 10})
            if isinstance(self.top, QFileDialog):
                moves = {"leave": 1}  # It can rename and delete any file.
            (name,) = self.random.choices(list(moves), list(moves.values()))
        self.trail.append(f"{name} in {type(self.top).__name__}")
        getattr(self, name)()

    def note(self, detail):
        self.trail[-1] += f": {detail!r:.60}"
        return detail

    def one_of(self, things):
        return self.random.choice(things) if things else None

    def find(self, *kinds):
        """One in view of these kinds, or else any widget that is not just a frame or a label."""
        panes = [self.window.properties] * 2 + [self.window.preview] * 2 + [self.window]
        within = self.one_of(panes) if self.top is self.window else self.top
        found = [
            each
            for kind in kinds or [QWidget]
            for each in within.findChildren(kind)
            if each.isVisible() and each.isEnabled() and each.window() is self.top
            if kinds or not (each.layout() or isinstance(each, QLabel))
        ]
        if widget := self.one_of(found):
            self.note(widget.accessibleName() or type(widget).__name__)
            for area in self.top.findChildren(QScrollArea):
                area.ensureWidgetVisible(widget)
        return widget

    def point_in(self, widget):
        return QPoint(*(self.random.randrange(side or 1) for side in widget.size().toTuple()))

    def text(self):
        return self.note(self.one_of(self.one_of([NUMBERS, NUMBERS, TEXTS])))

    def click(self):
        if widget := self.find():
            self.poke(widget)

    def poke(self, widget):
        point = self.point_in(widget)
        gestures = [
            lambda: hands.click(widget, point, self.one_of(HELD)),
            lambda: hands.double_click(widget, point),
            lambda: hands.right_click(widget, point),
            lambda: hands.hover(widget, point),
            lambda: hands.turn_wheel(widget, point, self.one_of([-5, -1, 1, 5]), self.one_of(HELD)),
            lambda: self.drag_between(widget, point, self.point_in(widget)),
        ]
        self.random.choices(gestures, [4, 2, 1, 1, 1, 4])[0]()

    def fiddle(self):
        """With one of the widgets that handle the mouse themselves, such as the histogram."""
        kinds = {type(each) for each in self.top.findChildren(QWidget)}
        own = [k for k in kinds if "binstudio" in k.__module__ and "mousePressEvent" in vars(k)]
        if widget := self.find(*sorted(own, key=str)):
            self.poke(widget)
            for _ in range(self.random.randrange(4)):
                if QApplication.focusWidget() is widget:
                    self.key()

    def push(self):
        if button := self.find(QAbstractButton):
            hands.click(button, QPoint(8, button.height() // 2))

    def choose(self):
        if box := self.find(QComboBox):
            hands.click(box)

    def type(self):
        if field := self.find(QLineEdit, QPlainTextEdit, QAbstractItemView):
            hands.click(field, self.point_in(field))
            if not isinstance(field, QAbstractItemView):
                hands.press(self.top, "Ctrl+A")
            hands.write(self.text())
            hands.press(self.top, self.one_of(["Return", "Return", "Tab", "End"]))

    def key(self):
        hands.press(self.top, self.note(self.one_of(KEYS)))

    def drag_between(self, widget, start, end):
        """Now and then, a key is pressed with the button still down."""
        interruption = self.one_of([self.shortcut, self.key, *[lambda: None] * 10])
        hands.drag(widget, start, end, midway=interruption)

    def resize(self):
        self.top.showNormal()
        self.top.resize(self.random.randint(300, 1600), self.random.randint(200, 1000))

    def maximise(self):
        self.top.showMaximized()

    def leave(self):
        self.top.close()

    def pick(self):
        """From an open menu, drop-down or other pop-up."""
        popup, view = self.top, self.top.findChild(QAbstractItemView)
        if isinstance(popup, QMenu):
            items = [each for each in popup.actions() if each.isEnabled() and each.text()]
            if (item := self.one_of(items)) and self.random.random() < 0.95:
                self.note(item.text())
                return hands.click(popup, popup.actionGeometry(item).center())
        elif view and (rows := view.model().rowCount()) and self.random.random() < 0.95:
            view.setCurrentIndex(view.model().index(self.random.randrange(rows), 0))
            self.note(view.currentIndex().data())
            return hands.press(popup, "Return")
        return hands.press(popup, "Escape")

    def spot(self, items):
        """Where one of these items of the canvas is, once it is in view."""
        if item := self.one_of(list(items)):
            self.canvas.ensureVisible(item)
            return self.canvas.mapFromScene(item.sceneBoundingRect().center())
        return self.point_in(self.canvas)

    def select(self):
        """A node with many settings is chosen more often, and sometimes the empty canvas."""
        nodes = self.scene.nodes.items()
        weighted = [item for node, item in nodes for _ in range(1 + len(node.values) // 3)]
        for _ in range(self.one_of([1, 1, 2, 3])):
            spot = self.spot(weighted if self.random.random() < 0.85 else [])
            hands.click(self.canvas, spot, held=self.one_of(HELD))

    def add(self):
        if len(self.scene.nodes) >= MOST_NODES:
            self.select()
            return hands.press(self.top, "Delete")
        entry = self.one_of(all_entries())
        self.note(entry.title)
        if self.random.random() < 0.2:
            mime = QMimeData()
            mime.setData(ENTRY_MIME, entry.key.encode())
            return hands.drop(self.canvas.viewport(), self.spot(self.scene.wires.values()), mime)
        hands.press(self.top, "Ctrl+F", "Ctrl+A")
        hands.write(entry.title)
        return hands.press(self.top, "Return")

    def drop(self, path=None):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(str(path := path or self.one_of(self.files)))])
        self.note(path.name)
        hands.drop(self.canvas.viewport(), self.point_in(self.canvas), mime)

    def wire(self):
        """Most often to an input that has no wire yet."""
        self.canvas.fit()
        flow, nodes = self.window.document.flow, self.scene.nodes.values()
        free = [p for node in nodes for p in node.inputs if not flow.connected_output(p.port)]
        ends = [p for node in nodes for p in node.outputs], free * 9 + [*self.scene.ports.values()]
        self.drag_between(self.canvas, *map(self.spot, ends))

    def move(self):
        start = self.spot(self.scene.nodes.values())
        self.drag_between(self.canvas, start, self.spot(self.scene.wires.values()))

    def port(self):
        outputs = (port for node in self.scene.nodes.values() for port in node.outputs)
        hands.click(self.canvas, self.spot(outputs))

    def menu(self):
        bar = self.window.menuBar()
        hands.click(bar, bar.actionGeometry(self.one_of(bar.actions())).center())

    def shortcut(self):
        keys = {each.shortcut().toString() for each in self.window.findChildren(QAction)}
        hands.press(self.top, self.note(self.one_of(sorted(keys - {"", "Ctrl+Q", "Ctrl+N"}))))

    def run(self):
        hands.press(self.top, "F5")

    def visualize(self):
        hands.click(self.canvas, self.spot(self.scene.nodes.values()))
        hands.press(self.top, "Ctrl+E")

    def cancel(self):
        hands.press(self.top, "F5", "Ctrl+.")

    def undo(self):
        self.canvas.setFocus()
        steps = [self.random.randint(1, 5), self.random.randint(0, 5)]
        hands.press(self.top, *["Ctrl+Z"] * steps[0], *["Ctrl+Shift+Z"] * steps[1])

    def reopen(self):
        hands.press(self.top, "Ctrl+S")
        if path := self.window.document.flow.path:
            self.drop(path)

    def rewrite(self):
        """Another program saves over one of the files."""
        target, source = self.one_of(self.files), self.one_of(self.files)
        target.write_bytes(source.read_bytes())
        self.note((target.name, source.name))

    def file_to_open(self, *_, **__):
        return str(self.note(self.one_of([*self.files, ""]))), ""

    def file_to_save(self, parent, title, start, filters, **_):
        name = self.one_of(["out", "out", "plain", "no such folder/out"])
        return str(self.files[0].parent / name), self.one_of(filters.split(";;"))
