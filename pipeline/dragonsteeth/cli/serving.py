"""Serving the dashboard. Streamlit is given its path, so the library never imports it."""

import socket
import sys
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import typer

from dragonsteeth.cli.building import rebuild
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption
from dragonsteeth.cli.output import say
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import Workspace

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8501

PortOption = Annotated[int, typer.Option("--port", min=1, max=65535, metavar="N", help="The port to serve on.")]


def dashboard(
    data: DataOption = DEFAULT_DATA,
    port: PortOption = DEFAULT_PORT,
    custodian: Annotated[
        bool, typer.Option("--custodian", help="Add the pages that write: the review queue and entering a game.")
    ] = False,
    address: Annotated[
        str, typer.Option("--address", metavar="IP", help="Where to listen. Any other lets other machines in.")
    ] = LOOPBACK,
) -> None:
    """Serve the dashboard, building first if there is no warehouse."""
    serve(Workspace(data), port, custodian, address)


def serve(workspace: Workspace, port: int = DEFAULT_PORT, custodian: bool = False, address: str = LOOPBACK) -> None:
    """Runs until it is stopped."""
    _check_address(address, port, custodian)
    if not workspace.warehouse.is_file():
        say("There is no warehouse yet, so it is built first.")
        rebuild(workspace)
    say(f"The dashboard is starting at http://{address}:{port}. Ctrl+C stops it.")
    from streamlit.web.cli import main as streamlit

    streamlit(_streamlit_arguments(workspace, port, custodian, address), standalone_mode=False)


def _streamlit_arguments(workspace: Workspace, port: int, custodian: bool, address: str) -> list[str]:
    """Options given here outrank the user's own Streamlit configuration."""
    spec = find_spec("dragonsteeth_dashboard")
    if spec is None or spec.origin is None:
        raise UserError("The dashboard package is missing. Install DragonsTeeth again.")
    package = Path(spec.origin).parent
    options = {
        "server.address": address,
        "server.port": port,
        "server.headless": "false" if sys.stdout.isatty() else "true",
        "server.showEmailPrompt": "false",
        "server.fileWatcherType": "none",
        "runner.magicEnabled": "false",
        "browser.gatherUsageStats": "false",
        "browser.serverAddress": address,  # or else Streamlit asks the internet for this machine's address
        "client.toolbarMode": "minimal",
        "client.showErrorDetails": "none",
        "logger.hideWelcomeMessage": "true",
        "theme.base": package / "assets" / "theme.toml",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    if custodian:  # a web page elsewhere must not reach these pages under a host name of its own
        flags += [f"--server.allowedHosts={host}" for host in (LOOPBACK, "localhost")]
    arguments = [f"--data={workspace.root.resolve()}", *(["--custodian"] if custodian else [])]
    return ["run", str(package / "app.py"), *flags, "--", *arguments]


def _check_address(address: str, port: int, custodian: bool) -> None:
    try:
        listening = ip_address(address)
    except ValueError as error:
        raise UserError(f"--address takes an IP address, such as {LOOPBACK}.") from error
    if custodian and address != LOOPBACK:
        raise UserError("The custodian's pages write files, so they are served on loopback only. Leave out --address.")
    try:
        socket.create_server(
            (address, port), family=socket.AF_INET6 if listening.version == 6 else socket.AF_INET
        ).close()
    except OSError as error:
        raise UserError(f"Port {port} of {address} cannot be used: {error.strerror}. Try another --port.") from error
