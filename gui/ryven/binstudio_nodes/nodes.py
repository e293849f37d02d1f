from ryven.node_env import export_nodes, on_gui_load

from binstudio.nodes.library import NODE_TYPES

export_nodes(list(NODE_TYPES.values()))


@on_gui_load  # type: ignore[untyped-decorator]
def load_inspectors() -> None:
    import binstudio.gui.ryven.inspector  # noqa: F401
