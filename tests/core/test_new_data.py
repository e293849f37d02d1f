"""Data that names a column differently, or leaves the order of day and month open."""

import pandas as pd
import pytest

from binstudio.core import group_data_into_bins
from binstudio.core.distributed.folder import Folder
from binstudio.core.tables import stream
from binstudio.core.tables.options import ReadOptions, WriteOptions
from binstudio.core.transforms.clusters import ClusterOptions, fit_clusters
from binstudio.core.transforms.new_data import NewDataOptions
from binstudio.core.transforms.normalize import NormalizeOptions, fit_normalize
from support import columns, command, error_of

TRAIN = pd.DataFrame({"age": [10, 20, 30, 40], "pay": [4, 3, 2, 1], "id": list("abcd")})
NEW = TRAIN.rename(columns={"age": "years"})
YEARS = NewDataOptions(use_instead={"age": "years"})


def bins(**options):
    return group_data_into_bins(TRAIN, n_bins=2, **options)[1]


@pytest.mark.parametrize(
    ("transform", "names"),
    [
        (bins(), ["years", "pay", "id", "age_quantized", "pay_quantized"]),
        (bins(output_mode="inplace"), ["age", "pay", "id"]),
        (bins(output_mode="result_only"), ["age_quantized", "pay_quantized"]),
        (fit_normalize(TRAIN, NormalizeOptions()), ["age", "pay", "id"]),
        (fit_clusters(TRAIN, ClusterOptions(2)), [*NEW, "group"]),
    ],
)
def test_a_stand_in_gives_what_the_column_would(transform, names):
    error = error_of(NewDataOptions().apply, transform, NEW)
    assert '"years" for "age"' in error.message and NewDataOptions(**error.remedy.changes) == YEARS
    expected = transform.apply(TRAIN).set_axis(names, axis=1)
    pd.testing.assert_frame_equal(YEARS.apply(transform, NEW), expected)


def test_a_remembered_choice_never_displaces_the_column_itself():
    both = TRAIN.assign(years=99)
    pd.testing.assert_frame_equal(YEARS.apply(bins(), both), bins().apply(both))


def test_a_column_may_stand_in_for_another_and_for_itself():
    found = NewDataOptions(use_instead={"pay": "age"}).apply(bins(), TRAIN[["age"]])
    assert columns(found) == {
        "age": [10, 20, 30, 40],
        "age_quantized": [1, 1, 2, 2],
        "pay_quantized": [2, 2, 2, 2],
    }


def test_only_a_likely_column_is_guessed():
    new = TRAIN.set_axis(["Age (years)", "zone", "note"], axis=1)
    error = error_of(NewDataOptions().apply, bins(), new)
    assert (error.code, error.field) == (1, "use_instead")
    assert error.remedy.changes == {"use_instead": {"age": "Age (years)"}}


@pytest.mark.parametrize("stream_from", [0, 10**9])
def test_the_commands_take_both_answers(tmp_path, capsys, monkeypatch, stream_from):
    monkeypatch.setattr(stream, "STREAM_FROM_BYTES", stream_from)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("day;pay\n2026-01-31;1,5\n2026-02-28;2,5\n")
    (tmp_path / "new.csv").write_text("when;wage\n01/02/2026;1,250\n")
    own = '{"day": {"mode": "calendar"}}'
    flags = ["--columns", "day", "--columns", "pay", "--n-bins", 2, "--per-column", own]
    assert command("bin", "old.csv", "-o", "o.csv", "--save-transform", "t.json", *flags) == 0
    stand_ins = ["--use-instead", "day=when", "--use-instead", "pay=wage"]
    for verb, answer, month in (("apply", "--day-first", "02"), ("report", "--no-day-first", "01")):
        job = [verb, "t.json", "new.csv", "-o", f"{verb}.csv"]
        assert command(*job) == 1 and "Use instead" in capsys.readouterr().err
        assert command(*job, *stand_ins) == 1 and "Day first" in capsys.readouterr().err
        assert command(*job, *stand_ins, answer) == 0
        assert f"2026-{month}" in (tmp_path / f"{verb}.csv").read_text()
    written = "when;wage;day_quantized;pay_quantized\n01/02/2026;1,250;2026-02;1\n"
    assert (tmp_path / "apply.csv").read_text() == written


def test_a_folder_may_name_the_column_either_way(tmp_path):
    files, outputs = ([tmp_path / f"{n}{end}.csv" for n in "ab"] for end in ("", "-out"))
    files[0].write_text("day,n\n01/02/2026,1\n")
    files[1].write_text("when,n\n13/02/2026,1\n")
    transform = group_data_into_bins(pd.DataFrame({"day": ["2026-01-31"]}), mode="calendar")[1]
    told = NewDataOptions(use_instead={"day": "when"})
    Folder.surveyed(tmp_path, files, ReadOptions()).apply(transform, outputs, WriteOptions(), told)
    assert [path.read_text()[-8:] for path in outputs] == ["2026-02\n"] * 2


def test_a_stand_in_raises_no_warning_of_pandas_in_a_wide_table():
    others = [TRAIN["age"].rename(f"c{n}") for n in range(120)]
    wide = pd.concat([TRAIN.rename(columns={"age": "years"}), *others], axis=1)
    binned = YEARS.apply(bins(), wide)
    assert binned["age_quantized"].equals(bins().apply(TRAIN)["age_quantized"])
