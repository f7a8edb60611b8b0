"""Whatever the user's Streamlit settings, no other site reaches the dashboard, and it calls no other host."""

import os
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.dashboard.served import served

CARELESS = """
[server]
enableCORS = false
enableXsrfProtection = false
corsAllowedOrigins = ["http://elsewhere.test"]
allowedHosts = ["*"]
"""
VARIABLES = {"STREAMLIT_SERVER_ENABLE_CORS": "false", "STREAMLIT_GLOBAL_DEVELOPMENT_MODE": "true"}
# The command, with every look-up and connection beyond loopback written down and stopped before it is made.
WATCHED = """
import sys

def watch(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect") and "127.0.0.1" not in str(
        arguments[event == "socket.connect"]
    ):
        open("outside.log", "a").write(f"{event} {arguments}")
        raise OSError("no network")

sys.addaudithook(watch)
from dragonsteeth.__main__ import main
main()
"""
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}


@contextmanager
def carelessly_served(data, folder, *flags):
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(CARELESS)
    with served(data, *flags, start=("-c", WATCHED), cwd=folder, env=os.environ | VARIABLES) as address:
        yield urlsplit(address).netloc
    assert not (folder / "outside.log").exists()


@pytest.fixture(scope="module")
def custodians(club, tmp_path_factory):
    with carelessly_served(club.workspace.root, tmp_path_factory.mktemp("careless"), "--custodian") as host:
        yield host


def get(host, path, headers):
    with closing(HTTPConnection(host, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def opens_a_session(host, origin, **headers):
    key = {"Sec-WebSocket-Key": "ZmljdGlvbmFsLXRlc3QtMQ==", "Origin": origin}
    return get(host, "/_stcore/stream", UPGRADE | key | headers).status == 101


def test_the_custodian_gets_in(custodians):
    assert opens_a_session(custodians, f"http://{custodians}")


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "http://localhost", "null"])
def test_no_other_origin_does(custodians, origin):
    assert not opens_a_session(custodians, origin)
    assert get(custodians, "/review", {"Origin": origin}).status == 403


def test_nor_does_another_name_for_this_machine(custodians):
    assert not opens_a_session(custodians, "http://elsewhere.test", Host="elsewhere.test")


def test_no_site_may_frame_the_custodians_pages(custodians):
    assert get(custodians, "/review", {}).headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_a_public_site_refuses_a_foreign_origin_without_looking_anything_up(club, tmp_path):
    with carelessly_served(club.workspace.root, tmp_path) as host:
        assert not opens_a_session(host, "http://elsewhere.test")
        assert opens_a_session(host, "http://club.test", Host="club.test")
