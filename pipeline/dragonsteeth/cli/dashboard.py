"""Serving the dashboard. It is run as a script, so the library never imports it."""

import runpy
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from dragonsteeth.cli.builds import rebuild
from dragonsteeth.cli.connection import is_of_another_release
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
        bool, typer.Option("--custodian", help="Add the pages that write, from adding files to publishing.")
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
    elif is_of_another_release(workspace):
        say("The warehouse is of another release, so it is built again first.")
        rebuild(workspace)
    options = [f"--data={workspace.root.resolve()}", f"--address={address}", f"--port={port}"]
    sys.argv = [sys.argv[0], *options, *(["--custodian"] if custodian else [])]
    with suppress(KeyboardInterrupt):
        runpy.run_module("dragonsteeth_dashboard.server", run_name="__main__")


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
