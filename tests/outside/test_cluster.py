import logging
import os
import signal
import threading

import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from binstudio.core import group_data_into_bins, load_transform, read_table
from support import command

pytestmark = pytest.mark.filterwarnings("ignore")

WORKER_BYTES, FILES, ROWS = 600_000_000, 80, 2_000_000


def part(number):
    return pd.DataFrame({"x": np.random.default_rng(number).lognormal(size=ROWS)})


def test_more_data_than_the_workers_can_hold_with_one_killed_midway(tmp_path):
    assert FILES * ROWS * 8 > 2 * WORKER_BYTES
    (tmp_path / "in").mkdir()
    for number in range(FILES):
        part(number).to_parquet(tmp_path / "in" / f"{number:03}.parquet", use_dictionary=False)
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            memory_limit=WORKER_BYTES,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=tmp_path,
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as watcher,
    ):
        victim, finished, killed = min(watcher.run(os.getpid).values()), threading.Event(), []

        def kill_once_sorting_is_under_way():
            while not finished.wait(0.1):
                held = [key for keys in watcher.has_what().values() for key in keys]
                if sum("_ascending" in str(key) for key in held) > FILES // 3:
                    os.kill(victim, signal.SIGKILL)
                    return killed.append(victim)
            return None

        (killer := threading.Thread(target=kill_once_sorting_is_under_way)).start()
        flags = ["--scheduler", cluster.scheduler_address, "--save-transform", tmp_path / "t.json"]
        status = command(
            "bin", tmp_path / "in", "-o", tmp_path / "out", "--output-mode", "result_only", *flags
        )
        finished.set()
        killer.join()
    assert status == 0 and killed
    binned, expected = group_data_into_bins(pd.concat(map(part, range(FILES))))
    assert load_transform(tmp_path / "t.json").edges == expected.edges
    last = read_table(tmp_path / "out" / f"{FILES - 1:03}.parquet")["x_quantized"]
    assert np.array_equal(last, binned["x_quantized"].iloc[-ROWS:])


def test_a_folder_of_csv_files_on_the_default_cluster(tmp_path, capsys):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.csv").write_text("v;zip\n1.000;11\n2.000;12\n")
    (tmp_path / "in" / "b.csv").write_text("zip;V\n007;2,5\n008;4000\n")
    saved = ["--save-transform", tmp_path / "t.json"]
    assert command("bin", tmp_path / "in", "-o", tmp_path / "out", "--n-bins", 2, *saved) == 0
    assert load_transform(tmp_path / "t.json").edges == {"v": [1500]}
    assert (tmp_path / "out" / "b.csv").read_text() == "zip;V;v_quantized\n007;2,5;1\n008;4000;2\n"
    assert command("apply", tmp_path / "t.json", tmp_path / "in", "-o", tmp_path / "out") == 1
    (tmp_path / "in" / "c.csv").write_text("w\n1\n")
    assert command("apply", tmp_path / "t.json", tmp_path / "in", "-o", tmp_path / "new") == 1
    assert '"c.csv": The dataset has no column "v"' in capsys.readouterr().err
