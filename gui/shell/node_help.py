"""Each node's offline help, made from its declarations."""

from html import escape

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QDialog, QTextBrowser, QWidget

from binstudio.nodes.node import StudioNode
from binstudio.nodes.reference import sections_of, summary_of

from ..widgets.basic import column, named


def show_help(parent: QWidget, node: StudioNode) -> None:
    parts = [f"<h2>{escape(node.title)}</h2><p>{escape(summary_of(type(node)))}</p>"]
    for heading, ports in (("Takes", node.takes), ("Gives", node.gives)):
        if ports:
            parts.append(f"<p><b>{heading}:</b> {', '.join(port.label for port in ports)}</p>")
    for heading, summary, parameters in sections_of(type(node)):
        parts.append(f"<h3>{escape(heading)}</h3>{summary and f'<p>{escape(summary)}</p>'}")
        parts += [
            f"<p><b>{escape(p.about.label)}.</b> {escape(p.about.help)}</p>" for p in parameters
        ]
    show_page(parent, f"Help: {node.title}", "".join(parts))


def show_page(parent: QWidget, title: str, page: str) -> None:
    dialog, browser = QDialog(parent), named(QTextBrowser(), title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    browser.document().setDocumentMargin(18)
    browser.setHtml(page)
    dialog.setLayout(column(browser))
    dialog.resize(600, 580)
    dialog.show()
