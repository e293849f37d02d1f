"""Getting Python and the libraries, as built for Windows."""

from pathlib import Path

from .places import PROJECT, PYTHON, run


def conda_python(folder: Path, platform: str) -> None:
    source = "--override-channels", "--channel=conda-forge", f"--platform={platform}"
    run("micromamba", "create", "-qy", "--prefix", folder, *source, f"python={PYTHON}")


def app_and_libraries(folder: Path, work: Path) -> None:
    # By way of a source archive, so that no file from an earlier build gets in.
    run("uv", "build", "-q", PROJECT, "--out-dir", work)
    (app,) = work.glob("*.whl")
    # polars' usual engine crashes on a processor without AVX2. This one runs on any.
    windows_wheels(folder, app, "polars[rtcompat]")


def windows_wheels(folder: Path, *wanted: str | Path) -> None:
    target = "--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"
    run("uv", "pip", "install", "-q", *target, "--target", folder, *wanted)
