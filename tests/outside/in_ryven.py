"""Run by test_ryven.py in a process of its own, for Ryven takes over the application."""

import json
import sys
from pathlib import Path

from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication
from ryven.main.Ryven import run

LEFT = Qt.MouseButton.LeftButton
package, data, project = sys.argv[1:]
app, reopening = QApplication([]), Path(project).exists()
window = run(
    *([project] if reopening else []),
    qt_app=app,
    use_sysargs=False,
    show_dialog=False,
    qt_api="pyside6",
    nodes=[] if reopening else [package],
)
(flow,) = window.core_session.flows
if not reopening:
    kinds = {kind.title: kind for kind in window.core_session.nodes}
    source, bins, applied = (
        flow.create_node(kinds[title])
        for title in ("Import Data", "Group Data into Bins", "Apply Transformation")
    )
    for out, inp in (
        (source.outputs[0], bins.inputs[0]),
        (bins.outputs[1], applied.inputs[0]),
        (source.outputs[0], applied.inputs[1]),
    ):
        flow.connect_nodes(out, inp)

    def control(node, name):
        node.gui.inspector_widget.load()
        return node.gui.inspector_widget.form.fields[name].editor.control

    QTest.keyClicks(control(source, "path"), data)
    QTest.keyClick(control(source, "path"), Qt.Key.Key_Return)
    for _ in range(2):
        QTest.keyClick(control(bins, "mode"), Qt.Key.Key_Down)
    QTest.keyClicks(control(bins, "edges"), "17, 64")
    last = applied
    for title, values in {
        "Calculate Column": {"operation": "multiply", "operands": ["age", 2], "name": "twice"},
        "Filter Rows": {"conditions": [{"column": "twice", "test": "less", "value": 40}]},
        "Summarize by Group": {},
    }.items():
        node = flow.create_node(kinds[title])
        node.values = node.edited(values)
        flow.connect_nodes(last.outputs[0], node.inputs[0])
        last = node
    QTest.keyClick(control(last, "across"), Qt.Key.Key_End)
    QTest.mouseClick(last.gui.inspector_widget.form.fields["across"].editor.rows[0].remove, LEFT)
    window.save_project(project)
source, bins, applied, *_, summary = flow.nodes
bins.gui.inspector_widget.load()
counts = applied.outputs[0].val.payload["age_quantized"].value_counts(sort=False).tolist()
young = summary.outputs[0].val.payload["Count of rows"].tolist()
fields = list(bins.gui.inspector_widget.form.fields)[:2]
print(json.dumps({"fields": fields, "counts": counts, "young": young}))
