"""Editors for parameters that are lists, each with one row for an item."""

from binstudio.core.settings.parameters import Kind

from ..editors import Editor
from .columns import NewNamesEditor, OperandsEditor, OrderEditor
from .conditions import ConditionsEditor
from .summary import AcrossEditor, GroupsEditor, MeasuresEditor

LIST_EDITORS: dict[Kind, type[Editor]] = {
    Kind.GROUPS: GroupsEditor,
    Kind.GROUP: AcrossEditor,
    Kind.MEASURES: MeasuresEditor,
    Kind.CONDITIONS: ConditionsEditor,
    Kind.OPERANDS: OperandsEditor,
    Kind.ORDER: OrderEditor,
    Kind.NEW_NAMES: NewNamesEditor,
}
