"""The `binstudio` command."""

from .entry import main

__all__ = ["main"]
