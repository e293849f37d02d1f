"""The installer's whole life, under Wine. Pictures are left in build/installer/pictures."""

import filecmp
import shutil
from pathlib import Path

import pefile
import pytest

from binstudio.nodes.examples import copy_examples
from binstudio.nodes.flow_file import save_flow
from support import Experiment, add, command

from ..pack import pack
from ..places import PACKAGES, VERSION
from .wine import wait_for

pytestmark = pytest.mark.timeout(900, func_only=True)

PROGRAMS_LIST = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Bin Studio"
SHORTCUT = Path("AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Bin Studio.lnk")
SETTINGS = Path("AppData/Local/Bin Studio")
UNINSTALLER = Path("Uninstall Bin Studio.exe")


def test_the_download_is_small(setup, request):
    if request.config.getoption("quick"):
        pytest.skip("it is not compressed")
    assert setup.stat().st_size < 150e6


def test_it_asks_for_no_rights_and_opens_no_console(setup, payload):
    for program in (setup, payload / "binstudio-app.exe"):
        with pefile.PE(program, fast_load=True) as binary:
            kind = pefile.SUBSYSTEM_TYPE[binary.OPTIONAL_HEADER.Subsystem]
        assert kind == "IMAGE_SUBSYSTEM_WINDOWS_GUI"
        assert b'level="asInvoker"' in program.read_bytes()


def test_licences_and_bytecode_are_carried(payload):
    licences = payload / "Licences"
    for name in ("python", "vc14_runtime", "libffi", "numpy", "pyarrow", "ryvencore", "liac-arff"):
        assert files_in(licences / name)
    for name in ("LGPL-3.0", "GPL-3.0", "Apache-2.0", "FTL"):
        assert (licences / "Standard texts" / f"{name}.txt").stat().st_size > 5000
    qt = {file.stem for file in payload.rglob("Qt6*.dll")}
    assert qt == {"Qt6Core", "Qt6Gui", "Qt6Svg", "Qt6Widgets"}  # Each is under the LGPL.
    modules = list((payload / PACKAGES.parent).rglob("*.py"))
    assert len(list(payload.rglob("*.pyc"))) == len(modules) > 1000


def test_install_do_the_main_job_and_uninstall(wine, setup, payload):
    folder = wine.profile / "AppData/Local/Programs/Bin Studio"
    flow, result = main_job(wine.profile / "Mes données")
    # Longer than any text that NSIS can hold.
    set_up_another_python(wine, Path=";".join(rf"%SystemDrive%\tool {n}" for n in range(60)))
    before, variables = files_in(wine.drive), wine.registry(r"HKCU\Environment")

    installing = wine.start(setup)
    for page in ("welcome", "folder", "copying"):
        wine.look_at("Bin Studio Setup", f"install-{page}")
        wine.press("Return")
    wait_for((wine.profile / SHORTCUT).exists)
    wine.look_at("Bin Studio Setup", "install-done")
    wine.press("Return")
    assert installing.wait() == 0
    wine.look_at("– Bin Studio$", "app-welcome")
    close_the_app(wine)
    assert f'"DisplayVersion"="{VERSION}"' in wine.registry(PROGRAMS_LIST)

    run_from_the_shortcut(wine, flow, result)
    close_the_app(wine)
    assert (wine.profile / SETTINGS / "binstudio.log").read_text() == ""
    assert_installed(payload, folder)

    wine.run(folder / UNINSTALLER)
    wine.look_at("Bin Studio Uninstall", "uninstall")
    wine.press("Return")
    wait_for(lambda: not wine.registry(PROGRAMS_LIST))
    wine.look_at("Bin Studio Uninstall", "uninstall-done")
    wine.press("Return")
    wait_for(lambda: not wine.windows("Bin Studio"))
    assert not folder.exists()
    settings = {SETTINGS / "preferences.ini", SETTINGS / "binstudio.log"}
    expected = {(wine.profile / name).relative_to(wine.drive) for name in (result, *settings)}
    # Windows deletes NSIS's copy of the uninstaller from Temp.
    assert {name for name in files_in(wine.drive) ^ before if "Temp" not in name.parts} == expected
    assert wine.registry(r"HKCU\Environment") == variables


def test_the_command_gives_what_it_gives_on_linux(wine, setup, tmp_path):
    set_up_another_python(wine)
    wine.run(setup, "/S")
    wine.restart()  # Wine reads the new PATH only when it starts.
    here, there = tmp_path / "examples", wine.profile / "Exemples à voir"
    wine.output_of("cmd", "/c", "binstudio", "examples", there)
    flows = copy_examples(here)
    given = files_in(here)
    for flow in flows:
        assert command("run", flow) == 0
        wine.output_of("cmd", "/c", "binstudio", "run", there / flow.name)
    assert files_in(there) == files_in(here) > given
    for table in here.glob("*.csv"):
        assert (there / table.name).read_bytes() == table.read_bytes()
    assert wine.start("cmd", "/c", "binstudio", "run", "missing.flow.json").wait() == 1
    assert wine.output_of("cmd", "/c", "binstudio", "launcher").endswith("Bin Studio.lnk\n")


