"""Each kind of column gives the same in parts as whole: on Dask, streamed, and by folder."""

import dask.dataframe as dd
import pandas as pd
import pytest
from export_cases import applied, rows_of
from export_kinds import FITTED_ROWS, KINDS, every_kind

from binstudio.core import group_data_into_bins, read_table
from binstudio.core.base.notices import collect_notices
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.distributed import fit
from binstudio.core.distributed.folder import Folder
from binstudio.core.tables import stream
from binstudio.core.tables.options import ReadOptions, WriteOptions
from binstudio.core.tables.text import text_file
from binstudio.core.tables.typed import parquet
from binstudio.core.transforms.on_files import apply_to_file
from support import error_of, notices_of

pytestmark = pytest.mark.filterwarnings("ignore::binstudio.core.base.notices.Notice")

AMBIGUOUS, DAY_FIRST, MONTH_FIRST = ["01/02/2026"] * 40, ["13/03/2025"], ["03/13/2025"]


def in_parts(table, parts=4):
    return dd.from_pandas(table, npartitions=parts)


def months(days):
    return group_data_into_bins(pd.DataFrame({"day": days}), mode="calendar")[1]


@pytest.mark.parametrize("kind", KINDS)
def test_dask_fits_and_applies_every_kind(kind):
    new, options = every_kind(), {"target": "y", **KINDS[kind]}
    transform = group_data_into_bins(new[:FITTED_ROWS], **options)[1]
    assert group_data_into_bins(in_parts(new[:FITTED_ROWS]), **options)[1] == transform
    made = list(transform.recipe().rules)
    found = transform.apply(in_parts(new))[made].compute()
    pd.testing.assert_frame_equal(found, applied(transform, new)[made])


@pytest.mark.parametrize("options", [{"mode": "calendar"}, {"columns": ["day"]}, {}])
def test_columns_that_start_with_blanks_show_their_type_later(options):
    late = [None] * 2 * fit.ROWS_GLANCED_AT
    table = pd.DataFrame({"day": late + AMBIGUOUS + DAY_FIRST, "x": late + list(range(41))})
    expected = group_data_into_bins(table, **options)[1]
    assert group_data_into_bins(in_parts(table), **options)[1] == expected


def test_dask_tells_day_from_month_by_the_other_dates():
    table = pd.DataFrame({"day": AMBIGUOUS + AMBIGUOUS[:1], "other": AMBIGUOUS + MONTH_FIRST})
    binned = group_data_into_bins(in_parts(table), mode="calendar", columns=["day"])[0]
    assert set(binned["day_quantized"].compute()) == {"2026-01"}


def on_dask(transform, table, folder):
    return transform.apply(in_parts(table)).compute()


def streamed(suffix):
    def run(transform, table, folder):
        source, output = folder / f"in{suffix}", folder / "out.parquet"
        table.to_csv(source, index=False) if suffix == ".csv" else table.to_parquet(source)
        apply_to_file(transform, (source, output), (ReadOptions(), WriteOptions()))
        return read_table(output)

    return run


def by_folder(transform, table, folder):
    files, outputs = [folder / "a.csv", folder / "b.csv"], [folder / f"{n}.parquet" for n in "ab"]
    table[:20].to_csv(files[0], index=False)
    table[20:].rename(columns=str.upper).to_csv(files[1], index=False)
    Folder.surveyed(folder, files, ReadOptions()).apply(transform, outputs, WriteOptions())
    return pd.concat(map(read_table, outputs))


@pytest.fixture(params=[on_dask, streamed(".csv"), streamed(".parquet"), by_folder])
def route(request, monkeypatch, tmp_path):
    monkeypatch.setattr(stream, "STREAM_FROM_BYTES", 0)
    monkeypatch.setattr(text_file, "BLOCK_BYTES", 100)
    monkeypatch.setattr(parquet, "_CELLS_PER_PART", 20)
    return lambda transform, **table: request.param(
        transform, pd.DataFrame(table).assign(n=1), tmp_path
    )


