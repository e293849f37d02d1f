"""The example flows, which are only ever used from a copy."""

from importlib import resources
from pathlib import Path

from binstudio.core.base.files import absolute, make_folder, write_bytes
from binstudio.core.settings.parameters import Kind

from .experiment import Experiment
from .flow_file import FLOW_FORMAT, FLOW_SUFFIX, FlowRecord
from .node import StudioNode

EXAMPLES = Path(str(resources.files("binstudio.example_flows")))
_SAMPLES = {path.name: path for path in EXAMPLES.glob("*/made-up-*.csv")}


def example_flows() -> list[Path]:
    return sorted(EXAMPLES.glob(f"*{FLOW_SUFFIX}"))


def title_of(path: Path) -> str:
    return FLOW_FORMAT.load(path, FlowRecord).title


def sample_reader(flow: Experiment) -> StudioNode | None:
    """The node that reads the made-up data, if that is the only file that the flow reads."""
    files = [(node, path) for node in flow.nodes for path in node.paths(Kind.FILE_IN)]
    return files[0][0] if len(files) == 1 and files[0][1].name in _SAMPLES else None


def is_example(path: Path) -> bool:
    return absolute(path).parent == EXAMPLES


def copy_examples(folder: Path) -> list[Path]:
    """The copied flows. A file already there is left alone: the user may have changed it."""
    for original in [*example_flows(), *_SAMPLES.values()]:
        if not (copy := folder / original.relative_to(EXAMPLES)).exists():
            make_folder(copy.parent)
            write_bytes(copy, original.read_bytes())
    return [folder / flow.name for flow in example_flows()]
