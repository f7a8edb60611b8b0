"""Time whole commands, as a user would run them."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).parents[2] / "shared"


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the process and its workers together


def timed(*command: object) -> Timing:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            _, complaint = process.communicate(timeout=0.1)
            break
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
    if process.returncode:
        sys.exit(complaint.decode())
    return Timing(time.perf_counter() - start, peak / 2**20)


def dragonsteeth(data: Path, *arguments: object) -> Timing:
    return timed("-m", "dragonsteeth", *arguments, "--data", data)


def baseline_seconds(folder: Path) -> float:
    """As the script reports it, which leaves out starting and stopping Python."""
    said = subprocess.check_output([sys.executable, SHARED / "bench" / "baseline.py", folder], text=True)
    return float(said.split()[-2])
