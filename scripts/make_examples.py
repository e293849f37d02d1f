"""Remake the example flows and their made-up data: uv run python scripts/make_examples.py"""

from pathlib import Path

import numpy as np
import pandas as pd

from binstudio.core import write_table
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.flow_file import save_flow
from binstudio.nodes.library import NODE_TYPES

FOLDER = Path(__file__).resolve().parent.parent / "example_flows"
CUSTOMERS = FOLDER / "data" / "made-up-customers.csv"
NEW_CUSTOMERS = FOLDER / "data" / "made-up-new-customers.csv"


def customers(rows: int, seed: int, first_id: int, pay_rise: float) -> pd.DataFrame:
    random = np.random.RandomState(seed)
    age = (18 + 66 * random.beta(2, 3.4, rows)).astype(int)
    income = (random.lognormal(10.2 + 0.008 * age, 0.45) * pay_rise).round(-2)
    debt = (random.beta(2, 5, rows) * 100).round(1)
    months = random.gamma(2, 18, rows).astype(int)
    risk = -1.5 + 1.3 * (age < 28) - 0.8 * (age > 50) + 0.04 * (debt - 28) - (income - 4e4) / 6e4
    return pd.DataFrame(
        {
            "customer": [f"C{number:05d}" for number in range(first_id, first_id + rows)],
            "age": age,
            "income": np.where(random.rand(rows) < 0.03, np.nan, income),
            "debt_percent": debt,
            "months_with_us": months,
            "region": random.choice(["North", "South", "East", "West"], rows),
            "defaulted": np.where(random.rand(rows) < 1 / (1 + np.exp(-risk)), "yes", "no"),
        }
    )


class Example:
    def __init__(self, name: str, title: str, description: str) -> None:
        self.name, self.flow = name, Experiment(title)
        self.flow.description = f"{description} The customers are made up."
        self.data = self.add("import_data", (0, 0), name="Customers", path=str(CUSTOMERS))

    def add(self, kind, place, *sources, name="", comment="", **values):
        node = self.flow.add(NODE_TYPES[kind], name, **values)
        node.position, node.comment = (place[0] * 270, place[1] * 105), comment
        for number, source in enumerate(sources):
            source, output = source if isinstance(source, tuple) else (source, 0)
            self.flow.wire(source, node, output, number)
        return node

    def export(self, place, source, file_name, name=""):
        self.add("export_data", place, source, name=name, path=str(FOLDER / file_name))

    def save(self) -> None:
        save_flow(self.flow, FOLDER / f"{self.name}.flow.json")


def main() -> None:
    write_table(customers(1200, 1, 1, 1.0), CUSTOMERS)
    write_table(customers(500, 2, 1201, 1.35).drop(columns="defaulted"), NEW_CUSTOMERS)
    binning, scored = "group_data_into_bins", {"target": "defaulted"}

    each = Example(
        "1-train-and-test",
        "Fit on training rows, apply to test rows",
        "Bins are learnt from 70% of the rows, and the other 30% get the very same bins.",
    )
    split = each.add("split_data", (0, 1), each.data, stratify="defaulted")
    bins = each.add(binning, (-0.5, 2), split, n_bins=5, columns=["age", "income"], **scored)
    applied = each.add("apply_transformation", (0.2, 3), (bins, 1), (split, 1))
    each.export((-1, 3), bins, "train-binned.csv", "Export training rows")
    each.export((0.2, 4), applied, "test-binned.csv", "Export test rows")
    each.save()

    bands = {"mode": "custom_edges", "edges": "25, 40, 65", "closed": "left", "columns": ["age"]}
    each = Example("2-age-bands", "Age bands by custom edges", "Typed edges make four age bands.")
    bins = each.add(binning, (0, 1), each.data, bin_values="range", **bands)
    each.export((-0.5, 2), bins, "age-bands.csv")
    each.add("save_transform", (0.5, 2), (bins, 1), path=str(FOLDER / "age-bands.transform.json"))
    each.save()

    each = Example(
        "3-entropy",
        "Entropy MDL against a target",
        "Edges go where they best separate the customers who defaulted from the rest.",
    )
    chosen = ["age", "debt_percent"]
    bins = each.add(binning, (0, 1), each.data, mode="entropy_mdl", columns=chosen, **scored)
    each.export((0, 2), bins, "entropy-binned.csv")
    each.save()

    each = Example(
        "4-credit-scorecard",
        "Credit scorecard",
        "Bins and points are learnt from 70% of the rows, and a report checks them on the rest.",
    )
    split = each.add("split_data", (0, 1), each.data, stratify="defaulted")
    chosen = ["age", "income", "debt_percent", "months_with_us", "region"]
    bins = each.add(binning, (-0.9, 2), split, mode="monotonic", n_bins=6, columns=chosen, **scored)
    card = each.add("build_scorecard", (-0.6, 3), (bins, 1), split, add_reasons=True)
    each.export((-0.9, 4), card, "scores.csv")
    report = {"path": str(FOLDER / "scorecard.html"), "over": "region"}
    each.add("bin_report", (0.2, 4), (card, 1), split, (split, 1), **report)
    each.save()

    each = Example(
        "5-named-bands",
        "Named age bands with indicator columns",
        "Each band gets a name, and then a column of 0s and 1s for use in a regression.",
    )
    bins = each.add(
        binning,
        (0, 1),
        each.data,
        bin_values="name",
        names="Young, Adult, Middle-aged, Senior",
        **bands,
    )
    each.export((0, 3), each.add("indicator_values", (0, 2), bins), "indicators.csv")
    each.save()

    each = Example(
        "6-drift-check",
        "Drift check",
        "The report compares newer customers with the old, bin by bin.",
    )
    new = each.add("import_data", (1, 0), name="New customers", path=str(NEW_CUSTOMERS))
    bins = each.add(binning, (-0.6, 1), each.data, n_bins=5)
    each.add("bin_report", (0.2, 2), (bins, 1), each.data, new, path=str(FOLDER / "drift.html"))
    each.save()

    each = Example(
        "7-debt-by-age-band",
        "Debt by age band and region",
        "Debt is worked out for those with an income, and added up in a pivot table and a chart.",
    )
    conditions = [{"column": "income", "test": "not_blank"}]
    known = each.add("filter_rows", (0, 1), each.data, conditions=conditions)
    operands = [{"column": "income"}, {"column": "debt_percent"}, {"value": "1%"}]
    debt = each.add("calculate_column", (0, 2), known, operation="multiply", operands=operands)
    debt.values = debt.edited({"name": "debt"})
    bins = each.add(binning, (0, 3), debt, bin_values="range", **bands)
    figures = {"across": [{"column": "region"}], "measures": [{"take": "sum", "of": "debt"}]}
    summary = each.add("summarize_by_group", (0, 4), bins, totals=True, **figures)
    each.export((0, 5), summary, "debt-by-age-band.xlsx")
    each.save()


if __name__ == "__main__":
    main()
