"""The `binstudio` command."""

import gc


def main(arguments: list[str] | None = None) -> None:
    # Imports make many objects and no garbage. Not searching them saves a fifth of the start.
    gc.disable()
    try:
        from .entry import run
    finally:
        gc.freeze()
        gc.enable()
    run(arguments)
