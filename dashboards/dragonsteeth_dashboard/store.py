"""Answers from the warehouse, remembered until its file is replaced or an item is dismissed."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Concatenate, cast

import streamlit as st

from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth_dashboard.launch import workspace

Stamp = tuple[object, ...]
_opened: ContextVar[tuple[Stamp, Connection] | None] = ContextVar("opened", default=None)


def answer[**Arguments, Answer](
    question: Callable[Concatenate[Connection, Arguments], Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """The answer to a function whose first argument is a connection."""
    key = repr((question.__module__, question.__qualname__, args, kwargs))
    return remembered(key, lambda: question(connected(), *args, **kwargs))


def remembered[Answer](key: str, work: Callable[[], Answer]) -> Answer:
    return cast(Answer, _cached((stamp(workspace().warehouse), stamp(workspace().dismissals)), key, work))


def stamp(path: Path) -> Stamp:
    """Differs once the file has been replaced or changed."""
    try:
        status = path.stat()
    except OSError:
        return (str(path),)
    return str(path), status.st_ino, status.st_mtime_ns, status.st_size


def release() -> None:
    """The file is let go between pages, since Windows cannot replace one that is open."""
    if opened := _opened.get():
        opened[1].close()
        _opened.set(None)


@st.cache_data(max_entries=2000, show_spinner=False)
def _cached(stamp: Stamp, key: str, _work: Callable[[], Any]) -> Any:
    return _work()


def connected() -> Connection:
    """To the file as it is now, though a build may have replaced it since this page began."""
    now, opened = stamp(workspace().warehouse), _opened.get()
    if not opened or opened[0] != now:
        _opened.set(opened := (now, connect(workspace().root)))
    return opened[1]
