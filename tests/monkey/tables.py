"""The files that the monkey is given: plain, wide, empty, full of text, and extreme."""

import numpy as np
import pandas as pd

from binstudio.core import group_data_into_bins, write_table
from binstudio.nodes.examples import copy_examples

WORDS = ["", " ", "<b>bold</b>", "a&b", "=1+1", "Zürich", "東京", "two\nlines", "x" * 400, "007"]
EXTREMES = [0.0, -0.0, 5e-324, 1e308, -1e308, np.inf, -np.inf, np.nan, 0.1 + 0.2]


def make_tables(folder):
    random = np.random.default_rng(0)
    rows = 300
    plain = pd.DataFrame(
        {
            "age": random.integers(18, 90, rows),
            "pay": np.where(random.random(rows) < 0.1, np.nan, random.lognormal(10, 1, rows)),
            "town": random.choice(["Leeds", "York", "Hull"], rows),
            "left": random.choice(["yes", "no"], rows),
            "joined": pd.date_range("2020-01-01", periods=rows, freq="3D"),
        }
    )
    tables = {
        "plain.csv": plain,
        "plain.xlsx": plain,
        "narrow.csv": plain[["age"]],
        "no-rows.csv": plain[:0],
        "one-row.csv": plain[:1],
        "wide.csv": pd.DataFrame(random.normal(size=(12, 150))).add_prefix("c"),
        "text.csv": pd.DataFrame({name: random.choice(WORDS, 40) for name in WORDS[2:]}),
        "extreme.parquet": pd.DataFrame(
            {
                "age": random.choice(EXTREMES, 40),
                "pay": np.float32(0.1) * random.integers(0, 4, 40).astype(np.float32),
                "id": 2**62 + np.arange(40),
                "same": 7,
                "blank": np.nan,
                "left": random.random(40) < 0.5,
            }
        ),
    }
    for name, table in tables.items():
        write_table(table, folder / name)
    (folder / "empty.csv").write_bytes(b"")
    (folder / "damaged.xlsx").write_bytes((folder / "plain.xlsx").read_bytes()[:900])
    group_data_into_bins(plain, columns=["age"])[1].save(folder / "age.transform.json")
    copy_examples(folder)
