import compileall
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


def pytest_sessionstart():
    """As `pip install` does. Under PYTHONDONTWRITEBYTECODE, every command that a test starts would compile it all."""
    for package in ("pipeline", "dashboards"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent: the corpus belongs to its authors and is not part of the project")
    return folder
