"""Progress on long work, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn

_QUIET_SECONDS = 2


@contextmanager
def progress_shown() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal; elsewhere a line every few seconds."""
    if not sys.stderr.isatty():
        yield _now_and_then()
        return

    with Progress(
        "{task.description}", BarColumn(), TaskProgressColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda work, share: bar.update(task, description=work, completed=share)


def _now_and_then() -> Callable[[str, float], None]:
    last_line = time.monotonic()

    def report(work: str, share: float) -> None:
        nonlocal last_line
        if time.monotonic() - last_line > _QUIET_SECONDS:
            print(f"{work} ({share:.0%})", file=sys.stderr)
            last_line = time.monotonic()

    return report
