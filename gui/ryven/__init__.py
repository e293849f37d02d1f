"""Our nodes in stock Ryven. `binstudio_nodes` is the folder that Ryven imports."""

from pathlib import Path

PACKAGE_FOLDER = Path(__file__).parent / "binstudio_nodes"
