"""Starting a workspace and building its warehouse."""

import sys
from datetime import date
from typing import Annotated

import typer

from dragonsteeth.cli.lists import print_list
from dragonsteeth.cli.options import DEFAULT_DATA, AsOfOption, DataOption
from dragonsteeth.cli.output import counted, say, say_wrapped
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.cli.records import print_findings
from dragonsteeth.queries import lists, provenance
from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.builder import BuildReport, build_report
lazy from dragonsteeth.builder import build as build_warehouse
lazy from dragonsteeth.templates import start_workspace

_FINDINGS_SHOWN = 5
_STILL_OPEN = (
    "Another program has {} open, so it still holds the old figures and names. Commands, pages and `connect` read the "
    "new file. Before you publish the warehouse or open it elsewhere, close that program and build again."
)
_DOCUMENTS = {"zine": "zine issue", "text": "other text", "unreadable": "unreadable file", "poll": "poll file"}


def init(data: DataOption = DEFAULT_DATA) -> None:
    """Start a workspace, with the settings and a ledger template. Nothing is overwritten."""
    for path, written in start_workspace(Workspace(data)).items():
        say(f"{'Wrote' if written else 'Kept'} {path}")
    say(f"Fill in the ledger or drop reports into {data / 'raw'}, then run `dragonsteeth build`.")


def build(
    data: DataOption = DEFAULT_DATA,
    as_of: AsOfOption = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Read every file again.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if there are findings.")] = False,
) -> None:
    """Read everything under raw, rate it, and write the warehouse."""
    workspace = Workspace(data)
    written = rebuild(workspace, as_of, fresh)
    warehouse = connect(data)
    report = build_report(workspace, written)
    _print_totals(report, warehouse)
    say(
        f"Wrote {workspace.warehouse}\n" if written else f"Nothing has changed since {workspace.warehouse} was built.\n"
    )
    if workspace.waiting_warehouses():
        say_wrapped(_STILL_OPEN.format(workspace.usual_warehouse))
    if lists.media(warehouse, system := lists.first_system(warehouse)):
        listing = lists.choose_listing(warehouse, system=system)
        print_list(listing, lists.ratings(warehouse, listing, lists.BOARD))
    if strict and report.findings:
        print("There are findings, and --strict was given.", file=sys.stderr)
        raise typer.Exit(1)


def rebuild(workspace: Workspace, as_of: date | None = None, fresh: bool = False) -> bool:
    with progress_shown() as progress:
        return build_warehouse(workspace, as_of, fresh, progress)


def _print_totals(report: BuildReport, warehouse: Connection) -> None:
    kinds = sorted(report.documents.items(), key=lambda kind: -kind[1])
    found = ", ".join(counted(number, _DOCUMENTS.get(kind, kind)) for kind, number in kinds)
    say_wrapped(f"Read {counted(report.files, 'file')}: {found or 'nothing'}.")
    unrated = provenance.unrated(warehouse)
    say(f"Rated {report.rated:,} of {counted(report.games, 'game')}." + (" Not rated:" if unrated else ""))
    for row in unrated:
        say(f"{row['games']:7,}  {row['cause']}")
    if report.findings:
        more = " `dragonsteeth findings` lists all." if sum(report.findings.values()) > _FINDINGS_SHOWN else ""
        say(f"Findings: {', '.join(counted(n, severity) for severity, n in report.findings.items())}.{more}")
        print_findings(provenance.findings(warehouse, limit=_FINDINGS_SHOWN), indent="  ")
