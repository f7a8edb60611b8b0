"""The command's process: its settings, and how it ends. It imports little before it can answer Ctrl-C."""

import gc
import io
import os
import signal
import sys
import threading

lazy import duckdb

from dragonsteeth.errors import UserError
from dragonsteeth.library_settings import LIBRARY_SETTINGS, do_without_extras
lazy from dragonsteeth.cli import app
lazy from dragonsteeth.cli.output import printable

_INTERRUPTED = 130
_SERVING = {"dashboard", "demo"}


def main() -> None:
    interrupted = _watch_for_interrupt()
    try:
        _run()
    except BaseException:
        if not interrupted.is_set():  # libraries turn Ctrl-C into errors of their own
            raise
        print("Stopped.", file=sys.stderr, flush=True)
        os._exit(_INTERRUPTED)
    finally:
        gc.freeze()  # spares the exit a last search of everything


def _watch_for_interrupt() -> threading.Event:
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    return interrupted


def _run() -> None:
    gc.set_threshold(200_000)  # at the default, a fifth of a short build goes on scanning freshly imported modules
    sys.setswitchinterval(0.0005)  # a thread that is back from polars need not wait long for one that imports
    for name, value in LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    if _SERVING.isdisjoint(sys.argv[1:]):
        do_without_extras()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected list must hold any name, on Windows too

    try:
        try:
            app(prog_name="dragonsteeth")
        finally:
            sys.stdout.flush()
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        advice = "It may be of another release; `dragonsteeth build` makes it anew."
        sys.exit(printable(f"Error: The warehouse cannot answer this. {advice}\n{str(error).splitlines()[0]}"))
    except (UserError, OSError, duckdb.IOException) as error:
        _abandon_output()
        sys.exit(1 if isinstance(error, BrokenPipeError) else printable(f"Error: {error}"))


def _abandon_output() -> None:
    """What could not be written would fail again as Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
