"""A polars frame or an Arrow table gets a message, and doing what it says works."""

import datetime

import pandas
import polars as pl
import pytest

from binstudio.core import build_scorecard, group_data_into_bins, summarize, write_table
from support import cells, error_of

FRAME = pl.DataFrame(
    {
        "id": [2**60 + 1, None, 2**60 + 2, 2**60 + 3],
        "age": [10.0, 20.0, None, 40.0],
        "day": [datetime.date(2026, month, 3) for month in (1, 1, 2, 3)],
        "town": ["a", None, "b", "a"],
    }
)
OTHERS = [FRAME, FRAME.lazy(), FRAME.to_arrow(), FRAME.to_arrow().to_batches()[0]]


@pytest.mark.parametrize("dataset", OTHERS, ids=lambda each: type(each).__name__)
def test_each_function_says_how_to_convert_it_and_nothing_is_lost(dataset, tmp_path):
    _, bins = group_data_into_bins(FRAME.to_pandas(), columns=["age"], n_bins=2)
    (message,) = {
        error_of(work, dataset, *more).message
        for work, *more in (
            (group_data_into_bins,),
            (bins.apply,),
            (summarize,),
            (build_scorecard, bins),
            (write_table, tmp_path / "out.csv"),
        )
    }
    table = eval(message.partition("Pass ")[2][:-1], {"dataset": dataset, "pandas": pandas})
    binned = bins.apply(table)
    assert cells(binned["age_quantized"]) == [1, 1, None, 2]
    months, _ = group_data_into_bins(table, mode="calendar")
    assert cells(months["day_quantized"]) == ["2026-01", "2026-01", "2026-02", "2026-03"]
    latest = summarize(binned, by="town", measures=[{"take": "max", "of": "id"}])
    assert cells(latest["Greatest id"]) == [2**60 + 3, 2**60 + 2, None]
