"""A sheet with one row per game and columns for each power, turned into the rows of a ledger."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import SUMS, Table, heading_key, table_under
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, POWER_SPELLINGS, POWERS
from dragonsteeth.readers.ledger import spellings
from dragonsteeth.readers.ledger.columns import COLUMNS, captions
from dragonsteeth.readers.ledger.faults import Faults
from dragonsteeth.readers.ledger.outcomes import with_outcomes

_OF_A_POWER = ("player", "centers", "score", "result", "eliminated", "left", "exit", "person")
_FACTS = {heading_key(heading): name for name, others in COLUMNS.items() for heading in (name, *others)}
_POWER_FACTS = {key: name for key, name in _FACTS.items() if name in _OF_A_POWER} | {"name": "player"}
_POWER_FACTS |= dict.fromkeys(("points", "pts"), "score") | dict.fromkeys(("count", "final"), "centers")
_GAME_FACTS = {key: name for key, name in _FACTS.items() if name not in (*_OF_A_POWER, "power", "joined", "chart")}
_GAME_FACTS |= {key: "outcome" for key, name in _FACTS.items() if name == "result"}
_GAME_FACTS |= dict.fromkeys(("winner", "winners", "wonby"), "outcome") | {"id": "game", "dateplayed": "ended"}
# By key, each heading that names a power: `Austria`, `Austria SCs`, `Score A`.
_POWER_HEADINGS = {
    heading_key(heading): (power, fact)
    for spelling, power in POWER_SPELLINGS.items()
    for word, fact in (*_POWER_FACTS.items(), ("", None))
    for heading in (spelling + word, word + spelling)
    if heading_key(heading) not in _FACTS
}
_FIGURE = r"^[-−+*]?\d+(?:[.,]\d+)?[*%]?$"
_WITH_CENTERS = r"^(.*\p{L}\.?)[ ,:]*(?:[(\[](\d\d?)(?i: ?scs?)?[)\]]| - (\d\d?))$"  # Ann Arden (12)
_NUMBERED = r"^\d{4}[ -]?\p{L}"
_MOST_TITLES = 3


class WideSheet(NamedTuple):
    table: Table
    of_games: dict[str, str]  # the heading of each fact
    of_powers: dict[tuple[str, str], str]  # the heading of each power's fact

    @property
    def players(self) -> list[str]:
        """The heading of each power's player; none unless all have one."""
        headings = [heading for (_, fact), heading in self.of_powers.items() if fact == "player"]
        return headings if len(headings) == len(POWERS) else []


def find_wide_sheet(document: Document) -> WideSheet | None:
    """None also for the chart in a zine, and for ballots that grade the powers."""
    if (table := table_under(document, _names_every_power)) is None:
        return None
    of_powers = _columns_of_powers(table)
    rest = [heading for heading in reversed(table.others) if heading not in of_powers.values()]
    of_games = {_GAME_FACTS[key]: heading for heading in rest if (key := heading_key(heading)) in _GAME_FACTS}
    sheet = WideSheet(table, of_games, of_powers)
    if document.is_spreadsheet:
        return None if "voter" in map(heading_key, rest) else sheet
    return sheet if sheet.players and of_games.keys() & {"game", "ended"} and not table.titles[_MOST_TITLES:] else None


def as_ledger(sheet: WideSheet, document: Document, faults: Faults) -> Table | None:
    """Seven rows for each, all on its line; None if the sheet names no players."""
    if not sheet.players:
        return None
    table, read = sheet.table, {*sheet.of_games.values(), *sheet.of_powers.values()}
    rows = table.rows.remove(pl.any_horizontal(pl.col(pl.String).str.contains(SUMS)))
    others = [heading for heading in table.others if heading not in read]
    facts = {name: _cells(rows, sheet.of_games.get(name)) for name in (*COLUMNS, "outcome")}
    games = pl.DataFrame({"line": rows["line"], **facts})
    has_players = rows.select(pl.any_horizontal(pl.col(sheet.players).is_not_null())).to_series()
    games = games.with_columns(
        game=_game(captions(table, document)[0]), is_game=pl.col("game").is_not_null() | has_players
    )
    faults.add(games, ~pl.col("is_game"), cause_column("row-without-game"))
    games = games.hstack([rows[heading].alias(_apart(heading)) for heading in others])
    seats = pl.concat(
        games.with_columns(
            power=pl.lit(power), **{fact: _cells(rows, sheet.of_powers.get((power, fact))) for fact in _OF_A_POWER}
        )
        for power in POWERS
    )
    is_played = pl.any_horizontal(pl.col(_OF_A_POWER).is_not_null()).any().over("line")
    seats = _with_centers_apart(seats.filter(is_played, "is_game").drop("is_game").sort("line", maintain_order=True))
    faults.add(seats, pl.col("player").str.contains(_FIGURE), cause_column("number-for-player", "power"))
    says_results = "outcome" in sheet.of_games or any(fact == "result" for _, fact in sheet.of_powers)
    seats = with_outcomes(seats, says_results, faults)
    if not says_results and (seats["ending"] == "time limit").any():  # a club's: postal games have numbers and results
        unnumbered = ~pl.col("game").str.contains(_NUMBERED)
        seats = seats.with_columns(medium=pl.coalesce("medium", pl.when(unnumbered).then(pl.lit("face-to-face"))))
    found = frozenset(name for name in COLUMNS if seats[name].count())
    return replace(table, rows=seats, found=found, others=[_apart(heading) for heading in others])


