"""Turning the payload into one program, with NSIS."""

from pathlib import Path, PureWindowsPath

from .places import HERE, PYTHON_DLL, RUNTIME, run


def pack(payload: Path, work: Path, output: Path, version: str, compress: bool) -> Path:
    paths = sorted(payload.rglob("*"), reverse=True)  # Each folder comes after what it holds.
    names = [str(PureWindowsPath(path.relative_to(payload))) for path in paths]
    removals = (
        f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n'
        for path, name in zip(paths, names, strict=True)
    )
    (work / "removals.nsh").write_text("".join(removals), encoding="utf-8-sig")
    output.mkdir(exist_ok=True)
    setup = output / f"BinStudio-{version}-setup.exe"
    values = {
        "VERSION": version,
        "SETUP": setup,
        "WORK": work,
        "PAYLOAD": payload,
        "RUNTIME": RUNTIME,
        "PYTHON_DLL": PYTHON_DLL,
        "LONGEST_NAME": max(map(len, names)),
        "KILOBYTES": sum(path.stat().st_size for path in paths) // 1024,
        "COMPRESS": int(compress),
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("makensis", "-V2", "-WX", *defines, HERE / "setup.nsi")
    return setup
