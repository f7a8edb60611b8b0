"""The command line: arguments and printing only. A command imports heavy libraries when it runs, not before."""

import gc
import io
import os
import sys

import typer

from dragonsteeth.cli import (
    building,
    deciding,
    demo,
    exporting,
    lists,
    people,
    polls,
    printed,
    publishing,
    records,
    reviewing,
    scores,
    serving,
)
from dragonsteeth.errors import UserError
from dragonsteeth.tuning import LIBRARY_SETTINGS

app = typer.Typer(
    help="The record book of the Diplomacy hobby: game reports in, rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    building.init,
    building.build,
    serving.dashboard,
    demo.demo,
    lists.ratings,
    lists.countries,
    lists.best,
    records.game,
    records.player,
    records.findings,
    *reviewing.COMMANDS,
    *deciding.COMMANDS,
    *publishing.COMMANDS,
    polls.polls,
    printed.printed,
    *scores.COMMANDS,
    *exporting.COMMANDS,
):
    app.command()(command)
app.add_typer(people.app, name="people")


def main() -> None:
    gc.set_threshold(200_000)  # at the default, a fifth of a short build goes on scanning freshly imported modules
    sys.setswitchinterval(0.0005)  # a thread that is back from polars need not wait long for one that imports
    for name, value in LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected list must hold any name, on Windows too
    try:
        app()
    except UserError as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.freeze()  # spares the exit a last search of everything
