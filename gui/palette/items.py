"""The things that can be put on the canvas: each kind of node, and each saved item or file."""

from dataclasses import dataclass, field
from pathlib import Path

from ryvencore.NodePort import NodeInput, NodeOutput

from binstudio.core.base.folders import saved_items_folder
from binstudio.core.settings.parameters import Values
from binstudio.core.transforms.protocol import TRANSFORM_SUFFIX
from binstudio.nodes.experiment import declaration_of
from binstudio.nodes.library import NODE_TYPES
from binstudio.nodes.node import Carries, StudioNode

SAVED_DATASETS, SAVED_TRANSFORMS = "Saved Datasets", "Transforms"
_MOST_WANTED = "group_data_into_bins"
DATASET_SUFFIX = ".parquet"


@dataclass(frozen=True)
class Entry:
    title: str
    category: str
    node_type: type[StudioNode]
    values: Values = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.category}/{self.title}"

    def fits(self, port: NodeInput | NodeOutput) -> bool:
        ports = self.node_type.gives if isinstance(port, NodeInput) else self.node_type.takes
        return any(each.carries is declaration_of(port).carries for each in ports)

    def misfit(self, typed: str) -> int | None:
        """How poorly this matches a search: the least is best, and None is no match."""
        title, words = self.title.casefold(), typed.casefold().split()
        known = " ".join([title, *(() if self.values else self.node_type.tags)])
        if (
            self.node_type.identifier == _MOST_WANTED
            and f" {' '.join(words)}" in f" {title}"
            and words
        ):
            return -1
        if title.startswith(" ".join(words)):
            return 0
        if not all(word in known for word in words):
            return None
        if any(tag.startswith(words[0]) for tag in self.node_type.tags):
            return 1
        return 2 if all(f" {word}" in f" {known}" for word in words) else 3


def likely_output(node: StudioNode, entry: Entry) -> NodeOutput | None:
    """The output that a new node under this one most likely wants: of the kind that its first
    input takes, and the least used."""
    fitting = [out for out in node.outputs if entry.fits(out)]
    return min(
        fitting,
        key=lambda out: (
            declaration_of(out).carries is not entry.node_type.takes[0].carries,
            len(node.flow.graph_adj[out]),
        ),
        default=None,
    )


def waiting_input(node: StudioNode, entry: Entry) -> NodeInput | None:
    """The free input that a new node with no inputs of its own would fill."""
    free = (inp for inp in node.inputs if node.flow.connected_output(inp) is None)
    return None if entry.node_type.takes else next(filter(entry.fits, free), None)


def all_entries() -> list[Entry]:
    saved = [
        file_entry(path, path.name.removesuffix(suffix), category)
        for category, suffix in (
            (SAVED_DATASETS, DATASET_SUFFIX),
            (SAVED_TRANSFORMS, TRANSFORM_SUFFIX),
        )
        for path in sorted(saved_items_folder().glob(f"*{suffix}"))
    ]
    kinds = sorted(NODE_TYPES.values(), key=lambda kind: (kind.category, kind.title))
    return saved + [Entry(kind.title, kind.category, kind) for kind in kinds]


def search(typed: str, port: NodeInput | NodeOutput | None = None) -> list[Entry]:
    found = [e for e in all_entries() if e.misfit(typed) is not None and (not port or e.fits(port))]
    is_dataset = isinstance(port, NodeOutput) and declaration_of(port).carries is Carries.DATASET
    after = port.node.identifier if port and is_dataset else None
    return sorted(found, key=lambda e: (e.misfit(typed) or 0, after not in e.node_type.follows))


def file_entry(path: Path, title: str = "", category: str = "") -> Entry:
    kind = "load_transform" if path.suffix.lower() == ".json" else "import_data"
    return Entry(title or path.name, category, NODE_TYPES[kind], {"path": str(path)})
