"""How the source hangs together."""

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
