"""The transforms and new data that every export route is held to."""

import datetime
import math

import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from binstudio.core.base.notices import collect_notices
from binstudio.core.formulas.sql import to_sql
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


def sql_type(column, dialect):
    kinds = {"f": "DOUBLE PRECISION", "i": "BIGINT", "b": "BOOLEAN", "M": "TIMESTAMP"}
    if column.dtype == np.float32:
        return "FLOAT" if dialect in ("mysql", "spark") else "REAL"
    if column.dtype == object and len(filled := column.dropna()):
        return {datetime.date: "DATE", datetime.time: "TIME"}[type(filled.iloc[0])]
    own = {
        "mysql": {"M": "DATETIME"},
        "spark": {"f": "DOUBLE", "M": "TIMESTAMP_NTZ", "O": "STRING"},
    }
    return (kinds | own.get(dialect, {})).get(column.dtype.kind, "TEXT")


def sql_rows(table, dialect):
    """Moments go in as ISO text. Where the engine can hold a NaN, the last blank number is one."""
    is_moment = datetime.date | datetime.time
    rows = [[str(c) if isinstance(c, is_moment) else c for c in row] for row in rows_of(table)]
    for place, (_, column) in enumerate(table.items()):
        if column.dtype.kind == "f" and dialect not in ("sqlite", "mysql"):
            for row in np.flatnonzero(column.isna())[-1:]:
                rows[row][place] = math.nan
    return rows


def applied(transform, new):
    with collect_notices():
        return transform.apply(new)


def check_new_columns(names, rows, transform, new):
    """Those that are passed through come back in each program's own types."""
    expected, made = applied(transform, new), list(transform.recipe().rules)
    assert list(names) == list(expected)
    places = [list(names).index(name) for name in made]
    found = [[None if row[at] != row[at] else row[at] for at in places] for row in rows]
    assert_same(made, found, expected[made])


def check_sql(connection, dialect, transform, new, mark="?"):
    """On any DB-API connection. Rows come back in the order they went in, on these engines."""
    names = ('"' + name.replace('"', '""') + '"' for name in new)
    declared = (f"{q} {sql_type(new[name], dialect)}" for q, name in zip(names, new, strict=True))
    cursor = connection.cursor()
    cursor.execute('DROP TABLE IF EXISTS "my table"')
    cursor.execute(f'CREATE TABLE "my table" ({", ".join(declared)})')
    rows, marks = sql_rows(new, dialect), f"({', '.join([mark] * new.shape[1])})"
    insert = f'INSERT INTO "my table" VALUES {", ".join([marks] * len(rows))}'
    cursor.execute(insert, [cell for row in rows for cell in row])
    cursor.execute(to_sql(transform, dialect, "my table"))
    check_new_columns([each[0] for each in cursor.description], cursor.fetchall(), transform, new)
