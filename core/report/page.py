"""The report as one HTML page that needs no other file and runs no script."""

from html import escape

import pandas as pd

from .chart import MOST_BINS_DRAWN, chart
from .measures import ColumnReport, Report
from .wording import findings, meanings, shown

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2933; max-width: 940px; margin: 40px auto;
  padding: 0 24px }
h1 { font-size: 28px; margin: 0 0 4px } h2 { font-size: 19px; margin: 40px 0 4px }
section { break-inside: avoid; overflow-x: auto } svg { width: 100%; margin-top: 8px }
.quiet, dd { color: #5a6775; margin: 0 0 8px } dt { font-weight: 600 }
.findings { background: #eef5fc; border-left: 4px solid #2f7fd0; padding: 14px 18px 14px 36px }
table { border-collapse: collapse; width: 100%; font-size: 13px;
  font-variant-numeric: tabular-nums }
th { color: #5a6775; font-weight: 600; vertical-align: bottom; border-bottom: 2px solid #cfd7df }
th, td { padding: 5px 8px; text-align: right } td { border-bottom: 1px solid #e6ebf0 }
.text { text-align: left } td.text { white-space: nowrap }
"""


def report_page(report: Report) -> str:
    glossary = "".join(
        f"<dt>{term}</dt><dd>{escape(text)}</dd>" for term, text in meanings(report).items()
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Bin report</title><style>{_STYLE}</style></head><body>
<h1>Bin report</h1><p class="quiet">{escape(report.description)}</p>
<ul class="findings">{"".join(f"<li>{escape(line)}</li>" for line in findings(report))}</ul>
<section><h2>The columns at a glance</h2>{_table(report.summary())}</section>
{"".join(map(_section, report.columns))}
{glossary and f"<section><h2>What the figures mean</h2><dl>{glossary}</dl></section>"}
</body></html>
"""


def _section(column: ColumnReport) -> str:
    figures = [f"{name}: {shown(name, value)}" for name, value in column.overall.items()]
    if len(column.bins) > MOST_BINS_DRAWN:
        figures.append(f"The chart shows the first {MOST_BINS_DRAWN} bins")
    return (
        f'<section><h2>{escape(column.name)}</h2><p class="quiet">{escape(" · ".join(figures))}</p>'
        f"{chart(column)}{_table(column.bins.drop(columns='Column'))}</section>\n"
    )


def _table(table: pd.DataFrame) -> str:
    names = list(table.columns)
    styles = ["" if table[name].dtype.kind in "iuf" else ' class="text"' for name in names]

    def row(tag: str, cells: list[str]) -> str:
        pairs = zip(styles, cells, strict=True)
        return (
            f"<tr>{''.join(f'<{tag}{style}>{escape(cell)}</{tag}>' for style, cell in pairs)}</tr>"
        )

    body = (row("td", list(map(shown, names, values))) for values in table.itertuples(index=False))
    return f"<table>{row('th', names)}{''.join(body)}</table>"
