"""The example flows, which are only ever used from a copy."""

from importlib import resources
from pathlib import Path

from binstudio.core.base.files import absolute, make_folder, write_bytes

from .flow_file import FLOW_SUFFIX

EXAMPLES = Path(str(resources.files("binstudio.example_flows")))


def example_flows() -> list[Path]:
    return sorted(EXAMPLES.glob(f"*{FLOW_SUFFIX}"))


def is_example(path: Path) -> bool:
    return absolute(path).parent == EXAMPLES


def copy_examples(folder: Path) -> list[Path]:
    """The copied flows. A file already there is left alone: the user may have changed it."""
    make_folder(folder / "data")
    for original in [*example_flows(), *EXAMPLES.glob("data/*.csv")]:
        if not (copy := folder / original.relative_to(EXAMPLES)).exists():
            write_bytes(copy, original.read_bytes())
    return [folder / flow.name for flow in example_flows()]