def _names_every_power(cells: Sequence[str]) -> bool:
    named = filter(None, map(_power_headed, cells)) if len(cells) >= len(POWERS) else ()
    return len({power for power, _ in named}) == len(POWERS)


@lru_cache(maxsize=1024)
def _power_headed(heading: str) -> tuple[str, str | None] | None:
    return _POWER_HEADINGS.get(_key(heading))


def _key(heading: str) -> str:
    return heading_key(re.sub(r" \(\d+\)$|['’]s\b", "", heading[:80]))


def _columns_of_powers(table: Table) -> dict[tuple[str, str], str]:
    """A heading without a power, if there is one such for each, goes with the power to its left."""
    keys = [_key(heading) for heading in table.others]
    bare = [heading for heading in table.others if (named := _power_headed(heading)) and not named[1]]
    figures = [heading for heading in bare if _holds_figures(table.rows[heading])]
    columns: dict[tuple[str, str], str] = {}
    power = ""
    for heading, key in zip(table.others, keys, strict=True):
        if named := _power_headed(heading):
            power = named[0]
            columns.setdefault((power, named[1] or _fact_in(table.rows, heading, figures)), heading)
        elif power and key in _POWER_FACTS and keys.count(key) >= len(POWERS):
            columns.setdefault((power, _POWER_FACTS[key]), heading)
    return columns


def _fact_in(rows: pl.DataFrame, heading: str, figures: list[str]) -> str:
    """What the cells under a power's bare name hold. Figures are centers where the board has room for them."""
    if heading not in figures:
        words = rows[heading].drop_nulls().unique()
        return "result" if len(words) and all(map(spellings.is_result, words)) else "player"
    place = figures.index(heading) // len(POWERS) * len(POWERS)
    board = pl.DataFrame(rows[name].cast(pl.Float64, strict=False) for name in figures[place : place + len(POWERS)])
    return "centers" if 2 * (board.sum_horizontal() <= CENTERS_ON_BOARD + 2).sum() >= len(rows) else "score"


def _holds_figures(cells: pl.Series) -> bool:
    stated = cells.filter(~cells.str.contains(r"^\W*$|^(?i:x|out)$"))
    return 0 < 2 * stated.str.contains(_FIGURE).sum() >= len(stated)


def _cells(rows: pl.DataFrame, heading: str | None) -> pl.Series:
    return rows[heading] if heading else pl.repeat(None, len(rows), dtype=pl.String, eager=True)


def _apart(heading: str) -> str:
    return f"{heading} (2)" if heading in (*COLUMNS, "outcome") else heading


def _game(caption: str) -> pl.Expr:
    """Each row is a game. A club has a `Game 1` at every meeting, and may name none."""
    when = pl.concat_str("tournament", "ended", "R" + pl.col("round"), separator=" ", ignore_nulls=True)
    game = pl.coalesce("game", "name", "Board " + pl.col("board"))
    counted = pl.concat_str(
        pl.lit(caption), when.replace("", None), pl.col("line").cum_count().over(when), separator=" ", ignore_nulls=True
    )
    reused = (when.n_unique().over(game) > 1) & ~game.str.contains(_NUMBERED)
    return pl.when(game.is_null()).then(counted).when(reused).then(when + " " + game).otherwise(game)


def _with_centers_apart(seats: pl.DataFrame) -> pl.DataFrame:
    if seats["centers"].count():
        return seats
    player = pl.col("player")
    centers = pl.coalesce(player.str.extract(_WITH_CENTERS, 2), player.str.extract(_WITH_CENTERS, 3))
    return seats.with_columns(player=player.str.replace(_WITH_CENTERS, "${1}"), centers=centers)
