"""The two programs that start Python, and the pictures that they and the installer show."""

from pathlib import Path
from string import Template

from PIL import Image
from qtpy.QtCore import QSize
from qtpy.QtGui import QImageReader

from .places import HERE, PACKAGES, PROJECT, PYTHON_DLL, RUNTIME, VERSION, run

_COMPILER = "x86_64-w64-mingw32-"
# Named as pip names them.
_PROGRAMS = {"binstudio.exe": ["-mconsole"], "binstudio-app.exe": ["-mwindows", "-DWINDOWED"]}


def draw_pictures(work: Path) -> None:
    reader = QImageReader(str(PROJECT / "gui" / "art" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    reader.read().save(str(work / "icon.png"))
    with Image.open(work / "icon.png") as icon:
        icon.save(work / "icon.ico")
        # Beside the first and last pages, at twice NSIS's size for the sake of dense screens.
        side = Image.new("RGB", (328, 628), "#e8f1fb")
        side.paste(icon, (36, 48), icon)
        side.save(work / "side.bmp")


def add_to(payload: Path, work: Path) -> None:
    details = Template((HERE / "launcher.rc").read_text()).substitute(
        version=VERSION, numbers=VERSION.replace(".", ",")
    )
    (work / "launcher.rc").write_text(details)
    run(f"{_COMPILER}windres", f"-I{HERE}", "launcher.rc", "resources.o", cwd=work)
    names = f'-DRUNTIME=L"{RUNTIME}"', f'-DPYTHON_DLL=L"{PYTHON_DLL}"'
    for program, kind in _PROGRAMS.items():
        sources = HERE / "launcher.c", work / "resources.o"
        options = "-municode", "-Os", "-s", "-Wall", "-Werror", *kind, *names
        run(f"{_COMPILER}gcc", *options, *sources, "-o", payload / program)
    # `binstudio launcher` looks here for the program that its shortcut is to start.
    up = "../" * len(PACKAGES.parts)
    (about,) = (payload / PACKAGES).glob("binstudio-*.dist-info")
    (about / "RECORD").write_text("".join(f"{up}{program},,\n" for program in _PROGRAMS))
