"""Against optbinning: uv run --group peers python benchmarks/scorecards.py [adult.csv]"""

import gc
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import optbinning
import pandas as pd
from measure import peak_megabytes, print_heading, print_row, seconds, side_by_side
from qtpy.QtWidgets import QApplication
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from binstudio.core import build_scorecard, group_data_into_bins, read_table
from binstudio.core.report.measures import bin_report
from binstudio.core.report.save import save_report
from binstudio.core.report.settings import ReportOptions
from binstudio.gui.visualize.report.view import ReportView
from binstudio.gui.widgets.theme import apply_theme, icon

RANDOM = np.random.default_rng()


def applicants(rows, numeric=50, text=10):
    """Columns that share five hidden causes, some skewed, some whole and some with blanks."""
    causes = RANDOM.normal(size=(5, rows))
    risk, columns = causes.sum(axis=0) * 0.5 - 2, {}
    for number in range(numeric + text):
        own = RANDOM.normal(size=rows)
        risk += own * RANDOM.normal(0, 0.12)
        values = own + causes[number % 5] * RANDOM.uniform(0, 1)
        if number >= numeric:
            kinds = (values * (number - numeric + 1)).round().astype(int)
            values = pd.Series(kinds).map("kind {}".format)
        elif number % 3 == 0:
            values = np.where(RANDOM.random(rows) < 0.05, np.nan, np.exp(values).round(2))
        elif number % 3 == 1:
            values = (values * 10).round()
        columns[f"x{number}"] = values
    return pd.DataFrame(columns | {"bad": (RANDOM.logistic(size=rows) < risk).astype(int)})


def our_bins(train, **settings):
    names = list(train.columns.drop("bad"))
    return group_data_into_bins(train, mode="monotonic", target="bad", columns=names, **settings)[1]


def ours(train, min_iv=0.02, **settings):
    _, card = build_scorecard(train, our_bins(train, **settings), min_iv=min_iv)
    return lambda table: card.apply(table)["score"]


def theirs(train, **settings):
    """At its defaults, with the same scale. It needs text as Python objects."""

    def features(table):
        return table.drop(columns="bad").astype(dict.fromkeys(table.select_dtypes("str"), object))

    x = features(train)
    card = optbinning.Scorecard(
        optbinning.BinningProcess(list(x), **settings),
        LogisticRegression(),
        scaling_method="pdo_odds",
        scaling_method_params={"pdo": 20, "odds": 50, "scorecard_points": 600},
    ).fit(x, train["bad"])
    card.score(x)
    return lambda table: card.score(features(table))


def gini(score, test):
    return f"{2 * roc_auc_score(test['bad'], -score(test)) - 1:.4f}"


def window_pauses(report):
    """Milliseconds to open the report, and then each of its tabs."""
    application = QApplication(["", "-platform", "offscreen"])
    apply_theme(application, "light")
    icon("content-copy").pixmap(16)  # The main window has loaded the icons by then.
    gc.freeze()  # As it has set the libraries' objects aside.
    views = []

    def open_view():
        views.append(ReportView(report, print))
        views[0].resize(1140, 700)
        views[0].show()

    def pause(work):
        return f"{seconds(lambda: (work(), application.processEvents())) * 1000:.0f}"

    pauses, tabs = [pause(open_view)], views[0].tabs
    pauses += [pause(partial(tabs.setCurrentIndex, at)) for at in range(1, tabs.count())]
    print_heading("Opening, ms", *map(tabs.tabText, range(1, tabs.count())))
    print_row(*pauses)


def main():
    warnings.simplefilter("ignore")
    table = applicants(260_000)
    train, test = table[:200_000], table[200_000:]
    # By default optbinning leaves no column out for being weak, and we do.
    works = {
        "Bin Studio": lambda: ours(train),
        "Bin Studio, `min_iv=0`": lambda: ours(train, 0),
        "optbinning": lambda: theirs(train),
        "optbinning, `n_jobs=-1`": lambda: theirs(train, n_jobs=-1),
    }
    times, scorers = side_by_side(list(works.values()), 1)
    print_heading("Bin, fit and score", "Seconds", "Times as fast as optbinning", "Hold-out Gini")
    for name, time, score in zip(works, times, scorers, strict=True):
        print_row(name, f"{time:.2f}", f"{times[2] / time:.1f}", gini(score, test))

    bins = our_bins(train)
    _, card = build_scorecard(train, bins, min_iv=0)
    report = bin_report(card, train, options := ReportOptions(over="x52"), test)
    print_heading("Step", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        for name, work in {
            "Binning": lambda: our_bins(train),
            "Fitting and scoring": lambda: build_scorecard(train, bins, min_iv=0),
            "Scoring": lambda: card.apply(train),
            "Report, with a hold-out and segments": lambda: bin_report(card, train, options, test),
            "Its page": lambda: save_report(report, Path(folder) / "report.html"),
            "Its workbook": lambda: save_report(report, Path(folder) / "report.xlsx"),
        }.items():
            print_row(name, f"{seconds(work):.2f}", f"{peak_megabytes(work):.0f}")
    window_pauses(report)

    for path in sys.argv[1:]:
        adult = read_table(path)
        adult["bad"] = (adult.pop("income") == ">50K").astype(int)
        is_fitted = np.arange(len(adult)) % 10 < 7
        train, test = adult[is_fitted], adult[~is_fitted]
        print_heading("Adult", "Bin Studio, bins of 2% or more", "optbinning")
        scorers = ours(train, min_bin_share=0.02), theirs(train)
        print_row("Hold-out Gini", *(gini(each, test) for each in scorers))


if __name__ == "__main__":
    main()
