"""`dragonsteeth dashboard` on a free loopback port, and Chromium to visit it."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

LOOPBACK = "127.0.0.1"
PATIENCE = 120_000  # milliseconds that anything may take, on however busy a machine
OFFLINE = [
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]


@contextmanager
def served(data, *flags, start=("-m", "dragonsteeth"), **popen):
    """Yields the address. The command itself listens on loopback, with usage statistics off."""
    port = free_port()
    command = [sys.executable, *start, "dashboard", f"--data={data}", f"--port={port}", *flags]
    with listening(command, port, **popen) as address:
        yield address


def free_port():
    with socket.create_server((LOOPBACK, 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def listening(command, port, **popen):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **popen) as server:
        try:
            while not _answers(port):
                assert server.poll() is None, f"{command[0]} stopped."
                time.sleep(0.1)
            yield f"http://{LOOPBACK}:{port}/"
        finally:
            server.terminate()


def _answers(port):
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*OFFLINE, "--disable-gpu"])
