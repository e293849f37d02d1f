from ..base.files import AnyPath, write_bytes
from ..tables.write import check_suffix
from .measures import Report

REPORT_SUFFIXES = (".html", ".xlsx")


def save_report(report: Report, path: AnyPath) -> None:
    # Only a report needs the libraries behind these, and they are slow to import.
    from .page import report_page
    from .workbook import report_workbook

    is_page = check_suffix(path, REPORT_SUFFIXES) == ".html"
    content = report_page(report).encode() if is_page else report_workbook(report)
    write_bytes(path, content)
