"""Made-up loans, for the tests of scorecards and reports."""

import numpy as np
import pandas as pd

from binstudio.core import group_data_into_bins

COLUMNS = ["income", "age", "home", "noise"]


def make_loans(rows=4000, seed=0):
    rng = np.random.default_rng(seed)
    income, age = rng.lognormal(3.5, 0.5, rows).round(1), rng.integers(18, 80, rows)
    home, is_unknown = rng.choice(["own", "rent", "family"], rows), rng.random(rows) < 0.08
    risk = 3.5 - np.log(income) - age / 40 + 0.8 * (home == "rent") + is_unknown - 0.5
    return pd.DataFrame(
        {
            "income": np.where(is_unknown, np.nan, income),
            "age": age,
            "home": home,
            "noise": rng.integers(0, 3, rows),
            "region": rng.choice(["north", "south"], rows),
            "opened": pd.Timestamp("2026-01-01") + pd.to_timedelta(rng.integers(0, 180, rows), "D"),
            "weight": rng.uniform(0.2, 3, rows).round(2),
            "bad": (rng.logistic(size=rows) < risk).astype(int),
        }
    )


def bins_of(table, **keywords):
    usual = {"mode": "monotonic", "target": "bad", "columns": COLUMNS}
    return group_data_into_bins(table, **usual | keywords)[1]


def unforeseen_loans():
    """New rows, some with blanks, categories and groups that fitting never saw."""
    new = make_loans(300, seed=9).astype({"age": float})
    new.loc[::7, "home"], new.loc[::11, "home"] = "boat", None
    new.loc[::13, "age"], new.loc[::17, "region"] = np.nan, "moon"
    return new
