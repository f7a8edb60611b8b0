"""What the dashboard was started with."""

import argparse
from pathlib import Path

import streamlit as st

from dragonsteeth.workspace import Workspace

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Real-Ip")


def workspace() -> Workspace:
    return Workspace(_arguments().data)


def may_write() -> bool:
    """Only with the flag, on loopback, and for a visitor whom no proxy has brought from elsewhere."""
    proxied = any(header in st.context.headers for header in _SET_BY_PROXIES)
    return bool(_arguments().custodian) and st.get_option("server.address") in _LOOPBACK and not proxied


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--custodian", action="store_true")
    return parser.parse_known_args()[0]
