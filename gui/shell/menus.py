"""The menu bar. Every action in the window is in it, so all are reachable by keyboard."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from qtpy.QtGui import QAction, QActionGroup, QKeySequence
from qtpy.QtWidgets import QMenu

from binstudio.nodes.examples import example_flows
from binstudio.nodes.flow_file import FLOW_FORMAT, FlowRecord

from ..canvas.navigation import ZOOM_STEP
from ..session import preferences
from ..widgets import dialogs
from ..widgets.basic import action, menu_text
from ..widgets.theme import THEMES
from .node_help import show_page

if TYPE_CHECKING:
    from .window import MainWindow

_Key = QKeySequence.StandardKey
_GUIDE = """<h2>Getting around</h2>
<p><b>Add a node.</b> Drag it from the left, or type a few letters on the canvas. With a node
selected, the new one is wired to it. Drop a node on a wire to put it in between.</p>
<p><b>Wire.</b> Drag from a port under one node to a port on top of another. Round ports carry
datasets and diamonds carry transformations. Let go on empty canvas to pick a node that fits.</p>
<p><b>See a result.</b> Click an output port and choose Visualize.</p>
<p><b>Move around.</b> Scroll to pan, or drag with the middle button or with Alt held. Scroll with
Ctrl held to zoom.</p>
<p><b>With the keyboard.</b> F6 goes from pane to pane. On the canvas, the arrow keys go from node
to node, and with Shift they move it. The Node menu makes wires.</p>
<p><b>In the histogram.</b> Up and Down choose an edge, Left and Right nudge it, Enter types its
value, Delete removes it, N adds one, and + and − zoom.</p>"""


def build_menus(window: "MainWindow") -> dict[str, QAction]:
    """Gives the actions that the footer shows too, keyed by their icons."""
    bar, flows, nodes, canvas = window.menuBar(), window.flows, window.nodes, window.canvas
    file = bar.addMenu("&File")
    new = action(file, "&New", flows.new, _Key.New)
    open_flow = action(file, "&Open...", flows.open, _Key.Open)
    _filled_when_opened(file.addMenu("Open &Recent"), window, _fill_recent)
    _filled_when_opened(file.addMenu("Open &Example"), window, _fill_examples)
    action(file, "Add &Data File...", flows.add_file, "Ctrl+I")
    file.addSeparator()
    save = action(file, "&Save", flows.save, _Key.Save)
    save_as = action(file, "Save &As...", flows.save_as, "Ctrl+Shift+S")
    file.addSeparator()
    action(file, "&Quit", window.close, "Ctrl+Q")

    edit, history = bar.addMenu("&Edit"), window.document.history
    undo, redo = (
        history.createUndoAction(window, "&Undo"),
        history.createRedoAction(window, "&Redo"),
    )
    for each, keys, text in ((undo, _Key.Undo, "Undo"), (redo, _Key.Redo, "Redo")):
        each.setShortcuts(keys)
        each.setIconText(text)
    edit.addActions([undo, redo])
    edit.addSeparator()
    edit.addActions(
        [nodes.cut, nodes.copy, nodes.paste, nodes.duplicate, nodes.delete, nodes.select_all]
    )
    edit.addSeparator()
    action(edit, "Search &Nodes", window.node_palette.search_box.setFocus, _Key.Find)

    node = bar.addMenu("&Node")
    node.aboutToShow.connect(lambda: nodes.fill(node))
    nodes.fill(node)

    running = bar.addMenu("&Run")
    run = action(running, "&Run", flows.run, "F5", "Ctrl+R")
    running.addAction(nodes.run)
    cancel = action(running, "&Cancel", window.cancel, "Ctrl+.")

    view = bar.addMenu("&View")
    action(view, "Zoom &In", lambda: canvas.zoom(ZOOM_STEP), _Key.ZoomIn, "Ctrl+=")
    action(view, "Zoom &Out", lambda: canvas.zoom(1 / ZOOM_STEP), _Key.ZoomOut)
    action(view, "&Fit to Window", canvas.fit, "Ctrl+0")
    action(view, "&Tidy Layout", canvas.tidy, "Ctrl+L")
    view.addSeparator()
    action(view, "&Enlarge the Bin Editor", window.toggle_enlarged, "Ctrl+B")
    action(view, "&Next Pane", window.focus_next_pane, "F6")
    themes, group = view.addMenu("T&heme"), QActionGroup(window)
    for key, text in THEMES.items():
        choice = group.addAction(action(themes, text, partial(window.set_theme, key)))
        choice.setCheckable(True)
        choice.setChecked(key == preferences.theme())

    helping = bar.addMenu("&Help")
    action(helping, "&Getting Around", lambda: show_page(window, "Getting around", _GUIDE))
    helping.addAction(nodes.help)
    action(helping, "&About", lambda: dialogs.tell(window, f"Bin Studio {version('binstudio')}"))
    return {
        "file-outline": new,
        "folder-open-outline": open_flow,
        "content-save-outline": save,
        "content-save-edit-outline": save_as,
        "undo": undo,
        "redo": redo,
        "stop": cancel,
        "play": run,
    }


def _filled_when_opened(
    menu: QMenu, window: "MainWindow", fill: Callable[[QMenu, "MainWindow"], None]
) -> None:
    def refill() -> None:
        menu.clear()
        fill(menu, window)

    menu.aboutToShow.connect(refill)


def _fill_recent(menu: QMenu, window: "MainWindow") -> None:
    for path in preferences.recent_flows():
        action(
            menu,
            menu_text(f"{path.name}  ({path.parent.name})"),
            partial(window.flows.open, path),
        )
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _fill_examples(menu: QMenu, window: "MainWindow") -> None:
    for path in example_flows():
        action(menu, FLOW_FORMAT.load(path, FlowRecord).title, partial(window.flows.open, path))
