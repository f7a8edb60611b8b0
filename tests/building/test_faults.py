"""Whatever happens to a build, the last warehouse stays and the next build works."""

import signal
import subprocess
import sys

import pytest

from dragonsteeth.builder import build
from tests.ledgers import Built, as_ledger, game

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

KILLED_AT = """
import os, signal, dragonsteeth.{module} as module
module.{function} = lambda *arguments: os.kill(os.getpid(), signal.SIGKILL)
"""
FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))
"""


@pytest.fixture
def built(tmp_path):
    built = Built(tmp_path, {"a.csv": game("1990A")})
    (built.workspace.raw / "b.csv").write_text(as_ledger(game("1990B")))
    return built


def start_build(built, before=""):
    program = f"{before}\nfrom dragonsteeth.__main__ import main\nmain()"
    command = [sys.executable, "-B", "-c", program, "build", "--data", built.workspace.root]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def assert_intact_then_rebuilds(built):
    assert built.tuples("SELECT count(*) FROM games") == [(1,)]
    build(built.workspace)
    assert built.tuples("SELECT count(*) FROM games") == [(2,)]
    assert not list(built.workspace.warehouse.parent.glob(".draft*"))


@pytest.mark.parametrize("where", ["readers.cache.keep", "warehouse.tables.derive", "warehouse.writer._put_in_place"])
def test_a_killed_build(built, where):
    module, _, function = where.rpartition(".")
    process = start_build(built, KILLED_AT.format(module=module, function=function))
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert_intact_then_rebuilds(built)


@pytest.mark.parametrize("room", [1_000, 300_000])
def test_a_full_disk(built, room):
    _, complaint = start_build(built, FULL_DISK.format(room)).communicate()
    assert "Error: " in complaint
    assert "Traceback" not in complaint
    assert_intact_then_rebuilds(built)


def test_two_builds_at_once(built):
    processes = [start_build(built), start_build(built)]
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0]
    assert built.tuples("SELECT count(*) FROM games") == [(2,)]


def test_ctrl_c_gives_no_traceback(built):
    process = start_build(built, KILLED_AT.format(module="readers.cache", function="keep").replace("KILL", "INT"))
    assert (process.communicate()[1], process.returncode) == ("Stopped.\n", 130)
    assert_intact_then_rebuilds(built)
