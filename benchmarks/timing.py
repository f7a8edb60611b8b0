"""Time whole commands, as a user would run them."""

import compileall
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).parents[2] / "shared"

# As `pip install` does. Under PYTHONDONTWRITEBYTECODE a checkout would compile itself in every process.
compileall.compile_dir(Path(__file__).parents[1] / "pipeline", quiet=1)


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the process and its workers together


def timed(*command: object) -> Timing:
    """Memory is sampled seldom, since looking takes time from the command; the system knows the main process's peak."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as complaint, ThreadPoolExecutor(1) as pool:
        process = psutil.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=complaint)
        ending = pool.submit(os.wait4, process.pid, 0)
        while not wait([ending], timeout=0.5).done:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        _, status, usage = ending.result()
        if status:
            complaint.seek(0)
            sys.exit(complaint.read())
    return Timing(time.perf_counter() - start, max(peak / 2**20, usage.ru_maxrss / 2**10))


def dragonsteeth(data: Path, *arguments: object) -> Timing:
    return timed("-m", "dragonsteeth", *arguments, "--data", data)


def baseline_seconds(folder: Path) -> float:
    """As the script reports it, which leaves out starting and stopping Python."""
    said = subprocess.check_output([sys.executable, SHARED / "bench" / "baseline.py", folder], text=True)
    return float(said.split()[-2])
