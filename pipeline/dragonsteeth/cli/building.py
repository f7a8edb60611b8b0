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
from dragonsteeth.warehouse import queries
from dragonsteeth.warehouse.reading import Connection, connect, rows
from dragonsteeth.workspace import Workspace

_FINDINGS_SHOWN = 5
_DOCUMENTS = {"zine": "zine issue", "text": "other text", "unreadable": "unreadable file", "poll": "poll file"}
_UNRATED = """
    SELECT count(*) AS games, CASE
        WHEN failed_rule <> 'complete' THEN concat('rule ', failed_rule, ': ', lower(title[1]), title[2:])
        WHEN ending IN ('running', 'abandoned') THEN ending
        WHEN unrated_because LIKE 'Ruling%' THEN 'excluded by a ruling'
        WHEN doubt LIKE '%an orphan%' THEN 'orphaned, with unknown starters'
        WHEN missing IS NOT NULL THEN 'a fact that the points need is missing'
        ELSE 'held for review' END AS cause
    FROM games JOIN rules ON rule = failed_rule GROUP BY cause ORDER BY games DESC, cause
"""


def init(data: DataOption = DEFAULT_DATA) -> None:
    """Start a workspace, with the settings and a ledger template. Nothing is overwritten."""
    from dragonsteeth.templates import start_workspace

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
    _print_documents(warehouse)
    _print_games(warehouse)
    any_findings = _print_findings(warehouse)
    say(
        f"Wrote {workspace.warehouse}\n" if written else f"Nothing has changed since {workspace.warehouse} was built.\n"
    )
    listing = queries.choose_listing(warehouse)
    print_list(listing, queries.ratings(warehouse, listing, queries.BOARD))
    if strict and any_findings:
        print("There are findings, and --strict was given.", file=sys.stderr)
        raise typer.Exit(1)


def rebuild(workspace: Workspace, as_of: date | None = None, fresh: bool = False) -> bool:
    from dragonsteeth.build import build

    with progress_shown() as progress:
        return build(workspace, as_of, fresh, progress)


def _print_documents(warehouse: Connection) -> None:
    kinds = rows(warehouse, "SELECT kind, count(*) AS n FROM documents GROUP BY kind ORDER BY n DESC, kind")
    files = rows(warehouse, "SELECT count(*) AS n FROM inputs")[0]["n"]
    found = ", ".join(counted(row["n"], _DOCUMENTS.get(row["kind"]) or row["kind"]) for row in kinds)
    say_wrapped(f"Read {counted(files, 'file')}: {found or 'nothing'}.")


def _print_games(warehouse: Connection) -> None:
    games = rows(warehouse, "SELECT count(*) AS found, count(*) FILTER (rated) AS rated FROM games")[0]
    unrated = rows(warehouse, _UNRATED)
    say(f"Rated {games['rated']:,} of {counted(games['found'], 'game')}." + (" Not rated:" if unrated else ""))
    for row in unrated:
        say(f"{row['games']:7,}  {row['cause']}")


def _print_findings(warehouse: Connection) -> bool:
    kinds = rows(warehouse, "SELECT severity, count(*) AS n FROM findings GROUP BY severity ORDER BY severity")
    if kinds:
        more = " `dragonsteeth findings` lists all." if sum(row["n"] for row in kinds) > _FINDINGS_SHOWN else ""
        say(f"Findings: {', '.join(counted(row['n'], row['severity']) for row in kinds)}.{more}")
        print_findings(queries.findings(warehouse, limit=_FINDINGS_SHOWN), indent="  ")
    return bool(kinds)
