"""The transforms and new data that every export route is held to."""

import math

import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from binstudio.core.transforms.indicators import IndicatorOptions, fit_indicators
from binstudio.core.transforms.normalize import NormalizeOptions, fit_normalize
from support import cells

X = "x\"; DROP TABLE t; --'é`]"
NAMES = ["it's", 'say "hi"', "back\\slash' OR 1=1 --", "=1+1 Größe"]
TRAIN = pd.DataFrame(
    {
        X: [-3.5, 0, 0.1, 0.3, 1, 2, 2.5, 7.5, None, -99],
        "n": [1, 2, 3, 4, 5, 6, 7, 8, 9, 11],
        "y": ["bad", "good"] * 3 + ["good"] * 4,
    }
)


def _bins(**options):
    return group_data_into_bins(TRAIN, target="y", **options)[1]


def transforms():
    for closed in ("right", "left"):
        extras = {"closed": closed, "special_values": [-99, 8], "missing_bin": closed == "left"}
        for how in ("number", "range", "mean", "target_mean", "woe"):
            yield pytest.param(
                _bins(mode="equal_width", n_bins=3, bin_values=how, **extras), id=f"{how}-{closed}"
            )
        named = _bins(
            mode="custom_edges", edges=[-1, 0.3, 2], names=NAMES, output_mode="inplace", **extras
        )
        yield pytest.param(named, id=f"names-{closed}")
    yield pytest.param(
        _bins(n_bins=4, normalization="percent", output_mode="result_only"), id="percent"
    )
    yield pytest.param(_bins(n_bins=1, special_values=[-99]), id="one-bin")
    yield pytest.param(fit_normalize(TRAIN, NormalizeOptions()), id="normalize")
    yield pytest.param(
        fit_indicators(TRAIN, IndicatorOptions(columns=["y", "n"], output_mode="inplace")),
        id="flags",
    )


def new_data(transform, for_excel=False):
    """Each edge and its nearest neighbours, blanks, special codes and values out of range."""
    edges = getattr(transform, "edges", {}).get(X, [])
    if for_excel:
        near = [float(f"{edge + step:.13g}") for edge in edges for step in (-1e-9, 0, 1e-9)]
    else:
        near = [math.nextafter(edge, to) for edge in edges for to in (-np.inf, edge, np.inf)]
    x = [*near, *TRAIN[X], -1e6, 1e6, 8]
    return pd.DataFrame(
        {
            X: x,
            "n": pd.array(np.resize([*range(13), None], len(x)), "Int64"),
            "y": pd.array(np.resize(["bad", " GOOD", "bád", None], len(x)), "str"),
        }
    )


def rows_of(table):
    return list(zip(*(cells(column.astype(object)) for _, column in table.items()), strict=True))


def assert_same(names, rows, expected):
    assert list(names) == list(expected.columns)
    assert [list(row) for row in rows] == [
        [pytest.approx(cell, rel=1e-13) if isinstance(cell, float) else cell for cell in row]
        for row in rows_of(expected)
    ]


def check_sql(connection, dialect, transform, mark="?", double="DOUBLE"):
    """On any DB-API connection. Rows come back in the order they went in, on these engines."""
    from binstudio.core.formulas.sql import to_sql

    new, column = new_data(transform), X.replace('"', '""')
    holds_nan = dialect not in ("sqlite", "mysql")
    if holds_nan:
        new.loc[len(new)] = [np.nan, 1, "bad"]
    rows = rows_of(new)
    if holds_nan:
        rows[-1] = (math.nan, 1, "bad")
    cursor = connection.cursor()
    cursor.execute('DROP TABLE IF EXISTS "my table"')
    cursor.execute(f'CREATE TABLE "my table" ("{column}" {double}, n BIGINT, y TEXT)')
    cursor.executemany(f'INSERT INTO "my table" VALUES ({mark}, {mark}, {mark})', rows)
    cursor.execute(to_sql(transform, dialect, "my table"))
    found = [[None if cell != cell else cell for cell in row] for row in cursor.fetchall()]
    assert_same([each[0] for each in cursor.description], found, transform.apply(new))
