import os
import shutil
import subprocess

import pytest

from ..build import build
from ..places import PROJECT, remove
from .wine import Wine

WORK = PROJECT / "build" / "installer"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave the installer uncompressed.")


@pytest.fixture(scope="session")
def setup(request):
    return build(WORK, PROJECT / "dist", compress=not request.config.getoption("quick"))


@pytest.fixture(scope="session")
def payload(setup):
    return WORK / "payload"


@pytest.fixture(scope="session")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        name = f":{screen.stdout.readline().strip()}"
        with subprocess.Popen("openbox", env=os.environ | {"DISPLAY": name}) as manager:
            yield name
            manager.terminate()
        screen.terminate()


@pytest.fixture
def wine(setup, display, tmp_path):
    assert shutil.which("wine"), "Install the packages that docs/install.md lists."
    (WORK / "pictures").mkdir(exist_ok=True)
    wine = Wine(tmp_path, display, WORK / "pictures")
    wine.boot(WORK / "conda" / "ucrtbase.dll")
    yield wine
    wine.take_picture(f"end-of-{tmp_path.name}")
    wine.shut_down()
    remove(wine.drive / "windows")  # Over a gigabyte.
