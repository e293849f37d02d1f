"""Run by test_ryven.py in a process of its own, for Ryven takes over the application."""

import json
import sys
from pathlib import Path

from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication
from ryven.main.Ryven import run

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
    window.save_project(project)
source, bins, applied = flow.nodes
bins.gui.inspector_widget.load()
counts = applied.outputs[0].val.payload["age_quantized"].value_counts(sort=False).tolist()
print(json.dumps({"fields": list(bins.gui.inspector_widget.form.fields)[:2], "counts": counts}))
