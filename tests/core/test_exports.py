import sqlite3
from contextlib import closing

import duckdb
import pandas as pd
import pytest
import sqlglot
from export_cases import NAMES, TRAIN, X, check_sql, transforms

from binstudio.core import group_data_into_bins
from binstudio.core.companions.clusters import ClusterOptions, fit_clusters
from binstudio.core.exports.dialects import DIALECTS
from binstudio.core.exports.excel import to_formulas
from binstudio.core.exports.sql import to_sql
from support import command, error_of

ENGINES = {"sqlite": sqlite3, "duckdb": duckdb}


@pytest.mark.parametrize("dialect", ENGINES)
@pytest.mark.parametrize("transform", list(transforms()))
def test_sql_gives_the_bins_of_apply(transform, dialect):
    with closing(ENGINES[dialect].connect(":memory:")) as connection:
        check_sql(connection, dialect, transform)


@pytest.mark.parametrize("dialect", ENGINES)
def test_sql_compares_large_whole_numbers_exactly(dialect):
    table = pd.DataFrame({"id": [2**60 + 1, 2**60 + 2]})
    statement = to_sql(
        group_data_into_bins(table, n_bins=2, output_mode="result_only")[1], dialect, "ids"
    )
    with closing(ENGINES[dialect].connect(":memory:")) as connection:
        connection.execute(
            f"CREATE TABLE ids AS SELECT {2**60 + 1} AS id UNION ALL SELECT {2**60 + 2}"
        )
        assert connection.execute(statement).fetchall() == [(1,), (2,)]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_parses_back_with_its_text_whole(dialect):
    _, transform = group_data_into_bins(TRAIN, columns=[X], n_bins=4, names=NAMES)
    (parsed,) = sqlglot.parse(to_sql(transform, dialect, "sales.orders"), dialect)
    texts = {each.name for each in parsed.find_all(sqlglot.exp.Literal, sqlglot.exp.National)}
    assert parsed.named_selects[-1] == f"{X}_quantized" and set(NAMES) <= texts


def test_what_cannot_be_exported_says_so():
    assert (
        "cannot be exported" in error_of(to_formulas, fit_clusters(TRAIN, ClusterOptions())).message
    )
    _, many = group_data_into_bins(TRAIN, mode="equal_width", n_bins=900)
    assert "workbook" in error_of(to_formulas, many).message
    _, odd = group_data_into_bins(TRAIN, n_bins=1, names=["${env:HOME}"])
    assert "keep as text" in error_of(to_sql, odd, "spark", "t").message


def test_the_export_command(tmp_path, capsys):
    group_data_into_bins(TRAIN, columns="n", mode="custom_edges", edges=[5])[1].save(
        path := tmp_path / "t.json"
    )
    assert command("export", path, "--to", "excel") == 0
    formula = '=IF(ISNUMBER(B2),INDEX({1,2},1+SUMPRODUCT(--(B2>5))),IF(TRIM(B2)="","",NA()))'
    assert capsys.readouterr().out == f"n_quantized\t{formula}\n"
    assert command("export", path, "--to", "sql", "--dialect", "mysql", "--table", "a") == 0
    assert "WHEN t.`n` <= 5 THEN 1" in " ".join(capsys.readouterr().out.split())
    assert command("export", path, "--to", "sql") == 2
