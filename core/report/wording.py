"""The report's sentences and number formats, shared by the page, the workbook and the window."""

from typing import Any

import pandas as pd

from ..base.decimals import shortened
from ..base.words import counted, listed, quoted
from .measures import DRIFTS, STRENGTHS, Report

PERCENTAGES = ("Share", "Second share", "Event rate", "Variation explained")
AMOUNTS = ("Target mean",)

MEANINGS = {
    "Event rate": "The share of a bin's rows that have the outcome of interest.",
    "Weight of evidence": "Above 0, the bin has fewer events than average; below 0, more. It is "
    "ln(share of non-events / share of events).",
    "Information value": "How well a column's bins separate the two outcomes. By the usual rule, "
    "under 0.02 is not predictive, to 0.1 weak, to 0.3 medium and to 0.5 strong. Above that, "
    "check that the column does not give the outcome away.",
    "Entropy": "How mixed the outcomes in a bin are, in bits. 0 means all alike.",
    "Information gain": "How many bits of that uncertainty knowing the bin removes.",
    "Variation explained": "The share of the target's variance that lies between the bins.",
    "Stability index": "How far the second dataset's shares have moved (the population stability "
    "index). Under 0.1 is stable, to 0.25 is some drift, and above that the bins need refitting.",
}


def shown(heading: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return "–"
    if heading in PERCENTAGES:
        return f"{value:.1%}"
    if heading in AMOUNTS:
        return f"{shortened(float(value), 4):,}".removesuffix(".0")
    return f"{value:.3f}" if isinstance(value, float) else f"{value:,}"


def meanings(report: Report) -> dict[str, str]:
    """Only of the figures that this report holds."""
    headings = set(report.table().columns)
    return {term: text for term, text in MEANINGS.items() if term in headings}


def findings(report: Report) -> list[str]:
    second = (
        f", compared with {report.second_rows:,} in a second dataset" if report.second_rows else ""
    )
    lines = [
        f"{counted(len(report.columns), 'column')} over {counted(report.rows, 'row')}{second}."
    ]
    best, target = report.columns[0], quoted(report.target)
    if value := best.overall.get("Strength"):
        if value == next(iter(STRENGTHS.values())):
            lines.append(f"No column predicts {target}.")
        else:
            figure = f"information value {best.overall['Information value']:.2f}, {value.lower()}"
            lines.append(f"The best predictor of {target} is {quoted(best.name)} ({figure}).")
        lines.append(f"An event is a row where {target} is {quoted(report.event)}.")
    elif report.target:
        lines.append(f"The column that says most about {target} is {quoted(best.name)}.")
    if report.second_rows:
        _, some, large = (
            [column.name for column in report.columns if column.overall["Drift"] == verdict]
            for verdict in DRIFTS.values()
        )
        if large:
            lines.append(f"{listed(large)} drifted so far that the bins should be refitted.")
        if some:
            lines.append(f"{listed(some)} drifted a little, which is worth watching.")
        if not (some or large):
            lines.append("Nothing has drifted: the second dataset looks like the first.")
    return lines
