import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from binstudio.core import group_data_into_bins, read_table
from binstudio.gui.ryven import PACKAGE_FOLDER
from support import command

LEFT = "no", "yes"


def test_a_project_with_our_nodes_saves_and_reopens_in_stock_ryven(people, tmp_path, capsys):
    assert command("ryven-path") == 0
    project, folder = tmp_path / "project.json", capsys.readouterr().out.strip()
    script = [sys.executable, Path(__file__).with_name("in_ryven.py"), folder, people, project]
    for _ in ("build and save", "reopen"):
        output = subprocess.check_output(
            script, text=True, env=os.environ | {"HOME": str(tmp_path)}
        )
        assert json.loads(output.splitlines()[-1]) == {
            "fields": ["mode", "edges"],
            "counts": [18, 47, 35],
            "young": [18, 2, 0],
        }
    assert project.stat().st_size < 20_000


@pytest.mark.filterwarnings("ignore::binstudio.core.base.notices.Notice")
def test_dates_weights_groups_and_one_columns_settings_work_in_the_inspector(tmp_path):
    rows = "".join(
        f"01/02/{1950 + 3 * n},03/01/2026,t{n % 3},{n * n},{'AB'[n % 2]},{1 + n},{LEFT[n < 9]}\n"
        for n in range(16)
    )
    files = [tmp_path / "old.csv", tmp_path / "new.csv"]
    for path, pay in zip(files, ["pay", "wage"], strict=True):
        path.write_text(f"born,seen,town,{pay},shop,w,left\n{rows}")
    script = [sys.executable, Path(__file__).with_name("in_ryven_settings.py"), PACKAGE_FOLDER]
    home = os.environ | {"HOME": str(tmp_path)}
    output = subprocess.check_output([*script, *files], text=True, env=home)
    age = {"as_of": "seen", "time_unit": "years", "round_to": 10, "descending": True}
    expected, _ = group_data_into_bins(
        read_table(files[0]),
        columns=["born", "town", "pay"],
        n_bins=2,
        day_first=True,
        weight="w",
        within=["shop"],
        per_column={"town": {"mode": "categories"}, "born": age | {"new_name": "age"}},
    )
    assert json.loads(output.splitlines()[-1]) == expected.iloc[:, -3:].astype(str).to_dict("list")
