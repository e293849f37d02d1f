"""The names of a flow's output files, which come from the name of the file that it reads."""

import re
from pathlib import Path

from binstudio.core.base.files import unused_path
from binstudio.core.base.folders import saved_items_folder
from binstudio.core.settings.parameters import Kind, Values
from binstudio.core.summary.settings import SummaryOptions
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.flow_file import with_paths
from binstudio.nodes.node import StudioNode
from binstudio.nodes.runner import is_network_path

from ..widgets.dialogs import best_first
from ..widgets.waiting import waited_for


def suggested_file(flow: Experiment, node: StudioNode, upstream: list[StudioNode]) -> Values:
    """For a node that must write a file: an unused name beside the data that it comes from."""
    wanted = [
        p
        for p in node.settings_type.declared()
        if p.about.kind is Kind.FILE_OUT and p.about.required
    ]
    is_summary = upstream[-1].settings_type is SummaryOptions
    while upstream and not upstream[-1].paths(Kind.FILE_IN):
        upstream = flow.sources(upstream[-1])
    if not wanted or not upstream or not upstream[-1].paths(Kind.FILE_IN)[0].name:
        return {}
    (source,), taken = upstream[-1].paths(Kind.FILE_IN), flow.paths(Kind.FILE_OUT)
    if is_network_path(source) or source.is_relative_to(saved_items_folder()):
        return {}
    suffix = best_first(wanted[0].about.suffixes, source)[0]
    # Only a workbook holds a summary's totals and chart.
    word, suffix = ("summary", ".xlsx") if is_summary else ("binned", suffix)
    path = waited_for(unused_path, source.parent, f"{source.stem}-{word}", suffix, taken)
    return {wanted[0].name: str(path)}


def following_file(node: StudioNode, old: Path, new: Path) -> Values:
    """The node's values, with any output that was named after one file named after the other."""

    def follow(text: str) -> Path:
        path = Path(text)
        is_output = path in node.paths(Kind.FILE_OUT)
        if not (is_output and re.match(rf"{re.escape(old.stem)}[\W_]", path.name)):
            return path
        folder = new.parent if path.parent == old.parent else path.parent
        return folder / (new.stem + path.name.removeprefix(old.stem))

    return with_paths(node, node.values, follow)
