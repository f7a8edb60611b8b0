"""Work in other processes, since much of reading is Python and holds the interpreter's lock."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from dragonsteeth.errors import UserError
from dragonsteeth.tuning import LIBRARY_SETTINGS

_MOST_WORKERS = 4

Task = TypeVar("Task")
Done = TypeVar("Done")


def in_parallel(work: Callable[[Task], Done], tasks: Sequence[Task]) -> Iterator[Done]:
    """The results in order. A single task is not worth starting a process for."""
    if len(tasks) < 2:
        yield from map(work, tasks)
        return
    import loky

    workers = min(loky.cpu_count(), len(tasks), _MOST_WORKERS)
    pool = loky.ProcessPoolExecutor(
        workers,
        initializer=_start_worker,
        initargs=(os.getpid(), gc.get_threshold()[0]),
        env={"POLARS_MAX_THREADS": "1", **LIBRARY_SETTINGS},
    )
    try:
        yield from pool.map(work, tasks)
    except BrokenExecutor as error:
        raise UserError("A reading process died, perhaps for lack of memory. The last warehouse stays.") from error
    finally:
        pool.shutdown(wait=False, kill_workers=True)


def _start_worker(parent: int, collect_after: int) -> None:
    """A build that is killed must leave no worker behind."""
    gc.set_threshold(collect_after)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
