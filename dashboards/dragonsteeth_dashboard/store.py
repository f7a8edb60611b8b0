"""Answers from the warehouse, remembered until its file is replaced or an item is dismissed."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Concatenate, cast

import streamlit as st

from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth_dashboard.launch import workspace

_connection: ContextVar[Connection | None] = ContextVar("connection", default=None)


def answer[**Arguments, Answer](
    question: Callable[Concatenate[Connection, Arguments], Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """The answer to a function whose first argument is a connection."""
    key = repr((question.__module__, question.__qualname__, args, kwargs))
    return remembered(key, lambda: question(connected(), *args, **kwargs))


def remembered[Answer](key: str, work: Callable[[], Answer]) -> Answer:
    return cast(Answer, _cached((stamp(workspace().warehouse), stamp(workspace().dismissals)), key, work))


def stamp(path: Path) -> tuple[object, ...]:
    """Differs once the file has been replaced or changed."""
    try:
        status = path.stat()
    except OSError:
        return (str(path),)
    return str(path), status.st_ino, status.st_mtime_ns, status.st_size


def release() -> None:
    """The file is let go between pages, since Windows cannot replace one that is open."""
    if connection := _connection.get():
        connection.close()
        _connection.set(None)


@st.cache_data(max_entries=2000, show_spinner=False)
def _cached(stamp: tuple[object, ...], key: str, _work: Callable[[], Any]) -> Any:
    return _work()


def connected() -> Connection:
    connection = _connection.get() or connect(workspace().root)
    _connection.set(connection)
    return connection
