"""The bin editor's figures. Run it with a display: uv run python benchmarks/editor.py"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from measure import print_heading, print_row
from qtpy.QtCore import QEventLoop, QPoint, QTimer
from window import Bench, ms

from binstudio.core.binning.mode import EdgeMode
from binstudio.core.binning.modes import MODES
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.library import NODE_TYPES

TRIALS = {
    "n_bins": (8, 10, 12),
    "max_depth": (2, 3, 4),
    "edges": ("10", "10, 20", "30"),
    "first_edge": (-1, -2, -3),
    "percentiles": ("10", "10, 90", "50"),
    "steps": ("0", "-1, 1", "2"),
    "period": ("year", "month", "week"),
}


class Editing(Bench):
    def open(self, folder, table, **values):
        table.to_parquet(source := folder / f"{table.shape[1]}.parquet")
        flow = Experiment()
        data = flow.add(NODE_TYPES["import_data"], path=str(source))
        self.bins = flow.add(NODE_TYPES["group_data_into_bins"], target="bad", **values)
        flow.wire(data, self.bins)
        self.window.document.replace(flow)
        self.editor = self.window.preview.editor
        self.scene.select([self.bins])
        self.settle()

    def answer(self, action):
        """From a gesture until the bins that follow from it are painted."""
        loop, began = QEventLoop(), time.perf_counter()
        self.editor.learnt.connect(loop.quit)
        QTimer.singleShot(5000, loop, loop.quit)
        action()
        loop.exec()
        self.editor.repaint()
        taken = time.perf_counter() - began
        self.settle()
        return taken

    def change(self, **values):
        self.window.document.edit(self.bins, values)

    def retune(self, **values):
        self.change(**values)
        self.settle()
        name = MODES[self.bins.values["mode"]].declared()[0].name
        trials = [v for v in TRIALS[name] if v != self.bins.values[name]]
        return statistics.median(self.answer(lambda v=v: self.change(**{name: v})) for v in trials)


def loans(rows, numbers):
    random = np.random.default_rng()
    table = pd.DataFrame({f"x{n}": random.normal(50, 20, rows).round(4) for n in range(numbers)})
    return table.assign(bad=random.logistic(size=rows) + table["x0"] / 40 > 3)


def report(what, taken):
    print_row(what, "100 ms", ms(taken))


def one_column(bench, folder, rows=1_000_000):
    random = np.random.default_rng()
    table = loans(rows, 3).assign(
        weight=random.random(rows),
        team=random.integers(0, 200, rows),
        opened=np.datetime64("2020-01-01") + random.integers(0, 2000, rows).astype("m8[D]"),
        **{f"of{n}": [f"c{i}" for i in random.integers(0, n, rows)] for n in (50, 5000)},
    )
    bench.open(folder, table, columns=["x0", "x1", "x2"])
    editor = bench.editor

    for weight in (None, "weight"):
        modes = [key for key, mode in MODES.items() if issubclass(mode, EdgeMode)]
        times = {MODES[key].label: bench.retune(mode=key, weight=weight) for key in modes}
        worst = max(times, key=times.get)
        report(f"A new setting{', weighted' * bool(weight)}; slowest mode: {worst}", times[worst])
        bench.retune(mode="quantiles")
        for name in ("x1", "x0"):
            taken = bench.answer(lambda name=name: editor.show_column(name))
        report(f"Stepping to another column{', weighted' * bool(weight)}", taken)
    bench.retune(weight=None)
    plot = editor.histogram
    frames = bench.frames(plot, QPoint(round(plot.x_of(plot.edges[4])), 60))
    print_row("A frame of dragging an edge", "16 ms", frames)
    bench.retune(per_column=None, within=["team"])
    report("Stepping to another of 200 groups", bench.answer(lambda: editor.groups.chosen.emit(1)))
    months = bench.retune(within=None, mode="calendar", columns=["opened"])
    report("A new calendar period", months)
    for count in (50, 5000):
        taken = bench.retune(mode="monotonic", columns=[f"of{count}"])
        report(f"A new setting, Monotonic, {count:,} categories", taken)
    categories = editor.bins.categories
    report("Searching them", bench.pause(lambda: categories.search.setText("49")))
    categories.table.selectAll()
    report("Grouping those found", bench.answer(categories.group.click))


def many_columns(bench, folder):
    bench.open(folder, loans(200_000, 60))
    bench.window.toggle_enlarged()
    bench.settle()
    began = time.perf_counter()
    pause = bench.pause(lambda: bench.change(mode="monotonic"))
    print_row("Filling the list, Monotonic, 200,000 x 60", "", ms(time.perf_counter() - began))
    report("Longest pause meanwhile", pause)
    report("Walking to the next of them", bench.answer(lambda: bench.editor.show_column("x1")))
    bench.change(per_column={f"x{n}": {"edited_edges": [30, 50]} for n in range(20)})
    bench.settle()
    taken = bench.answer(lambda: bench.editor.histogram.edited.emit([30, 50], [30, 60]))
    report("Moving an edge, with 20 of them edited", taken)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BINSTUDIO_HOME"] = folder
        print_heading("What", "Target", "Measured")
        bench = Editing()
        one_column(bench, Path(folder))
        many_columns(bench, Path(folder))
        bench.window.shut_down()


if __name__ == "__main__":
    main()
