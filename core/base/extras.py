"""Optional parts, each of which needs packages that the default install leaves out."""

from importlib.util import find_spec

from .errors import Code, StudioError

_MODULES = {"dask": "distributed", "ryven": "ryven", "sklearn": "sklearn"}


def require_extra(name: str) -> None:
    if find_spec(_MODULES[name]) is None:
        raise StudioError(
            Code.FAILED,
            f"This needs Bin Studio's {name} extra. In the folder that Bin Studio was installed "
            f'from, run: pip install ".[{name}]"',
        )
