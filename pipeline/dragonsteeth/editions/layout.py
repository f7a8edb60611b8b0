"""One list of an edition, laid out as titled tables that any form can print."""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

import polars as pl

from dragonsteeth.decisions.register import Register
from dragonsteeth.editions.edition import DRAWS, Edition, Heading
from dragonsteeth.editions.people import as_published
from dragonsteeth.errors import UserError
from dragonsteeth.queries.lists import BOARD

Cell = str | int | Decimal | None

_BOARDS = ("Top board", "Second board", "The rest")
_PRINTED = ("ratings", "countries", "best", "moves", "errata")
_ENTRY = {"Rank": "rank", "Score": "score", "N": "games", "Player": "player"}
_COUNTRY = {"Score": "score", "Power": "power", "Games": "games", "Win": "wins"}
_COUNTRY |= {f"{column[-1]}D": column for column in DRAWS} | {"Draws": "draws"}
_MOVE = {"Rank": "rank", "Was": "rank_before", "Score": "score", "Before": "score_before", "Player": "player"}
_ERRATUM = {"Game": "game_id", "Power": "power", "Player": "player", "Printed": "points_before", "Now": "points"}
_WHY = {"Cause": "cause", "Detail": "detail"}


class Section(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Cell]]


class Layout(NamedTuple):
    title: str
    subtitle: str
    sections: list[Section]
    colophon: str
    places: pl.DataFrame  # the list as plain data, each place with its move


def lay_out(edition: Edition, register: Register, medium: str | None = None, which: str | None = None) -> Layout:
    heading = edition.heading
    medium, which = _choose_list(edition, medium, which)
    tables = {name: as_published(_only(edition.tables[name], medium, which), register) for name in _PRINTED}
    sections = [
        *_boards(tables["ratings"]),
        _section("Countries", tables["countries"], _COUNTRY),
        _section("Best by country", _with_wins(tables["best"]), {"Power": "power"} | _ENTRY),
        *change_sections(tables["moves"], tables["errata"], str(heading.previous)),
    ]
    return Layout(
        title=f"DragonsTeeth {heading.name}",
        subtitle=f"{medium.capitalize()} games, {which} list"
        + (f", as of {heading.dated or heading.as_of}" if heading.as_of else ""),
        sections=[section for section in sections if section.rows],
        colophon=_colophon(heading),
        places=_places(edition, register, medium, which),
    )


def _choose_list(edition: Edition, medium: str | None, which: str | None) -> tuple[str, str]:
    """The current list by default, if it can fill a top board."""
    media = edition.tables["countries"]["medium"].unique(maintain_order=True).to_list()
    medium = medium.lower() if medium else edition.heading.medium
    if medium not in media:
        raise UserError(f"Edition {edition.heading.name} has no {medium} list. It has: {', '.join(media)}.")
    fills_a_board = _only(edition.tables["ratings"], medium, "current").height >= BOARD
    return medium, which or ("current" if fills_a_board else "all-time")


def change_sections(moves: pl.DataFrame, errata: pl.DataFrame, since: str) -> list[Section]:
    return [
        _section(f"Changes since {since}", moves, _MOVE | _WHY),
        _section(f"Errata of {since}", errata, _ERRATUM | _WHY),
    ]


def _only(table: pl.DataFrame, medium: str, which: str) -> pl.DataFrame:
    return table.filter(medium=medium, list=which) if "list" in table else table.filter(medium=medium)


def _boards(ratings: pl.DataFrame) -> list[Section]:
    board = ((pl.col("rank") - 1) // BOARD).clip(upper_bound=2)
    return [_section(title, _with_wins(ratings.filter(board == nth)), _ENTRY) for nth, title in enumerate(_BOARDS)]


def _with_wins(entries: pl.DataFrame) -> pl.DataFrame:
    winner = pl.when(pl.col("wins") > 0).then(pl.format("{} ({}W)", "player", "wins"))
    return entries.with_columns(player=winner.otherwise("player"))


def _section(title: str, table: pl.DataFrame, columns: dict[str, str]) -> Section:
    return Section(title, list(columns), [list(map(_cell, row)) for row in table.select(columns.values()).rows()])


def _cell(value: str | int | float | None) -> Cell:
    if isinstance(value, float):
        return Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP) + 0
    return " ".join(value.split()) if isinstance(value, str) else value


def _places(edition: Edition, register: Register, medium: str, which: str) -> pl.DataFrame:
    ratings, moves = (_only(edition.tables[name], medium, which) for name in ("ratings", "moves"))
    moves = moves.select("person_id", "rank_before", "score_before", "cause", "detail")
    places = ratings.join(moves, on="person_id", how="left", maintain_order="left")
    if edition.heading.previous:
        unmoved = pl.col("cause").is_null()
        places = places.with_columns(
            pl.when(unmoved).then(now).otherwise(f"{now}_before").alias(f"{now}_before") for now in ("rank", "score")
        )
    columns = ("medium", "list", "rank", "person_id", "player", "score", "games", "points", "wins")
    return as_published(places.select(*columns, *moves.columns[1:]), register)


def _colophon(heading: Heading) -> str:
    settings = ", ".join(f"{name} = {value}" for name, value in heading.settings.items())
    return (
        "Score is the mean of N games' points, times 1 - 0.7^N; (3W) is three wins. "
        f"Published {heading.published_on} with DragonsTeeth {heading.release}. Settings: {settings}."
    )
