from ..base.files import AnyPath, write_bytes
from ..tables.write import check_suffix
from .measures import Report
from .page import report_page
from .workbook import report_workbook

REPORT_SUFFIXES = (".html", ".xlsx")


def save_report(report: Report, path: AnyPath) -> None:
    is_page = check_suffix(path, REPORT_SUFFIXES) == ".html"
    content = report_page(report).encode() if is_page else report_workbook(report)
    write_bytes(path, content)
