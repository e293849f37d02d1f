"""Which class is the event, and whether a target is classes or an amount."""

import numpy as np
import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from support import error_of, fit, notices_of


def transform_for(y, **options):
    table = pd.DataFrame({"x": range(len(y)), "y": y, "w": np.where(pd.Series(y) == y[0], 1, 9)})
    return group_data_into_bins(table, **{"columns": "x", "target": "y"} | options)[1]


@pytest.mark.parametrize(
    ("y", "options", "event"),
    [
        ([1, 1, 0], {}, "1"),
        (["TRUE", "TRUE", "FALSE"], {}, "TRUE"),
        (["good", "good", "bad"], {}, "bad"),
        (["good", "good", "bad"], {"weight": "w"}, "good"),
        (["yes", "no"], {}, "yes"),
        (["good", "good", "bad"], {"event": " GOOD"}, "good"),
        ([1, 1, 0], {"event": 0.0}, "0"),
    ],
)
def test_the_event_is_as_asked_or_one_or_true_or_the_rarer_class(y, options, event):
    assert transform_for(y, **options).event == event


@pytest.mark.parametrize("y", [[0, 1, 2], list(range(30))])
def test_an_event_that_cannot_be_used_is_not_dropped_in_silence(y):
    assert "two classes" in notices_of(transform_for, y, event=2, n_bins=1)


def test_two_numbers_are_averaged_unless_one_is_the_event():
    options = {"n_bins": 1, "bin_values": "target_mean"}
    assert fit(range(4), [10, 10, 10, 50], **options)[0][0] == 20
    assert fit(range(4), [10, 10, 10, 50], event=50, **options)[0][0] == 0.25


def test_more_than_twenty_numbers_are_an_amount():
    assert transform_for([*range(20)] * 2, mode="entropy_mdl").target == "y"
    assert error_of(transform_for, [*range(21)] * 2, mode="entropy_mdl").code == 17


@pytest.mark.parametrize(("kind", "edge"), [("auto", 9.5), ("classes", 9.5), ("numeric", 19.5)])
def test_a_tree_takes_a_few_numbers_as_it_is_told(kind, edge):
    y = [0] * 10 + [1] * 10 + [100] * 5
    assert fit(range(25), y, mode="decision_tree", max_depth=1, target_kind=kind)[1] == [edge]


@pytest.mark.parametrize(("mode", "binned"), [("monotonic", ["x"]), ("quantiles", ["x", "y"])])
def test_a_target_that_is_named_is_binned_but_never_by_itself(mode, binned):
    assert list(transform_for([0, 1, 1], mode=mode, columns=["x", "y"]).edges) == binned
