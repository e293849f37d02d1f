"""Ryven's inspector for our nodes: the same generated form as in the Properties pane."""

from contextlib import suppress
from typing import Any

import pandas as pd
from qtpy.QtWidgets import QWidget
from ryven.gui_env import NodeGUI, NodeInspectorWidget, node_gui

from binstudio.core.base.errors import Remedy, StudioError
from binstudio.core.base.files import absolute, check_output
from binstudio.core.base.notices import Notice, collect_notices
from binstudio.core.binning.column_settings import gathered
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.binning.target import Target
from binstudio.core.columns.names import column_names
from binstudio.core.columns.numbers import column_types
from binstudio.core.columns.selection import select
from binstudio.core.settings.parameters import Kind, Values
from binstudio.nodes.flow_file import with_paths
from binstudio.nodes.node import StudioNode

from ..properties.column_scope import ColumnScope, Scoped
from ..properties.editors import Context
from ..properties.form import Form
from ..widgets import dialogs
from ..widgets.basic import STRETCH, Choice, button, column, label, menu_text


class Inspector(NodeInspectorWidget, QWidget):  # type: ignore[misc]
    node: StudioNode

    def __init__(self, params: Any) -> None:
        QWidget.__init__(self)
        NodeInspectorWidget.__init__(self, params)
        self.form, self.status = Form(self.node.settings_type), label(wrap=True)
        # Ryven recomputes on every change, so files are written only on request.
        self.write = button("Write the file", self._export)
        self.cure = button("", self._cure)
        self.scope = ColumnScope(self.node) if self.node.settings_type is BinningOptions else None
        # There is no bin editor here to say which column "only this one" is.
        self.which = Choice("Column")
        above = [self.which, self.scope] if self.scope else []
        below = self.write, self.status, self.cure
        self.setLayout(column(*above, self.form, *below, STRETCH, margin=8, spacing=10))
        self._binned: list[str] = []
        self._remedy: Remedy | None = None
        self.form.edited.connect(self._edit_field)
        if self.scope:
            self.scope.edited.connect(self._edit)
            self.scope.switched.connect(self.load)
            self.which.activated.connect(lambda _: self.load())
        self.node.computed.sub(self.load)

    def load(self) -> None:
        node = self.node
        inputs = [data and data.payload for data in map(node.input, range(len(node.inputs)))]
        dataset = next((each for each in inputs if isinstance(each, pd.DataFrame)), None)
        types = {} if dataset is None else _types(dataset)
        offers = {
            Kind.DATE_OR_COLUMN: [name for name, kind in types.items() if kind == "date"],
            Kind.OUTCOME: _outcomes(dataset, node.values.get("target")),
        }
        shown = Scoped(node.values, node.settings_type.problems(node.values), set(), {})
        if self.scope:
            self._offer_columns(self.scope, dataset)
            shown = self.scope.scoped(shown.errors, types)
        context = Context(dataset, offers=offers, notes=shown.notes, inputs=inputs)
        self.form.show_values(shown.values, context, shown.errors, shown.hidden)
        self.write.setVisible(bool(node.result and node.paths(Kind.FILE_OUT)))
        said: list[StudioError | Notice] = [node.error] if node.error else [*node.notices]
        self.status.setText("\n\n".join(map(str, said)))
        self._remedy = next((s.remedy for s in said if s.remedy and s.remedy.changes), None)
        self.cure.setText(menu_text(self._remedy.label) if self._remedy else "")
        self.cure.setVisible(bool(self._remedy))

    def _offer_columns(self, scope: ColumnScope, dataset: pd.DataFrame | None) -> None:
        """While the settings are refused: those that are chosen, or else those of the last fit."""
        if self.node.result:
            self._binned = [each.name for each in self.node.result.outputs[1].columns]
        elif dataset is not None and (
            chosen := BinningOptions.valid_value(self.node.values, "columns")
        ):
            with suppress(StudioError), collect_notices():
                self._binned = [str(dataset.columns[place]) for place in select(dataset, chosen)]
        names = list(dict.fromkeys([*self._binned, *gathered(self.node.values)]))
        current = self.which.currentText()
        self.which.offer(names, names.index(current) if current in names else 0)
        self.which.setVisible(len(names) > 1)
        scope.show_column(self.which.currentText(), len(names) == 1)

    def _cure(self) -> None:
        if self._remedy:
            self._edit(self._remedy.changes)

    def _edit_field(self, changes: Values) -> None:
        self._edit(self.scope.to_node(changes) if self.scope else changes)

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


def _types(dataset: pd.DataFrame) -> dict[str, str]:
    return dict(zip(column_names(dataset), column_types(dataset), strict=True))


def _outcomes(dataset: pd.DataFrame | None, name: object) -> list[str]:
    if dataset is not None and name in (names := column_names(dataset)):
        with suppress(StudioError), collect_notices():
            target = Target(dataset.iloc[:, names.index(str(name))])
            return target.classes if target.event else []
    return []


@node_gui(StudioNode)
class StudioNodeGui(NodeGUI):  # type: ignore[misc]
    color = "#3d8bd9"
    inspector_widget_class = Inspector
