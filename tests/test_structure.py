"""How the source hangs together."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from binstudio.core.base.notices import collect_notices, notify_count
from binstudio.core.base.subclasses import kinds_in
from binstudio.core.binning.mode import Mode
from binstudio.core.kernels.chunks import CHUNK, map_ahead, map_chunks


def test_a_kind_is_found_however_far_down_it_is():
    found = kinds_in("binstudio.core.binning.modes", Mode, "key")
    assert Mode not in found["quantiles"].__bases__ and len(set(found.values())) == len(found)


def test_notices_from_pool_threads_arrive_and_add_up():
    with collect_notices() as notices:
        pieces = map_chunks(lambda piece: notify_count(1, "piece"), 40 * CHUNK)
        list(map_ahead(lambda count: notify_count(count, "piece"), [100, 200]))
    assert [each.message for each in notices] == [f"{len(pieces) + 300} pieces"]


def test_no_files_import_each_other_in_a_circle():
    layers = (f"binstudio.{layer}" for layer in ("core", "nodes", "gui", "cli"))
    graph = grimp.build_graph(*layers, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


BRIEF_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from binstudio.core.base import lazy_polars as pl
for _ in range(30):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda text: pl.Series([text] * 1000), "abc"))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="only there does polars use mimalloc")
def test_polars_outlives_the_thread_that_first_used_it():
    assert subprocess.run([sys.executable, "-c", BRIEF_THREADS]).returncode == 0
