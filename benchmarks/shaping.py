"""Summarize, Filter and Calculate beside polars: uv run python benchmarks/shaping.py

With --window, and a display, it gives the window's longest pauses instead.
Each side starts from its own kind of table, so that neither pays for a conversion.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from measure import print_heading, print_row, side_by_side

from binstudio.core import summarize
from binstudio.core.shaping.calculate import CalculateOptions, calculate_column
from binstudio.core.shaping.filter import FilterOptions, filter_rows


def sales(rows):
    random = np.random.default_rng()
    day = pl.Series(np.datetime64("2015-01-01") + random.integers(0, 3650, rows).astype("m8[D]"))
    return pl.DataFrame(
        {
            "region": pl.Series([f"Region {n}" for n in range(12)])[random.integers(0, 12, rows)],
            "band": random.integers(1, 11, rows),
            "customer": random.integers(0, rows // 10, rows),
            "amount": random.lognormal(4, 1, rows).round(2),
            "cost": random.lognormal(3, 1, rows).round(2),
            "day": day.cast(pl.Datetime("us")),
            "paid": day.shuffle().cast(pl.Datetime("us")),
        }
    )


def jobs(frame):
    table, amount = frame.to_pandas(), pl.col("amount")
    table["band"] = table["band"].astype("category").cat.as_ordered()
    coded, cost = table.astype({"region": "category"}), pl.col("cost")

    def summary(by, *takes, table=table, **options):
        measures = [{"take": take, "of": "amount"} for take in takes]
        return lambda: summarize(table, by=by, measures=measures, **options)

    def grouped(by, *figures):
        named = [figure.alias(str(at)) for at, figure in enumerate(figures)]
        return lambda: frame.group_by(by).agg(named).sort(pl.nth(range(len(by))))

    def filtered(**condition):
        return lambda: filter_rows(table, FilterOptions.read({"conditions": condition}))

    def split(test):
        return lambda: (frame.filter(test), frame.filter(~test))

    def calculated(operation, *operands):
        options = CalculateOptions.read({"operation": operation, "operands": operands})
        return lambda: calculate_column(table, options)

    def added(column):
        return lambda: frame.with_columns(new=column)

    both = amount.sum(), amount.mean()
    return {
        "Sum and mean by bin": (summary("band", "sum", "mean"), grouped(["band"], *both)),
        "Sum, bins by a text column": (
            summary("band", "sum", across="region"),
            grouped(["band", "region"], amount.sum()),
        ),
        "The same, against polars' `pivot`": (
            summary("band", "sum", across="region"),
            lambda: frame.pivot("region", index="band", values="amount", aggregate_function="sum"),
        ),
        "The same, with our text already converted to categories": (
            summary("band", "sum", across="region", table=coded),
            grouped(["band", "region"], amount.sum()),
        ),
        "Median by bin": (summary("band", "median"), grouped(["band"], amount.median())),
        "Sum by month": (
            summary({"column": "day", "period": "month"}, "sum"),
            grouped([pl.col("day").dt.truncate("1mo")], amount.sum()),
        ),
        "Sum for each customer, ten rows each": (
            summary("customer", "sum"),
            grouped(["customer"], amount.sum()),
        ),
        "Filter by amount, both outputs": (
            filtered(column="amount", test="at_least", value=50),
            split(amount >= 50),
        ),
        "Filter by text, both outputs": (
            filtered(column="region", test="one_of", value=["Region 1", "Region 2"]),
            split(pl.col("region").is_in(["Region 1", "Region 2"])),
        ),
        "Ratio, exact on both sides": (
            calculated("divide", "amount", "cost"),
            added((amount * 100).round() / (cost * 100).round()),
        ),
        "Ratio, against inexact division": (
            calculated("divide", "amount", "cost"),
            added(amount / cost),
        ),
        "Difference, to the cent": (
            calculated("subtract", "amount", "cost"),
            added((amount - cost).round(2)),
        ),
        "Days between dates": (
            calculated("time_between", "day", "paid"),
            added((pl.col("paid") - pl.col("day")).dt.total_days()),
        ),
        "Join as text": (
            calculated("join", "region", "band"),
            added(pl.concat_str("region", "band")),
        ),
    }


def pauses(frame, folder):
    from window import Bench, ms

    from binstudio.gui.palette.items import search

    os.environ["BINSTUDIO_HOME"] = folder
    frame.write_parquet(path := Path(folder) / "sales.parquet")
    bench = Bench()
    bench.pause(lambda: bench.drop_file(path))
    document, amount = bench.window.document, [{"take": "sum", "of": "amount"}]
    print_heading("Setting up", "Longest pause")
    for title, edits in {
        "Summarize by Group": [
            {"by": ["band"], "across": "region", "measures": amount, "totals": True},
            {"by": ["day"], "chart": "lines"},
            {"by": ["customer"], "across": None},
        ],
        "Filter Rows": [
            {"conditions": {"column": "amount", "test": "less", "value": 50}},
            {"conditions": {"column": "region", "test": "contains", "value": "1"}},
        ],
        "Calculate Column": [
            {"operation": "divide", "operands": ["amount", "cost"]},
            {"operation": "join", "operands": ["region", "band"]},
        ],
    }.items():
        node = document.add(search(title)[0], (0, 200), document.flow.nodes[0].outputs)
        found = [bench.pause(partial(bench.scene.select, [node]))]
        found += [bench.pause(partial(document.edit, node, each)) for each in edits]
        assert bench.window.runs.outcome(node).result
        print_row(title, ", ".join(map(ms, found)))
    bench.window.shut_down()


def main():
    rows = 10_000_000
    if "--window" in sys.argv:
        with tempfile.TemporaryDirectory() as folder:
            pauses(sales(rows), folder)
        return
    print_heading(f"{rows:,} rows", "Bin Studio", "polars", "Time against polars")
    for name, works in jobs(sales(rows)).items():
        (ours, theirs), _ = side_by_side(works, 3)
        print_row(name, f"{ours * 1000:.0f} ms", f"{theirs * 1000:.0f} ms", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
