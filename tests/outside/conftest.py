"""Tests that need an outside program. `.ci/run` installs each one, so none is skipped."""

from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.outside)
            item.add_marker(pytest.mark.timeout(900))
