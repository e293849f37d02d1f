"""Run by test_ryven.py: sets the settings for dates, weights, groups and one column by hand."""

import json
import sys

from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QComboBox
from ryven.main.Ryven import run

package, data, renamed = sys.argv[1:]
app = QApplication([])
window = run(qt_app=app, use_sysargs=False, show_dialog=False, qt_api="pyside6", nodes=[package])
(flow,), kinds = window.core_session.flows, {each.title: each for each in window.core_session.nodes}


def added(title, *sources, **values):
    node = flow.create_node(kinds[title])
    node.values = node.edited(values)
    for source, port in zip(sources, node.inputs, strict=True):
        flow.connect_nodes(source, port)
    node.update()
    node.gui.inspector_widget.load()
    return node


def editor(node, name):
    return node.gui.inspector_widget.form.fields[name].editor


def choose(box, text):
    assert box.findText(text) >= 0, (text, [box.itemText(at) for at in range(box.count())])
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


source = added("Import Data", path=data)
bins = added("Group Data into Bins", source.outputs[0], columns=["born", "town", "pay"], n_bins=2)
inspector = bins.gui.inspector_widget
click(inspector.cure)
click(inspector.scope.all)
choose(editor(bins, "day_first").control, "Yes: 01/02 is 1 February")
choose(editor(bins, "target").control, "left")
choose(editor(bins, "event").control, "no")
choose(editor(bins, "weight").control, "w")
editor(bins, "within").edited.emit(["shop"], None)
choose(inspector.which, "born")
click(inspector.scope.one)
choose(editor(bins, "as_of").control, "The date in seen")
choose(editor(bins, "time_unit").control, "Years")
QTest.keyClicks(editor(bins, "new_name").control, "age")
QTest.keyClicks(editor(bins, "round_to").control, "10")
editor(bins, "descending").control.click()
applied = added(
    "Apply Transformation", bins.outputs[1], added("Import Data", path=renamed).outputs[0]
)
choose(editor(applied, "use_instead").findChild(QComboBox), "wage")
print(json.dumps(applied.outputs[0].val.payload.iloc[:, -3:].astype(str).to_dict("list")))
