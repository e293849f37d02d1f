"""Reading and working the bin editor, for its tests."""

from qtpy.QtCore import QPoint

from binstudio.nodes.flow_file import save_flow
from support import binning_flow


def open_bins(user, folder, table, **values):
    """A flow that bins this table, with the bins node selected."""
    table.to_csv(folder / "table.csv", index=False)
    flow = binning_flow(folder / "table.csv", folder / "out.csv", **values)
    save_flow(flow, folder / "table.flow.json")
    user.will_choose(folder / "table.flow.json")
    user.keys("Ctrl+O")
    user.data, user.bins, user.export = user.flow.nodes
    user.select(user.bins)


def written(user, column):
    user.keys("F5")
    return user.bins.outputs[0].val.payload[f"{column}_quantized"].reset_index(drop=True)


def cell(table, row, column):
    table.scrollTo(index := table.model().index(row, column))
    return table.visualRect(index).center()


def at(user, value):
    return QPoint(round(user.editor.histogram.x_of(value)), 80)


def shown(user, column):
    model = user.editor.model
    column = model.headings.index(column) if isinstance(column, str) else column
    return [model.index(row, column).data() for row in range(model.rowCount())]


def type_in_table(user, row, column, text):
    table = user.editor.table
    user.activate(table)
    user.click(table.viewport(), cell(table, row, column))
    user.keys("F2")
    user.type(text)
    user.keys("Return")
