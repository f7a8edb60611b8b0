"""How far reading has got, page by page, and how long the rest will take."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SECONDS_BEFORE_A_GUESS, _SECONDS_OF_A_SLOW_START = 3, 20
_FAIR_SAMPLE = 0.1
_listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


@contextmanager
def pages_followed(size: int, report: Callable[[float], None]) -> Iterator[None]:
    """Within it, each page that this thread reads reports the share of `size` bytes that is done."""
    done = 0.0

    def hear(more: float) -> None:
        nonlocal done
        done += more
        report(min(done / max(size, 1), 1))

    token = _listener.set(hear)
    try:
        yield
    finally:
        _listener.reset(token)


def page_done(size: float) -> None:
    """`size` is the page's share of its file's bytes."""
    if hear := _listener.get():
        hear(size)


def with_time_left(work: str, report: Callable[[str, float], None]) -> Callable[[float], None]:
    start = time.monotonic()
    return lambda share: report(work + time_left(time.monotonic() - start, share), share)


def time_left(seconds: float, share: float) -> str:
    patience = _SECONDS_BEFORE_A_GUESS if share >= _FAIR_SAMPLE else _SECONDS_OF_A_SLOW_START
    if seconds < patience or not 0 < share < 1:
        return ""
    left = seconds * (1 - share) / share
    return f", about {round(left / 60)} min left" if left >= 90 else f", about {max(round(left), 1)} s left"
