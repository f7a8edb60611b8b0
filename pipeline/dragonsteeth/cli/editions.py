"""Seeing why the list moved, publishing it, and printing an edition."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dragonsteeth.cli.decisions import current_warehouse
from dragonsteeth.cli.exports import warn_of_near_spellings
from dragonsteeth.cli.options import (
    DEFAULT_DATA,
    AsOfOption,
    DataOption,
    Format,
    FormatOption,
    MediumOption,
    WhichOption,
)
from dragonsteeth.cli.output import counted, say, say_wrapped, show, show_json
from dragonsteeth.cli.progress import progress_shown
from dragonsteeth.cli.review import summary
from dragonsteeth.errors import UserError
from dragonsteeth.queries import lists
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.workspace import Workspace, write_atomically
lazy from dragonsteeth.decisions.register import read_register
lazy from dragonsteeth.editions import publication
lazy from dragonsteeth.editions.changes import changes_since
lazy from dragonsteeth.editions.forms import FORMS, section_as_text
lazy from dragonsteeth.editions.layout import change_sections, lay_out
lazy from dragonsteeth.editions.shelf import find_edition, list_editions, read_edition
lazy from dragonsteeth.review.queue import review_queue


class Form(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


_SUFFIXES = {
    ".txt": Form.TEXT,
    ".md": Form.MARKDOWN,
    ".csv": Form.CSV,
    ".xlsx": Form.XLSX,
    ".html": Form.HTML,
    ".htm": Form.HTML,
}


def changes(
    data: DataOption = DEFAULT_DATA,
    since: Annotated[str | None, typer.Option(help="An edition's name. Default: the latest.")] = None,
    medium: MediumOption = None,
    which: WhichOption = None,
    as_of: AsOfOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print every move since the last edition, with its cause, and the errata. Nothing is published."""

    workspace = Workspace(data)
    last = find_edition(workspace, since)
    warehouse = current_warehouse(workspace)
    listing = lists.choose_listing(warehouse, medium, which and which.value, as_of)
    found = changes_since(workspace, warehouse, last, as_of)
    assert found
    moves = found.moves.filter(medium=listing.medium, list=listing.list)
    errata = found.errata.filter(medium=listing.medium)
    if form is Format.JSON:
        show_json({"since": last.name, "as_of": listing.as_of, "moves": moves.to_dicts(), "errata": errata.to_dicts()})
    elif form is Format.CSV:
        show(moves.to_dicts(), moves.columns, form)
    else:
        sections = [section_as_text(section) for section in change_sections(moves, errata, last.name) if section.rows]
        title = f"DragonsTeeth: {listing.medium}, {listing.list}, as of {listing.dated}"
        say("\n\n".join([title, *(sections or [f"Nothing has moved since {last.name}."])]))


def publish(
    name: Annotated[str | None, typer.Argument(help="Default: the quarter of the as-of date, as in 1990-Q2.")] = None,
    data: DataOption = DEFAULT_DATA,
    as_of: AsOfOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a published edition of this name.")] = False,
) -> None:
    """Freeze the lists as an edition, with their date, settings and input hashes."""

    workspace = Workspace(data)
    with progress_shown() as progress:
        published = publication.publish(workspace, name, as_of, replace, progress)
    heading, tables = published.heading, published.tables
    games, players = tables["points"]["game_id"].n_unique(), tables["ratings"]["person_id"].n_unique()
    dated = f", as of {heading.dated or heading.as_of}" if heading.as_of else ""
    say(f"Published {workspace.editions / heading.name}{dated}: {counted(games, 'game')}, {players:,} listed.")
    if later := tables["games"].filter(state="later")["facts"].count():
        say(f"Left out, as they ended after that date: {counted(later, 'rated game')}.")
    with connect(data) as warehouse:
        if weighty := [item for item in review_queue(workspace, warehouse) if item.stake]:
            say_wrapped(f"`dragonsteeth review` has items that could move the list. {summary(weighty)}")
    warn_of_near_spellings(workspace)
    say_wrapped(f"`dragonsteeth edition {heading.name}` prints it; add `--output list.html` for a page.")


def editions(data: DataOption = DEFAULT_DATA, form: FormatOption = Format.TABLE) -> None:
    """List the published editions."""
    published = [
        {key: value for key, value in vars(one).items() if key != "checksums"} for one in list_editions(Workspace(data))
    ]
    if published or form is not Format.TABLE:
        show(published, ["number", "name", "as_of", "published_on"], form)
    else:
        say("No edition has been published.")


def edition(
    name: Annotated[str | None, typer.Argument(help="Default: the latest.")] = None,
    data: DataOption = DEFAULT_DATA,
    medium: MediumOption = None,
    which: WhichOption = None,
    form: Annotated[
        Form | None, typer.Option("--format", case_sensitive=False, help="Default: by the output's suffix, or text.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="The file to write. Default: print it.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the output file.")] = False,
) -> None:
    """Print a published edition: as text for a zine, Markdown, CSV, xlsx or one HTML page."""

    workspace = Workspace(data)
    published = read_edition(workspace, find_edition(workspace, name))
    layout = lay_out(published, read_register(workspace), medium, which and which.value)
    content = FORMS[form or _form_of(output)](layout)
    if output:
        _write(output, content if isinstance(content, bytes) else content.encode(), replace)
    elif isinstance(content, str):
        say(content.removesuffix("\n"))
    else:
        raise UserError("A spreadsheet needs a file: pass --output list.xlsx.")


def _form_of(output: Path | None) -> Form:
    suffix = output.suffix.lower() if output else ""
    if suffix and suffix not in _SUFFIXES:
        raise UserError(f"An edition cannot be written as {suffix}. Use one of {', '.join(_SUFFIXES)}, or --format.")
    return _SUFFIXES.get(suffix, Form.TEXT)


def _write(output: Path, content: bytes, replace: bool) -> None:
    if output.exists() and not replace:
        raise UserError(f"{output} exists. Give another file, or pass --replace.")
    try:
        write_atomically(output, content)
    except OSError as error:
        raise UserError(f"{output} could not be written: {error.strerror}.") from error
    say(f"Wrote {output}")


COMMANDS = (changes, publish, editions, edition)
