"""The register of zines, and the custodian's corrections to it."""

from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.decisions import current_warehouse
from dragonsteeth.cli.options import DEFAULT_DATA, DataOption, Format, FormatOption
from dragonsteeth.cli.output import say, show
from dragonsteeth.errors import UserError
from dragonsteeth.queries import registers
from dragonsteeth.suggestions import did_you_mean, nearest
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.decisions.zines import add_zine_correction, zine_correction

app = typer.Typer(help="The register of zines: titles, issue numbers and dates; and their leads.", no_args_is_help=True)

Reason = Annotated[str | None, typer.Option(help="Why, for the record.")]


@app.command("list")
def list_zines(
    zine: Annotated[str | None, typer.Argument(help="A zine, to list the files of its issues.")] = None,
    data: DataOption = DEFAULT_DATA,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the zines, or the issues of one."""
    warehouse = open_warehouse(data)
    if zine:
        title = _zine_called(warehouse, zine)
        show(
            [row for row in registers.files(warehouse) if row["zine"] == title],
            ["issue", "issued", "source"],
            form,
            title,
        )
    else:
        show(registers.zines(warehouse), ["zine", "issues", "subzine_of", "aliases"], form)


@app.command()
def leads(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the passages that look like a game or a table but were not taken for one."""
    found = registers.leads(open_warehouse(data))
    if found or form is not Format.TABLE:
        title = "Leads. `dragonsteeth mend promote SOURCE:LINE` makes a game of one."
        show(found, ["source", "line", "kind", "title", "reason"], form, title)
    else:
        say("There are no leads.")


@app.command()
def correct(
    zine: Annotated[str, typer.Argument(help="The zine, as it is listed.")],
    title: Annotated[str | None, typer.Option(help="Its right title. Another zine's title joins the two.")] = None,
    subzine_of: Annotated[str | None, typer.Option(help="The zine that carries it.")] = None,
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Correct a zine's title, or say whose subzine it is."""
    workspace = Workspace(data)
    known = real_text(workspace, _zine_called(current_warehouse(workspace), zine))
    _store(workspace, zine=known, title=title, subzine_of=subzine_of, reason=reason)


@app.command()
def issue(
    source: Annotated[str, typer.Argument(help="The issue's file, as a path under raw.")],
    zine: Annotated[str | None, typer.Option(help="The zine that it belongs to.")] = None,
    number: Annotated[str | None, typer.Option(help="Its number, such as 71 or 252.5.")] = None,
    issued: Annotated[str | None, typer.Option(help="Its date: 1993-01-07, 1993-01 or 1993.")] = None,
    reason: Reason = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Correct the zine, number or date of an issue."""
    workspace = Workspace(data)
    sources = [row["source"] for row in registers.files(current_warehouse(workspace))]
    if source not in sources:
        raise UserError(f"No file {source} was read as a zine or other text.{did_you_mean(nearest(source, sources))}")
    _store(workspace, source=real_text(workspace, source), title=zine, issue=number, issued=issued, reason=reason)


def _zine_called(warehouse: Connection, typed: str) -> str:
    titles: dict[str, str] = {row["zine"].lower(): row["zine"] for row in registers.zines(warehouse)}
    if title := titles.get(typed.strip().lower()) or titles.get(f"the {typed.strip().lower()}"):
        return title
    raise UserError(f"The archive has no issue of a zine '{typed}'.{did_you_mean(nearest(typed, titles.values()))}")


def _store(workspace: Workspace, **stated: str | None) -> None:
    stored = add_zine_correction(workspace, zine_correction(stated))
    current_warehouse(workspace)
    say(f"Corrected {stored}. `dragonsteeth undo {stored.id}` takes it back.")
