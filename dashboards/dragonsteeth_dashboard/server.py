"""The web server, which `dragonsteeth dashboard` runs as a script. The user's Streamlit settings do not reach it."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from threading import Timer
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config, net_util

from dragonsteeth_dashboard.launch import LOOPBACK, arguments

_PACKAGE = Path(__file__).parent
_ALWAYS_HEEDED = ("STREAMLIT_SERVER_BASE_URL_PATH",)
_HEEDED_IN_PUBLIC = tuple(
    f"STREAMLIT_SERVER_{name}" for name in ("CORS_ALLOWED_ORIGINS", "ALLOWED_HOSTS", "SSL_CERT_FILE", "SSL_KEY_FILE")
)
_OPTIONS = {
    "server.headless": True,
    "server.fileWatcherType": "none",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after every page is a fifth of a second
    "global.disableWidgetStateDuplicationWarning": True,
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "none",
    "logger.hideWelcomeMessage": True,
    "theme.base": str(_PACKAGE / "assets" / "theme.toml"),
}


class OwnOriginOnly:
    """No other site may call or frame the custodian's pages: not another port, nor a name that leads to loopback."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", "frame-ancestors 'none'")
            await send(message)

        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await self.app(scope, receive, send_unframed)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("The custodian's dashboard serves its own machine only.", 403)(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    own = f"http://{headers.get('host')}"
    try:
        return urlsplit(own).hostname in LOOPBACK and headers.get("origin", own) == own
    except ValueError:
        return False


def _isolate(custodian: bool) -> None:
    """Streamlit has no switch for its config files, or for asking the internet whether an origin is this machine."""
    heeded = _ALWAYS_HEEDED + (() if custodian else _HEEDED_IN_PUBLIC)
    for name in [name for name in os.environ if name.startswith("STREAMLIT_") and name not in heeded]:
        del os.environ[name]
    config.get_config_files = lambda file_name: []
    net_util.get_internal_ip = net_util.get_external_ip = lambda: None  # type: ignore[assignment]


@asynccontextmanager
async def _announced(_: st.App) -> AsyncIterator[None]:
    host = arguments().address
    path = st.get_option("server.baseUrlPath").strip("/")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    address = f"{scheme}://{f'[{host}]' if ':' in host else host}:{arguments().port}/{path}"
    print(f"The dashboard is at {address}. Ctrl+C stops it.", flush=True)
    if sys.stdout.isatty():
        Timer(0.5, webbrowser.open, [address]).start()
    yield


def main() -> None:
    given = arguments()
    _isolate(given.custodian)
    guards = [Middleware(OwnOriginOnly)] if given.custodian else []
    app = st.App(_PACKAGE / "app.py", lifespan=_announced, middleware=guards)
    if given.custodian:
        import_module("dragonsteeth.stages")  # or the first decision would wait for it
    # A fast rerun drops the run before it, and with it a click that was not yet answered.
    chosen = {"server.address": given.address, "server.port": given.port, "runner.fastReruns": not given.custodian}
    app.run(config=_OPTIONS | chosen)


if __name__ == "__main__":
    main()
