"""Whatever is done in the editor, Run accepts it and writes what was shown."""

import random
from collections import Counter

import pandas as pd
import pytest
from loans import make_loans

from binstudio.core import StudioError
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.settings import BinningOptions
from binstudio.gui.bin_editor.edits import Edits, keys_of
from binstudio.gui.bin_editor.preview import Previewer

LOANS = make_loans(400)
LOANS.loc[::9, "age"], LOANS.loc[::13, "age"], LOANS.loc[::11, "income"] = -99, -98, -99
LOANS.loc[::17, "home"], LOANS.loc[::19, "opened"], LOANS.loc[:5, "home"] = None, None, "boat"
STARTS = [
    *(("quantiles", name) for name in ("income", "age", "opened")),
    *(("monotonic", name) for name in ("age", "home")),
    ("categories", "home"),
    ("calendar", "opened"),
]


def gesture(rng, edits, preview):
    bins, edges = preview.figures.bins, preview.edges
    one, other = rng.choice(bins), rng.choice(bins)
    if (draw := rng.random()) < 0.1:
        return edits.reset(None)
    if draw < 0.3 and (
        one.part is None or (one.number and (preview.intervals or preview.categories))
    ):
        return edits.name(one, rng.choice(["", *"abcdefg"]))
    if draw < 0.6 and (guests := [b for b in bins if b.part is None and b is not other]):
        return edits.merge(rng.choice(guests), other)
    if draw < 0.7 and (keys := keys_of(one, preview.fitted.scale)):
        return edits.separate(keys[-1])
    if preview.categories:
        names = rng.sample(preview.categories.names, rng.randint(1, 2))
        return edits.move_categories(names, one if one.part is not None and draw < 0.9 else None)
    if not preview.intervals:
        return {}
    kept = [edge for edge in edges if rng.random() < 0.8]
    return edits.set_edges(edges, sorted({*kept, preview.spread.quantile(rng.random())}))


@pytest.mark.parametrize("seed", range(28))
def test_run_writes_what_the_editor_showed(seed):
    rng, (mode, name) = random.Random(seed), STARTS[seed % len(STARTS)]
    values = {"mode": mode, "columns": [name], "target": "bad", "special_values": [-99, -98]}
    values |= {"descending": rng.random() < 0.3, "closed": rng.choice(["left", "right"])}
    values["bin_values"] = rng.choice([None, "number", "range", "numbered_range", "woe"])
    preview = Previewer(LOANS).preview(values, None)
    for _ in range(12):
        try:
            values = values | gesture(rng, Edits(values, preview), preview)
        except StudioError as error:
            assert "has that name already" in error.message
        preview = Previewer(LOANS).preview(values, None)
        assert preview.error is None
        column = Fitting(LOANS, BinningOptions.read(values)).run()[0][f"{name}_quantized"]
        expected = Counter()
        for each in preview.figures.bins:
            expected[each.value] += each.totals.rows
        assert Counter(None if pd.isna(value) else value for value in column) == +expected


def test_the_counts_follow_the_side_that_an_edge_belongs_to():
    previewer = Previewer(pd.DataFrame({"x": [1, 2, 3]}))
    for closed, rows in {"right": [2, 1], "left": [1, 2]}.items():
        preview = previewer.preview({"mode": "custom_edges", "edges": [2], "closed": closed}, None)
        assert preview.figures.columns["Rows"].tolist() == rows


def test_a_name_that_another_bin_has_is_refused():
    values = {"columns": ["age"], "n_bins": 2, "names": ["young", None]}
    preview = Previewer(LOANS).preview(values, None)
    with pytest.raises(StudioError, match="has that name already"):
        Edits(values, preview).name(preview.figures.bins[1], "young")
