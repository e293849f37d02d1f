"""The report as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..base.pages import render
from ..charts.description import MOST_SERIES, ShadedTable
from ..charts.svg import chart_svg
from . import charts, score_tables, tables
from . import wording as w
from .about import about_table, settings_table
from .columns import ColumnReport
from .findings import findings
from .measures import Report
from .scores import ScoreReport
from .wording import Table

# As much of a shaded table as one printed sheet takes.
_SHADED_ROWS, _SHADED_COLUMNS, _SHADED_ROW_HEIGHT = 30, 13, 26


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[Table | str]
    """Tables, and pictures as SVG."""
    notes: list[str] = field(default_factory=list)


def report_page(report: Report) -> str:
    sections = [Section("What this report is of", [about_table(report)])]
    if report.scores:
        sections += _score_sections(report, report.scores)
    sections.append(Section("The columns at a glance", [tables.ranking(report)]))
    if report.segments:
        pieces = list(_in_pieces(charts.stability_shading(report)))
        note = "Each is set against the whole of the first dataset. The darkest are 0.25 or more."
        sections.append(Section(f"Stability by {report.segments.name}", [*pieces], [note]))
    sections += [_column_section(report, each) for each in report.columns]
    sections.append(Section("How each column was binned", [settings_table(report)]))
    shown = [part for each in sections for part in each.parts if isinstance(part, Table)]
    return render(
        "report/templates/report.html",
        title=report.title,
        findings=findings(report),
        sections=sections,
        meanings={term: text for each in shown for term, text in each.meanings.items()},
    )


def _score_sections(report: Report, scores: ScoreReport) -> Iterator[Section]:
    card, has_roc = scores.card, scores.performances[0].has_both_classes
    roc = [chart_svg(charts.roc_chart(report, scores), height=380)] if has_roc else []
    yield Section("How well it scores", [score_tables.performance_table(report, scores), *roc])
    spreads = [charts.score_chart(report, scores, at) for at in range(len(report.datasets))]
    yield Section(
        "Scores and the cut-off",
        [score_tables.cut_off_table(report, scores), *(chart_svg(c, height=260) for c in spreads)],
        ["A row is accepted if it scores the cut-off or more."],
    )
    rates = chart_svg(charts.gains_chart(report, scores))
    yield Section("Gains by band of scores", [score_tables.gains_table(report, scores), rates])
    yield Section("The scorecard's columns", [score_tables.terms_table(card)])
    points = score_tables.points_table(card)
    yield Section("Points", [points], ["A row's score is the sum of its points."])


def _column_section(report: Report, column: ColumnReport) -> Section:
    figures = tables.overall_figures(column).items()
    notes = [" · ".join(f"{heading.title}: {heading.written(each)}" for heading, each in figures)]
    drawn = charts.drawn_groups(column)
    if len(drawn) < len(column.groups):
        notes.append(f"The {len(drawn)} largest of its {len(column.groups):,} groups are drawn.")
    parts: list[Table | str] = [chart_svg(charts.bins_chart(report, each)) for each in drawn]
    parts.append(tables.bins_table(report, column.groups).without(w.COLUMN))
    for each in drawn if report.segments else ():
        parts.append(chart_svg(charts.segment_chart(report, each)))
        if len(each.shown) <= MOST_SERIES:
            parts.append(tables.segment_table(report, each))
    return Section(column.name, parts, notes)


def _in_pieces(table: ShadedTable) -> Iterator[str]:
    for top in range(0, len(table.row_labels), _SHADED_ROWS):
        for left in range(0, len(table.column_labels), _SHADED_COLUMNS):
            down, across = slice(top, top + _SHADED_ROWS), slice(left, left + _SHADED_COLUMNS)
            piece = replace(
                table,
                row_labels=table.row_labels[down],
                column_labels=table.column_labels[across],
                shades=table.shades[down, across],
                texts=[row[across] for row in table.texts[down]],
            )
            yield chart_svg(piece, height=(len(piece.row_labels) + 3) * _SHADED_ROW_HEIGHT)
