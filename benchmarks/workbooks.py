"""A workbook binned to a workbook, beside pandas with its fastest reader and writer.

uv run python benchmarks/workbooks.py [ROWS]
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
import xlsxwriter
from measure import (
    BINSTUDIO,
    mixed_table,
    print_heading,
    print_row,
    process_megabytes,
    side_by_side,
)

PANDAS_SCRIPT = """import sys, pandas as pd
table = pd.read_excel(sys.argv[1], engine="calamine")
table["x0_quantized"] = pd.qcut(table.x0, 10, labels=False) + 1
table.to_excel(sys.argv[2], index=False, engine="xlsxwriter")
"""


def mixed_workbook(path, rows):
    """With shared strings, as Excel writes them, and a number format on half its columns."""
    table = mixed_table(rows)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.set_column(0, 4, 12, book.add_format({"num_format": "#,##0.00"}))
        for number, row in enumerate([table.columns, *table.rows()]):
            sheet.write_row(number, 0, row)


def main(rows=100_000):
    with tempfile.TemporaryDirectory() as name:
        source, *outputs = (Path(name) / f"{each}.xlsx" for each in ("in", "peer", "new", "copy"))
        mixed_workbook(source, int(rows))
        ours = [*BINSTUDIO, "bin", source, "--columns", "x0", "--overwrite"]
        starts = {
            "pandas with calamine and XlsxWriter": [sys.executable, "-c", PANDAS_SCRIPT, source],
            "`binstudio bin`": [*ours, "-o"],
            "`binstudio bin --keep-workbook`": [*ours, "--keep-workbook", "-o"],
        }
        commands = [[*start, path] for start, path in zip(starts.values(), outputs, strict=True)]
        times, _ = side_by_side([partial(subprocess.run, each, check=True) for each in commands], 3)
        theirs, *others = (pd.read_excel(path, engine="calamine") for path in outputs)
        for table in others:
            pd.testing.assert_frame_equal(table, theirs)
        print_heading("Program", "Time", "Ratio", "Peak memory")
        for title, command, time in zip(starts, commands, times, strict=True):
            memory = f"{process_megabytes(command):,.0f} MB"
            print_row(title, f"{time * 1000:,.0f} ms", f"{times[0] / time:.1f}x", memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
