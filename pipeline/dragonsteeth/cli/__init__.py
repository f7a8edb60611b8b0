"""The command line: arguments and printing only. A command imports heavy libraries when it runs, not before."""

import typer

from dragonsteeth.cli import (
    builds,
    dashboard,
    decisions,
    demo,
    editions,
    exports,
    lists,
    mends,
    people,
    polls,
    printed,
    records,
    review,
    scores,
    statement,
    zines,
)

app = typer.Typer(
    help="The record book of the Diplomacy hobby: game reports in, rating lists out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    builds.init,
    builds.build,
    dashboard.dashboard,
    demo.demo,
    lists.ratings,
    lists.countries,
    lists.best,
    records.game,
    statement.player,
    records.findings,
    *review.COMMANDS,
    *decisions.COMMANDS,
    *editions.COMMANDS,
    polls.polls,
    printed.printed,
    *scores.COMMANDS,
    *exports.COMMANDS,
):
    app.command()(command)
app.add_typer(mends.app, name="mend")
app.add_typer(people.app, name="people")
app.add_typer(zines.app, name="zines")
