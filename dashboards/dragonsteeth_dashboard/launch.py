"""What the dashboard was started with."""

import argparse
from pathlib import Path

import streamlit as st

from dragonsteeth.workspace import Workspace

LOOPBACK = ("127.0.0.1", "::1", "localhost")
_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Via")


def workspace() -> Workspace:
    return Workspace(arguments().data)


def may_write() -> bool:
    """Only with the flag, on loopback, and for a visitor whom no proxy has brought from elsewhere."""
    proxied = any(header in st.context.headers for header in _SET_BY_PROXIES)
    return bool(arguments().custodian) and st.get_option("server.address") in LOOPBACK and not proxied


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--custodian", action="store_true")
    parser.add_argument("--address", default=LOOPBACK[0])
    parser.add_argument("--port", type=int)
    return parser.parse_known_args()[0]
