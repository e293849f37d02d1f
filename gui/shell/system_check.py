"""Says which package to install where Linux lacks a library that Qt needs. It imports no Qt."""

import ctypes
import os
import sys

from binstudio.core.base.errors import Code, StudioError

# Each library, with its package on Debian or Ubuntu and on Fedora.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
}


def check_system(needs_display: bool) -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    uses_x11 = needs_display and platform == "xcb"
    libraries = _ALWAYS | (_FOR_X11 if uses_x11 else {})
    if missing := [packages for name, packages in libraries.items() if not _loads(name)]:
        debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*missing, strict=True))
        raise StudioError(
            Code.FAILED,
            f"The window needs system libraries that are missing. On Debian or Ubuntu, run "
            f"`sudo apt install {debian}`. On Fedora, run `sudo dnf install {fedora}`.",
        )
    if uses_x11 and not os.environ.get("DISPLAY"):
        message = "There is no display to open the window on. `binstudio run FLOW` needs none."
        raise StudioError(Code.FAILED, message)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
