"""Helpers that tests share."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from binstudio.cli import main
from binstudio.core import StudioError, group_data_into_bins
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning.modes import MODES
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.library import NODE_TYPES

PROJECT = Path(__file__).parent.parent


def cases(name):
    loaded = json.loads((PROJECT / "tests" / "cases" / name).read_text(encoding="utf-8"))
    return [pytest.param(case, id=case["name"]) for case in loaded["cases"]]


def public_data(name):
    path = PROJECT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip("the public data sets are not beside the project")
    return path


def cells(column):
    return [None if pd.isna(value) else value for value in column.tolist()]


def columns(table):
    return {name: cells(column) for name, column in table.items()}


def fit(values, y=None, **options):
    """The bins and the edges of one column."""
    table = pd.DataFrame({"x": values} if y is None else {"x": values, "y": y})
    target = {} if y is None else {"target": "y"}
    binned, transform = group_data_into_bins(table, **{"columns": ["x"], **target, **options})
    return cells(binned["x_quantized"]), transform.edges.get("x")


def required_settings(mode):
    """A value for each of the mode's parameters that has no default."""
    needed = [each for each in MODES[mode].declared() if each.about.required and not each.default]
    return {each.name: [0.3, 7, 62.5] for each in needed}


def notices_of(work, *arguments, **keywords):
    with collect_notices() as notices:
        work(*arguments, **keywords)
    return " ".join(notice.message for notice in notices)


def error_of(work, *arguments, **keywords):
    with pytest.raises(StudioError) as caught:
        work(*arguments, **keywords)
    return caught.value


def command(*arguments):
    """The exit status of the `binstudio` command, run in this process."""
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as stopped:
        return stopped.code
    return 0


def add(flow, kind, *sources, name="", **values):
    """A node, wired in order from each source: a node, or (node, output)."""
    paths = {key: str(value) for key, value in values.items() if isinstance(value, Path)}
    node = flow.add(NODE_TYPES[kind], name, **values | paths)
    node.position = (270 * (len(flow.nodes) % 2), 100 * len(flow.nodes))
    for number, source in enumerate(sources):
        source, output = source if isinstance(source, tuple) else (source, 0)
        flow.wire(source, node, output, number)
    return node


def binning_flow(source, output, **values):
    flow = Experiment("Ages")
    data = add(flow, "import_data", name="data", path=source)
    bins = add(flow, "group_data_into_bins", data, name="bins", **{"n_bins": 4} | values)
    add(flow, "export_data", bins, name="export", path=output)
    return flow


def information_value(bins, y):
    rows, classes = (pd.factorize(np.array(each))[0] for each in (bins, y))
    counts = np.zeros((rows.max() + 1, 2))
    np.add.at(counts, (rows[rows >= 0], classes[rows >= 0]), 1)
    shares = counts / counts.sum(axis=0)
    return float(((shares[:, 0] - shares[:, 1]) * np.log(shares[:, 0] / shares[:, 1])).sum())
