import numpy as np
import pandas as pd
import pytest

from support import fit, information_value

RATES = {
    "flat": lambda rank: 0.2 + 0 * rank,
    "rising": lambda rank: 0.05 + 0.5 * rank,
    "step": lambda rank: 0.02 + 0.03 * (rank > 0.93),
    "wavy": lambda rank: 0.3 + 0.2 * np.sin(9 * rank),
    "steep": lambda rank: 0.01 + 0.9 * rank**8,
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("rows", "bins", "share"), [(500, 10, 0.05), (5000, 3, 0.1), (60_000, 10, 0.02)]
)
def test_monotonic_bins_are_worth_as_much_as_optbinnings(rate, rows, bins, share):
    from optbinning import OptimalBinning

    random = np.random.default_rng(rows)
    x = random.lognormal(0, 2, rows).round(3)
    y = (random.random(rows) < RATES[rate](pd.Series(x).rank(pct=True).to_numpy())).astype(int)
    peer = OptimalBinning(monotonic_trend="auto_asc_desc", max_n_bins=bins, min_bin_size=share)
    theirs = information_value(np.searchsorted(peer.fit(x, y).splits, x), y)
    ours, _ = fit(x, y, mode="monotonic", n_bins=bins, min_bin_share=share)
    assert information_value(ours, y) >= 0.99 * theirs


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("kind", ["peak", "valley", "categories"])
def test_turns_and_categories_are_worth_as_much_as_optbinnings(rate, kind):
    from optbinning import OptimalBinning

    random = np.random.default_rng(1)
    x = random.lognormal(0, 2, 8000).round(3)
    rank = pd.Series(x).rank(pct=True).to_numpy()
    y = (random.random(len(x)) < RATES[rate](rank)).astype(int)
    theirs, ours = {"monotonic_trend": kind}, {"trend": kind}
    if kind == "categories":
        x = np.array([f"c{int(40 * each**2)}" for each in rank])
        theirs, ours = {"dtype": "categorical"}, {"min_category_rows": 1}
    peer = OptimalBinning(max_n_bins=10, min_bin_size=0.05, **theirs).fit(x, y)
    to_reach = information_value(peer.transform(x, metric="indices"), y)
    assert information_value(fit(x, y, mode="monotonic", **ours)[0], y) >= to_reach - 1e-9