@pytest.mark.parametrize("fitted_on", [MONTH_FIRST, ["2025-03-13"]])
def test_the_last_part_settles_day_and_month_and_the_periods_for_all(route, fitted_on):
    found = route(months(fitted_on), day=[*AMBIGUOUS, "14/01/2020"])["day_quantized"]
    assert found.tolist() == ["2026-02"] * 40 + ["2020-01"]
    assert [each for each in found.cat.categories if each != "2025-03"] == ["2020-01", "2026-02"]


def test_both_orders_are_refused_though_no_part_has_both(route):
    error = error_of(route, months(DAY_FIRST), day=DAY_FIRST + AMBIGUOUS + MONTH_FIRST)
    assert "Write all its dates the same way" in error.message


def test_notices_that_name_categories_add_up(route, request):
    if "on_dask" in request.node.name:
        pytest.skip("a lazy frame has no notices about values")
    towns = [f"town {n % 9}" for n in range(50, 0, -1)]
    _, transform = group_data_into_bins(pd.DataFrame({"town": ["town 0"]}), mode="categories")
    whole = notices_of(transform.apply, pd.DataFrame({"town": towns}))
    with collect_notices() as notices:
        route(transform, town=towns)
    assert whole.endswith('45 rows: "town 1", "town 2", "town 3", "town 4", "town 5" and others.')
    assert [each.message for each in notices if "not seen" in each.message] == [whole]


def test_a_folder_is_fitted_as_its_rows_would_be(tmp_path):
    table = every_kind()[["spelt", "town", "shop", "x", "y"]].assign(w=lambda t: t["y"] + 1)
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    table[:7].to_csv(files[0], index=False)
    table[7:].to_csv(files[1], index=False)
    table.to_csv(tmp_path / "all.txt", index=False)
    own = {"spelt": {"mode": "calendar"}, "town": {"mode": "categories"}}
    options = {"columns": [*own, "x"], "per_column": own, "within": ["shop"], "weight": "w"}
    found = Folder.surveyed(tmp_path, files, ReadOptions()).fit(BinningOptions.read(options))
    expected = group_data_into_bins(read_table(tmp_path / "all.txt"), **options)[1]
    assert rows_of(found.details()) == rows_of(expected.details())


def test_codes_stay_apart_though_no_file_of_a_folder_has_both(tmp_path):
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path, code in zip(files, ["345.1", "345.10"], strict=True):
        path.write_text(f"code,x\n{code},1\n401.9,2\n")
    options = BinningOptions.read({"columns": ["code"], "mode": "categories"})
    found = Folder.surveyed(tmp_path, files, ReadOptions()).fit(options)
    assert found.details()["Range"].tolist()[:3] == ["401.9", "345.1", "345.10"]


def test_all_parts_count_up_to_one_day_though_midnight_passes():
    table = pd.DataFrame({"day": ["2026-01-31", "2026-02-28"]})
    _, transform = group_data_into_bins(table, as_of="today")
    assert transform.counts_to_today and not transform.settled_on(table).counts_to_today


def test_bins_fitted_on_a_folder_remember_its_decimal_mark(tmp_path):
    files = [tmp_path / "a.tsv", tmp_path / "b.tsv"]
    files[0].write_text("x\ty\n980\ta\n")
    files[1].write_text("x\ty\n2.400,25\ta\n")
    (new := tmp_path / "new.tsv").write_text("x\ty\n3.251\ta\n980\ta\n")
    bins = Folder.surveyed(tmp_path, files, ReadOptions()).fit(BinningOptions.read({"n_bins": 2}))
    apply_to_file(bins, (new, out := tmp_path / "out.tsv"), (ReadOptions(), WriteOptions()))
    assert read_table(out)["x_quantized"].tolist() == [2, 1]
