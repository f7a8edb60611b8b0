"""Work in other processes, since much of reading is Python and holds the interpreter's lock."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import fmean
lazy from multiprocessing.queues import SimpleQueue

lazy import loky

from dragonsteeth.errors import UserError
from dragonsteeth.library_settings import LIBRARY_SETTINGS

_MOST_WORKERS = 4
_SECONDS_BETWEEN_REPORTS = 0.2
_MUTING = threading.Lock()

Report = Callable[[float], None]
type Reports = SimpleQueue[tuple[int, float]]
_TO_PARENT: list[Reports] = []  # in a worker, its one queue


def in_parallel[Task, Done](
    work: Callable[[Task, Report], Done], tasks: Sequence[Task], progress: Report
) -> Iterator[Done]:
    """The results in order. `work` reports the share of its task that is done, and `progress` hears that of all."""
    if len(tasks) < 2:  # not worth starting a process for
        yield from (work(task, progress) for task in tasks)
        return

    shares = [0.0] * len(tasks)
    with _muted():
        reports = loky.backend.get_context().SimpleQueue()
        pool = loky.ProcessPoolExecutor(
            min(loky.cpu_count(), len(tasks), _MOST_WORKERS),
            initializer=_start_worker,
            initargs=(os.getpid(), gc.get_threshold()[0], reports),
            env={"POLARS_MAX_THREADS": "1", **LIBRARY_SETTINGS},
        )
        results = [pool.submit(work, task, partial(_report, place)) for place, task in enumerate(tasks)]
    try:
        for result in results:
            while not wait([result], _SECONDS_BETWEEN_REPORTS).done:
                while not reports.empty():
                    place, share = reports.get()
                    shares[place] = share
                progress(fmean(1 if each.done() else share for each, share in zip(results, shares, strict=True)))
            yield result.result()
    except BrokenExecutor as error:
        raise UserError("A reading process died, perhaps for lack of memory. The last warehouse stays.") from error
    finally:
        pool.shutdown(wait=False, kill_workers=True)


@contextmanager
def _muted() -> Iterator[None]:
    """Processes started meanwhile print nothing. Ctrl-C reaches them too, and each would give a traceback."""
    with _MUTING, ExitStack() as undo, Path(os.devnull).open("wb") as nowhere:
        for stream in (1, 2):
            with suppress(OSError):  # it is closed
                undo.callback(os.close, kept := os.dup(stream))
                undo.callback(os.dup2, kept, stream)
                os.dup2(nowhere.fileno(), stream)
        yield


def _report(place: int, share: float) -> None:
    _TO_PARENT[0].put((place, share))


def _start_worker(parent: int, collect_after: int, reports: Reports) -> None:
    """A build that is killed must leave no worker behind."""
    gc.set_threshold(collect_after)
    _TO_PARENT.append(reports)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
