"""Seeded tables with a column of each kind, and settings drawn at random for them."""

import os
import random

import numpy as np
import pandas as pd

from binstudio.core.binning.modes import MODES

SEEDS = range(int(os.environ.get("BINSTUDIO_EXAMPLES", 10)))

_FROM_NUMBERS = [key for key in MODES if key not in ("categories", "calendar")]
_TOWNS = ["Leeds", "leeds ", "York", "Bath", "Évry", "New York", "Hull", "-99"]
_DAYS = ["2025-03-31", "2025-12-29", "2026-02-28"]


def random_table(seed, rows=120, spread=1):
    """With a greater `spread` it has values, categories and groups that the usual one lacks."""
    draw = np.random.default_rng([seed, spread])
    days = pd.Timestamp("2025-09-01") + pd.to_timedelta(
        draw.integers(-200, 200, rows) * spread, "D"
    )
    table = pd.DataFrame(
        {
            "amount": (draw.normal(20, 8 * spread, rows)).round(1),
            "count": pd.array(draw.poisson(2 * spread, rows), "Int64"),
            "town": draw.choice(_TOWNS + ["Ely"] * (spread > 1), rows),
            "day": days,
            "shop": draw.choice(["north", "South", "south"] + ["moon"] * (spread > 1), rows),
        }
    )
    risk = 0.2 + 0.5 * (table["amount"] > 22) + 0.2 * (table["town"] == "York")
    table.loc[draw.random(rows) < 0.1, ["amount", "count"]] = -99
    table = table.mask(draw.random(table.shape) < 0.12)
    bad = pd.Series(draw.random(rows) < risk).map({True: "yes", False: "no"})
    return table.assign(
        bad=bad.mask(draw.random(rows) < 0.05), weight=draw.choice([0, 0.5, 1, 1, 2.25], rows)
    )


def random_settings(seed):
    """Each column has its own, but for some that are the node's."""
    draw = random.Random(seed)
    own = {name: _for_column(name, draw) for name in ("amount", "count", "town", "day")}
    shared = {
        "weight": draw.choice([None, "weight"]),
        "within": draw.choice([None, None, ["shop"]]),
        "event": draw.choice([None, "no"]),
        "missing_bin": draw.random() < 0.5,
        "output_mode": draw.choice(["append", "inplace", "result_only"]),
    }
    return {"columns": list(own), "target": "bad", "per_column": own, **shared}


def _for_column(name, draw):
    def sometimes(value):
        return value if draw.random() < 0.35 else None

    modes = {
        "town": ["categories", "monotonic", "decision_tree", "entropy_mdl"],
        "day": ["calendar"] * 4 + [m for m in _FROM_NUMBERS if m != "equal_width_custom"],
    }
    mode = draw.choice(modes.get(name, _FROM_NUMBERS))
    as_of = sometimes("2026-01-31") if name == "day" and mode != "calendar" else None
    is_dated = name == "day" and not as_of
    points = _DAYS if is_dated else [1, 4.5, 20]
    code, host = (_DAYS[1], _DAYS[0]) if is_dated else (-99, "York" if name == "town" else 3)
    ways = ["number", "range", "numbered_range", "woe", "target_mean"]
    own = {
        "mode": mode,
        "n_bins": draw.randint(1, 6),
        "edges": points,
        "percentiles": [10, 50, 90],
        "bin_width": 7.5,
        "last_edge": 30,
        "period": draw.choice(["year", "quarter", "month", "week"]),
        "year_starts": draw.choice([1, 4]),
        "groups": sometimes({"North": ["Leeds", "York"], "Abroad": ["évry"]}),
        "min_category_rows": draw.choice([1, 12]),
        "as_of": as_of,
        "time_unit": draw.choice(["days", "months"]),
        "closed": draw.choice(["right", "left"]),
        "descending": draw.random() < 0.3,
        "round_to": sometimes(draw.choice([2, 5])),
        "special_values": [code] if draw.random() < 0.6 else None,
        "merged": sometimes(draw.choice([{"blank": host}, {"blank": code}, {str(code): host}])),
        "special_names": sometimes({"blank": "Unknown", str(code): "Refused"}),
        "bin_values": draw.choice(ways + ["mean"] * (name != "town" and not is_dated)),
        "categorical": draw.random() < 0.7,
        "new_name": sometimes(f"{name} band"),
    }
    if mode == "custom_edges" and draw.random() < 0.7:
        own |= {"names": ["Low", None, "High", "Top"], "bin_values": "name"}
    return {key: value for key, value in own.items() if value is not None}
