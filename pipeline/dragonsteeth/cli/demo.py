"""Trying the program on a fictional archive."""

from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated

import typer

from dragonsteeth.cli.dashboard import DEFAULT_PORT, PortOption, serve
from dragonsteeth.cli.output import say
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.queries import provenance
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.demo.files import make_demo

_PREFIX = "dragonsteeth-demo-"


def demo(
    data: Annotated[
        Path | None, typer.Option("--data", metavar="DIR", help="A new or empty folder. Default: a temporary one.")
    ] = None,
    serving: Annotated[bool, typer.Option("--serve/--no-serve", help="Whether to open the dashboard.")] = True,
    port: PortOption = DEFAULT_PORT,
    custodian: Annotated[bool, typer.Option("--custodian", help="Add the dashboard's pages that write.")] = False,
) -> None:
    """Make a fictional archive in a scratch workspace, build it and open the dashboard."""
    if not serving:
        folder = data or Path(mkdtemp(prefix=_PREFIX))
        _make(Workspace(folder))
        say(f"Try any command with `--data {folder}`.")
        return
    with nullcontext(data) if data else TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as scratch:
        workspace = Workspace(Path(scratch))
        _make(workspace)
        serve(workspace, port, custodian)


def _make(workspace: Workspace) -> None:
    with progress_shown() as progress:
        make_demo(workspace, progress)
    with connect(workspace.root) as warehouse:
        games = provenance.size(warehouse)["games"]
    say(f"Made a fictional archive of {games:,} games in {workspace.root}.")
