"""A fresh Windows, as far as Wine makes one, on a screen of its own."""

import os
import shutil
import subprocess
import time
from pathlib import Path, PureWindowsPath

from PIL import ImageGrab

STAND_INS = Path(__file__).with_name("stand_ins")
USER = "Équipe données"
_OVERRIDES = (
    # Wine would offer downloads, write menus in the real home, and wait after a crash.
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    # A clean Windows has no C++ runtime, so Wine's own must not serve.
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140=n",
    "mscms,ucrtbase=n,b",
)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.3)
    return found


class Wine:
    def __init__(self, folder, display, pictures):
        self.drive = folder / "prefix" / "drive_c"
        self.profile = self.drive / "users" / USER
        self._pictures = pictures
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        }

    def boot(self, c_runtime):
        self.run("winecfg", "-v", "win10")
        # Or Qt takes the first font of all.
        fonts = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\FontSubstitutes"
        self.run("reg", "add", fonts, "/v", "MS Shell Dlg", "/d", "DejaVu Sans", "/f")
        self.shut_down()
        system = self.drive / "windows" / "system32"
        shutil.copy(c_runtime, system)  # Wine's own lacks functions that NumPy calls.
        for source in STAND_INS.glob("*.c"):
            made = system / f"{source.stem}.dll"
            self._linux("x86_64-w64-mingw32-gcc", "-shared", source, "-o", made)
        self.restart()

    def restart(self):
        self.shut_down()
        # Kept up, or Wine's services would start with each command, and hold its output open.
        self._linux("wineserver", "--persistent")
        self.run("cmd", "/c", "exit")

    def shut_down(self):
        """Ends every program in this prefix at once, as a power cut would."""
        subprocess.run(["wineserver", "-k"], env=self.variables)
        self._linux("wineserver", "-w")

    def name_of(self, path):
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:/", path))

    def start(self, *command, cwd=None, output=subprocess.DEVNULL, **variables):
        words = [self.name_of(word) if isinstance(word, Path) else word for word in command]
        return subprocess.Popen(
            ["wine", *words],
            cwd=cwd or self.variables["HOME"],
            env=self.variables | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )

    def run(self, *command, **options):
        assert self.start(*command, **options).wait() == 0

    def output_of(self, *command, **options):
        process = self.start(*command, output=subprocess.PIPE, **options)
        printed, complaints = (x.decode("cp1252", "replace") for x in process.communicate())
        assert process.returncode == 0, printed + complaints
        return printed.replace("\r\n", "\n")

    def registry(self, key):
        """The key's values and subkeys, as text."""
        file = Path(self.variables["HOME"], "exported.reg")
        file.unlink(missing_ok=True)
        self.start("reg", "export", key, file).wait()
        return file.read_text("utf-16").replace("\\\\", "\\") if file.exists() else ""

    def windows(self, title):
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.run(search, env=self.variables, capture_output=True).stdout.split()

    def press(self, *keys):
        self._linux("xdotool", "key", "--delay", "200", *keys)

    def enter(self, text):
        """By pasting, since xdotool sometimes mistypes an accent."""
        copy = ["xclip", "-selection", "clipboard"]
        subprocess.run(copy, input=text.encode(), env=self.variables, stderr=subprocess.DEVNULL)
        time.sleep(3)  # Wine looks at the clipboard only now and then.
        self.press("ctrl+v", "Return")

    def look_at(self, title, picture):
        """Waits for a window, brings it forward, and keeps a picture of it."""
        wait_for(lambda: self.windows(title))
        time.sleep(2)  # Nothing tells us when it has been painted.
        # Wine does not give the keyboard back when a file chooser closes.
        self._linux("xdotool", "windowactivate", self.windows(title)[-1])
        time.sleep(1)
        self.take_picture(picture)

    def take_picture(self, picture):
        ImageGrab.grab(xdisplay=self.variables["DISPLAY"]).save(self._pictures / f"{picture}.png")

    def _linux(self, *command):
        subprocess.run(command, env=self.variables, check=True)
