"""Under random settings, every route gives the same bins and figures. Excel's turn is in
tests/outside."""

import sqlite3
from contextlib import closing

import dask.dataframe as dd
import duckdb
import numpy as np
import pandas as pd
import pytest
from export_cases import assert_same, check_sql, rows_of
from random_settings import SEEDS, random_settings, random_table

from binstudio.core import group_data_into_bins, load_transform
from binstudio.core.report.measures import bin_report
from binstudio.core.report.settings import ReportOptions
from binstudio.gui.bin_editor.preview import Previewer

pytestmark = [
    pytest.mark.filterwarnings("ignore::binstudio.core.base.notices.Notice"),
    pytest.mark.parametrize("seed", SEEDS),
]


def same(found, expected):
    np.testing.assert_allclose(np.array(found, float), np.array(expected, float), 1e-9, 1e-12)


def test_the_editor_the_column_and_the_report_agree(seed):
    table, settings = random_table(seed), random_settings(seed)
    binned, transform = group_data_into_bins(table, **settings)
    pd.testing.assert_frame_equal(transform.apply(table), binned)
    reported = {each.name: each for each in bin_report(transform, table, ReportOptions()).columns}
    shops = table["shop"].fillna("").str.lower()
    for column in transform.columns:
        for group in reported[column.name].groups:
            figures = Previewer(table).preview(settings, column.name, group.binning.group).figures
            assert figures.bins == group.bins
            shown, measures = figures.columns, group.first
            same(shown["Rows"], measures.rows[group.shown])
            same(shown["Event rate"], measures.event_rates[group.shown])
            same(shown["Weight of evidence"], measures.weights_of_evidence[group.shown])
            same(figures.information_value, measures.information_value)
            rows = (shops == group.group.lower().replace("(blank)", "")) | (not column.within)
            check_written(binned.loc[rows, column.new_name], table[rows], transform, figures)
            if figure := {"woe": "Weight of evidence", "target_mean": "Event rate"}.get(
                column.bin_values
            ):
                for each, value in zip(figures.bins, shown[figure], strict=True):
                    if each.value is not None and not np.isnan(value):
                        same(each.value, value)


def check_written(written, rows, transform, figures):
    """By counting the new column itself. Bins that are written alike are counted together."""
    weights = rows["weight"] if transform.weight else pd.Series(1.0, rows.index)
    values = np.array([cell for (cell,) in rows_of(written.to_frame())], object)
    bins = np.array([each.value for each in figures.bins], object)
    for value in {*values, *bins}:
        ours, shown = values == value, bins == value
        assert ours.sum() == figures.columns["Rows"][shown].sum()
        same(weights[ours].sum(), figures.columns[figures.size_name][shown].sum())
        events = weights[ours & (rows["bad"] == transform.event)].sum()
        same(events, figures.columns["Events"][shown].sum())


def test_a_saved_transform_sql_and_dask_agree(seed, tmp_path):
    table, settings = random_table(seed), random_settings(seed)
    new = pd.concat([table, random_table(seed, 60, spread=2)], ignore_index=True)
    group_data_into_bins(table, **settings)[1].save(tmp_path / "t.json")
    transform = load_transform(tmp_path / "t.json")
    for dialect, engine in {"sqlite": sqlite3, "duckdb": duckdb}.items():
        with closing(engine.connect(":memory:")) as connection:
            check_sql(connection, dialect, transform, new)
    _, on_dask = group_data_into_bins(dd.from_pandas(table, npartitions=3), **settings)
    for ours, theirs in zip(on_dask.columns, transform.columns, strict=True):
        assert [each.title for each in ours.bins] == [each.title for each in theirs.bins]
        for found, expected in zip(ours.binnings, theirs.binnings, strict=True):
            same(found.measures.weights_of_evidence, expected.measures.weights_of_evidence)
    found = on_dask.apply(dd.from_pandas(new, npartitions=3)).compute()
    assert_same(found, rows_of(found), transform.apply(new))
