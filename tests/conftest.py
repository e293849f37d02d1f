import os

import pytest
from hypothesis import HealthCheck, settings

from binstudio.core import StudioError
from binstudio.gui.shell.system_check import check_system

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=int(os.environ.get("BINSTUDIO_EXAMPLES", 30)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    try:
        check_system(needs_display=False)
    except StudioError as error:
        raise pytest.UsageError(error.message) from None


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BINSTUDIO_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def people(tmp_path):
    """A hundred rows: ages 0 to 99, and a target that turns at 40."""
    rows = (f"p{n},{n},{n * n / 4},{'yes' if n < 40 else 'no'}\n" for n in range(100))
    path = tmp_path / "people.csv"
    path.write_text("name,age,pay,left\n" + "".join(rows))
    return path
