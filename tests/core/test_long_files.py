"""A long file is read in blocks. With tiny blocks, it must read just as it does in one."""

import pandas as pd
import pytest

from binstudio.core import group_data_into_bins, read_table, write_table
from binstudio.core.tables import stream
from binstudio.core.tables.text import text_file
from binstudio.core.tables.typed import parquet
from support import command, error_of, notices_of

HEAD = "Title\n\nid;a;b;\n"
ROWS = [f"r{n};{n};1.{n:03};\n" for n in range(600)]


@pytest.fixture
def tiny_blocks(monkeypatch):
    def shrink():
        monkeypatch.setattr(text_file, "BLOCK_BYTES", 1500)
        monkeypatch.setattr(text_file, "HELD_BYTES", 0)
        monkeypatch.setattr(stream, "STREAM_FROM_BYTES", 0)
        monkeypatch.setattr(parquet, "_CELLS_PER_PART", 300)

    return shrink


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "late_rows",
    [
        "r;007;2,5;\n",
        "r;1.5;2.5;late\n",
        "Müller;;;\n\n;;;\n",
        '"two\nlines";1;2;\n' * 300,
        '5" pipe;1\n',
        "r;9007199254740993;(3 €);\n",
    ],
    ids=lambda rows: rows[:12],
)
def test_blocks_give_the_same_table_and_notices(late_rows, encoding, tiny_blocks, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("".join([HEAD, *ROWS, late_rows, *ROWS]), encoding=encoding)
    expected, notices = read_table(path), notices_of(read_table, path)
    tiny_blocks()
    pd.testing.assert_frame_equal(read_table(path), expected)
    assert notices_of(read_table, path) == notices


def test_a_bad_line_far_down_is_named(tiny_blocks, tmp_path):
    (tmp_path / "long.csv").write_text("".join([HEAD, *ROWS, "1;2;3;4;5\n", *ROWS]))
    tiny_blocks()
    assert "Line 604 has 5 fields" in error_of(read_table, tmp_path / "long.csv").message


@pytest.mark.parametrize("source", ["in.csv", "in.parquet"])
@pytest.mark.parametrize("output", ["out.csv", "out.parquet", "out.xlsx"])
def test_streamed_apply_equals_apply(source, output, tiny_blocks, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(
        {
            "x": [*range(2000), 0.5],
            "n": pd.array([*range(2000), None]),
            "code": ["1"] * 2000 + ["é"],
        }
    )
    write_table(table, source)
    transform = group_data_into_bins(table[:1000], columns="x")[1]
    transform.save("t.json")
    write_table(transform.apply(table), f"whole-{output}")
    tiny_blocks()
    assert command("apply", "t.json", source, "-o", output) == 0
    pd.testing.assert_frame_equal(read_table(output), read_table(f"whole-{output}"))
    assert capsys.readouterr().err.startswith('Notice: 1,000 values of "x" lay outside')


def test_streamed_apply_names_a_stray_cell_far_down(tiny_blocks, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    group_data_into_bins(pd.DataFrame({"a": [1, 2]}))[1].save("t.json")
    (tmp_path / "in.csv").write_text("".join([HEAD, *ROWS, "r;tbd;1;\n", *ROWS]))
    tiny_blocks()
    assert command("apply", "t.json", "in.csv", "-o", "out.csv") == 1
    assert '"tbd" in row 604' in capsys.readouterr().err and not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(("middle", "last"), [("012", "1.5"), (" ", "word")])
def test_a_stretch_of_codes_or_spaces_among_numbers_keeps_its_text(
    middle, last, tiny_blocks, tmp_path
):
    cells = ["1.5"] * 800 + [middle] * 1600 + ["1.5"] * 800 + [last]
    (tmp_path / "long.csv").write_text("a,b\n" + "".join(f"{cell},1\n" for cell in cells))
    tiny_blocks()
    assert read_table(tmp_path / "long.csv")["a"].tolist() == cells