def test_an_upgrade_and_an_uninstall_keep_all_that_is_the_users(wine, setup, payload, tmp_path):
    chosen = wine.profile / "Mes données"
    folder = chosen / "Bin Studio"
    flow, result = main_job(folder)
    (chosen / "binstudio.exe").write_text("the user's own")
    earlier = earlier_version(payload, tmp_path)
    # NSIS takes /D= only without quotes, which Wine puts round a word that holds a space.
    wine.run(earlier, "/S", *f"/D={wine.name_of(chosen)}".split())
    assert (folder / PACKAGES / "dropped" / "since.py").exists()
    (note := folder / PACKAGES / "note.txt").write_text("the user's own")
    own = {chosen / "binstudio.exe", note, result, *flow.parent.glob("*.csv"), flow}

    run_from_the_shortcut(wine, flow, result)
    wine.press("ctrl+l")  # Tidying the layout makes unsaved work.
    wait_for(lambda: list((wine.profile / SETTINGS).glob("unsaved/*.json")))
    in_use = files_in(folder)
    assert wine.start(setup, "/S").wait() == 2
    uninstall_in_place = f"_?={wine.name_of(folder)}".split()
    assert wine.start(folder / UNINSTALLER, "/S", *uninstall_in_place).wait() == 2
    waiting = wine.start(setup)
    for _ in ("welcome", "folder"):
        wine.look_at("Bin Studio Setup", "upgrade-folder")
        wine.press("Return")
    wine.look_at("Bin Studio Setup", "upgrade-while-running")
    assert files_in(folder) == in_use

    wine.restart()
    waiting.wait()
    own |= {wine.profile / SETTINGS / name for name in files_in(wine.profile / SETTINGS)}
    contents = {file: file.read_bytes() for file in own}
    wine.run(setup, "/S")
    assert_installed(payload, folder, beside=own)
    assert f'"DisplayVersion"="{VERSION}"' in wine.registry(PROGRAMS_LIST)
    assert wine.output_of("reg", "query", r"HKCU\Environment").count("Bin Studio") == 1
    assert {file: file.read_bytes() for file in own} == contents

    wine.run("start", wine.profile / SHORTCUT)
    wine.look_at("^Bin Studio$", "app-recovery")
    wine.press("Return")
    wait_for(lambda: wine.windows(r"^Ages\* – Bin Studio$"))
    wine.restart()

    contents = {file: file.read_bytes() for file in own if chosen in file.parents}
    wine.run(folder / UNINSTALLER, "/S")
    wait_for(lambda: not wine.registry(PROGRAMS_LIST))
    assert {chosen / name: (chosen / name).read_bytes() for name in files_in(chosen)} == contents
    assert list((wine.profile / SETTINGS).glob("unsaved/*.json"))
    assert not (wine.profile / SHORTCUT).exists()


def test_it_refuses_where_it_cannot_work(wine, setup):
    (wine.drive / "taken").mkdir()
    (in_the_way := wine.drive / "taken" / "Bin Studio").touch()
    for folder in (r"C:\taken", "C:\\" + "long" * 50):
        assert wine.start(setup, "/S", f"/D={folder}").wait() == 2
    wine.run("winecfg", "-v", "win81")
    assert wine.start(setup, "/S").wait() == 2
    assert not wine.registry(PROGRAMS_LIST)
    assert list(wine.drive.rglob("Bin Studio")) == [in_the_way]


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


def assert_installed(payload, folder, beside=()):
    carried = files_in(payload)
    assert {name for name in files_in(folder) - carried if folder / name not in beside} == {
        UNINSTALLER
    }
    assert filecmp.cmpfiles(payload, folder, carried, shallow=False)[1:] == ([], [])


def main_job(folder):
    """A flow that fits two bins and applies them to new rows, and the file that it will write."""
    folder.mkdir(parents=True)
    (folder / "âges.csv").write_text("âge\n" + "".join(f"{n}\n" for n in range(100)), "utf-8")
    (folder / "new.csv").write_bytes("âge;ville\r\n5;Nîmes\r\n49,5;b\r\n50;c\r\n".encode("cp1252"))
    flow, result = Experiment("Ages"), folder / "résultat.csv"
    old, new = (add(flow, "import_data", path=folder / name) for name in ("âges.csv", "new.csv"))
    bins = add(flow, "group_data_into_bins", old, mode="equal_width", n_bins=2)
    add(flow, "export_data", add(flow, "apply_transformation", (bins, 1), new), path=result)
    save_flow(flow, folder / "ages.flow.json")
    return folder / "ages.flow.json", result


def run_from_the_shortcut(wine, flow, result):
    wine.run("start", wine.profile / SHORTCUT)
    wine.look_at("– Bin Studio$", "app-welcome")
    wine.press("ctrl+o")
    wine.look_at("^Open", "app-choosing")
    wine.enter(wine.name_of(flow))
    wine.look_at("^Ages – Bin Studio$", "app-opened")
    wine.press("F5")
    wait_for(result.exists)
    wine.look_at("^Ages – Bin Studio$", "app-done")
    rows = ["âge;ville;âge_quantized", "5;Nîmes;1", "49,5;b;1", "50;c;2"]
    assert result.read_bytes().decode("cp1252").splitlines() == rows


def close_the_app(wine):
    wine.press("ctrl+q")
    wait_for(lambda: "binstudio" not in wine.output_of("tasklist"))


def set_up_another_python(wine, **more):
    """Variables that would break any Python that heeded them."""
    other = wine.drive / "other"
    other.mkdir()
    (other / "click.py").write_text("raise SystemExit('This is the wrong click.')")
    values = dict.fromkeys(["PYTHONPATH", "PYTHONHOME", "QT_PLUGIN_PATH"], wine.name_of(other))
    for name, value in (values | {"QT_API": "pyqt5"} | more).items():
        wine.run("reg", "add", r"HKCU\Environment", "/v", name, "/t", "REG_EXPAND_SZ", "/d", value)
    wine.restart()


def earlier_version(payload, folder):
    shutil.copytree(payload, folder / "payload")
    (folder / "payload" / PACKAGES / "dropped").mkdir()
    (folder / "payload" / PACKAGES / "dropped" / "since.py").touch()
    return pack(folder / "payload", payload.parent, folder, "0.1.0", compress=False)
