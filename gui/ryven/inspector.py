"""Ryven's inspector for our nodes: the same generated form as in the Properties pane."""

from typing import Any

import pandas as pd
from qtpy.QtWidgets import QWidget
from ryven.gui_env import NodeGUI, NodeInspectorWidget, node_gui

from binstudio.core.base.errors import StudioError
from binstudio.core.base.files import absolute, check_output
from binstudio.core.base.notices import collect_notices
from binstudio.core.settings.parameters import Kind, Values
from binstudio.nodes.flow_file import with_paths
from binstudio.nodes.node import StudioNode

from ..properties.editors import Context
from ..properties.form import Form
from ..widgets import dialogs
from ..widgets.basic import STRETCH, button, column, label


class Inspector(NodeInspectorWidget, QWidget):  # type: ignore[misc]
    node: StudioNode

    def __init__(self, params: Any) -> None:
        QWidget.__init__(self)
        NodeInspectorWidget.__init__(self, params)
        self.form, self.status = Form(self.node.settings_type), label(wrap=True)
        # Ryven recomputes on every change, so files are written only on request.
        self.write = button("Write the file", self._export)
        self.setLayout(column(self.form, self.write, self.status, STRETCH, margin=8, spacing=10))
        self.form.edited.connect(self._edit)
        self.node.computed.sub(self.load)

    def load(self) -> None:
        node = self.node
        inputs = [data.payload for data in map(node.input, range(len(node.inputs))) if data]
        dataset = next((each for each in inputs if isinstance(each, pd.DataFrame)), None)
        self.form.show_values(
            node.values, Context(dataset), node.settings_type.problems(node.values)
        )
        self.write.setVisible(bool(node.result and node.paths(Kind.FILE_OUT)))
        self.status.setText("\n\n".join(map(str, [node.error] if node.error else node.notices)))

    def _edit(self, changes: Values) -> None:
        old, new = self.node.values, self.node.edited(with_paths(self.node, changes, absolute))
        self.push_undo("Change setting", lambda: self._set(old), lambda: self._set(new))

    def _set(self, values: Values) -> None:
        self.node.values = values
        self.node.update()  # type: ignore[no-untyped-call]

    def _export(self) -> None:
        node, (path,) = self.node, self.node.paths(Kind.FILE_OUT)
        ours = [each for each in node.flow.nodes if isinstance(each, StudioNode)]
        try:
            check_output(path, [read for each in ours for read in each.paths(Kind.FILE_IN)])
            if node.result and dialogs.may_replace(self, path):
                with collect_notices() as notices:
                    node.export(node.settings_type.read(node.values), node.result)
                self.status.setText(" ".join([f"Written: {path.name}.", *map(str, notices)]))
        except StudioError as error:
            self.status.setText(str(error))


@node_gui(StudioNode)
class StudioNodeGui(NodeGUI):  # type: ignore[misc]
    color = "#3d8bd9"
    inspector_widget_class = Inspector
