import shutil

import pytest

from dragonsteeth.workspace import Workspace
from tests.dashboard.club import club as build_club


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """Shared, so only to be read."""
    return build_club(tmp_path_factory.mktemp("club"))


@pytest.fixture
def copy(club, tmp_path):
    return Workspace(shutil.copytree(club.workspace.root, tmp_path / "data"))
