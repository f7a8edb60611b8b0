"""One player's ratings, and the games that make them."""

from typing import Annotated

import typer

from dragonsteeth.cli.connection import open_warehouse
from dragonsteeth.cli.lists import System, SystemOption, dated
from dragonsteeth.cli.options import DEFAULT_DATA, AsOfOption, DataOption, Format, FormatOption, Which
from dragonsteeth.cli.output import say, say_wrapped, show, show_json, table_lines
from dragonsteeth.cli.records import cite
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.events import with_year
from dragonsteeth.queries import careers, lists, players, search, tournaments
from dragonsteeth.queries.lists import DRAGONSTEETH, SYSTEMS, Listing
from dragonsteeth.warehouse.connection import Row

Record = tuple[Listing, list[Row], list[Row]]  # a list, their entries on its day, and their games in its medium

_LINE = ["game_id", "medium", "ended_on", "power", "points", "why", "rulings", "source", "line"]


def player(
    name: Annotated[str, typer.Argument(help="Their name or id.")],
    data: DataOption = DEFAULT_DATA,
    medium: Annotated[str | None, typer.Option(help="Only this medium.")] = None,
    which: Annotated[Which, typer.Option("--list", case_sensitive=False, help="The list to explain.")] = Which.ALL_TIME,
    as_of: AsOfOption = None,
    system: SystemOption = System.DRAGONSTEETH,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print one player's statement: each game, its points and why, and how they make the score."""
    warehouse = open_warehouse(data)
    person_id = search.find_person(warehouse, name)
    person = {"person_id": person_id, "player": players.person(warehouse, person_id)["player"]}
    played = careers.statement(warehouse, person_id)
    media = careers.media(played)
    if medium and medium.lower() not in media:
        raise UserError(f"{person['player']} has no {medium} game. Their media are: {', '.join(media) or 'none'}.")
    records = []
    for one in [medium.lower()] if medium else media:
        listing = lists.listing_of(warehouse, one, which.value, as_of, system.value)
        entries = careers.standings(warehouse, person_id, listing)
        steps = careers.history(warehouse, person_id, listing)
        records.append(
            (listing, entries, careers.apportioned(played, listing, careers.entry_in(listing, entries), steps))
        )
    places = tournaments.places_of(warehouse, person_id)
    if form is Format.TABLE:
        _print_person(person, records, places)
    else:
        _show_data(person | {"tournaments": places}, records, form)


def _show_data(person: Row, records: list[Record], form: Format) -> None:
    """The earliest game first. In CSV each line has the factor and score of the list that is explained."""
    games = sorted((line for *_, lines in records for line in lines), key=lambda line: str(line["ended_on"] or ""))
    if form is Format.JSON:
        entries = [entry for _, entries, _ in records for entry in entries]
        ratings, others = ([e for e in entries if (e["system"] == DRAGONSTEETH) == own] for own in (True, False))
        show_json(person | {"ratings": ratings, "careers": others, "games": games})
        return
    totals = {listing.medium: careers.entry_in(listing, entries) or {} for listing, entries, _ in records}
    flat = [line | {key: totals[line["medium"]].get(key) for key in ("factor", "score")} for line in games]
    show(flat, [*_LINE, "factor", "score", "ended", "part"], form)


def _print_person(person: Row, records: list[Record], places: list[Row]) -> None:
    say(f"{person['player']} ({person['person_id']})")
    for listing, entries, lines in records:
        say(f"\n{SYSTEMS[listing.system]}: {listing.medium}, {listing.list}{dated(listing)}\n")
        _print_lines(lines)
        for entry in entries:
            error = f", standard error {entry['standard_error']:.2f}" if entry["standard_error"] else ""
            say(f"{careers.list_name(entry)}: {careers.sum_up(entry)}, rank {entry['rank']}{error}")
        if not careers.entry_in(listing, entries):
            say("Not on this list: too few games count by its date.")
    if places:
        say()
        events = [row | {"event": with_year(row["tournament"], row["year"])} for row in places]
        show(events, ["event", "rank", "players", "score", "origin"], Format.TABLE, "Tournaments")


def _print_lines(lines: list[Row]) -> None:
    table = [line | {"game": line["game_id"], "source": cite(line)} for line in lines]
    heading, *printed = table_lines(table, ["game", "ended", "power", "points", "why", "source"])
    say(heading)
    for part, title in {careers.COUNTS: None, **careers.SET_APART}.items():
        if own := [text for line, text in zip(lines, printed, strict=True) if line["part"] == part]:
            say("\n".join(filter(None, [title, *own])))
    say()
    for game_id, rulings in {line["game_id"]: line["rulings"] for line in lines if line["rulings"]}.items():
        say_wrapped(f"{game_id}: {rulings}")
