"""Which game each row of a ledger belongs to, and what its rows say of the game."""

import polars as pl

from dragonsteeth.documents.table import SUMS, Table
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.numbers import HOBBY_YEAR, game_number
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.readers.ledger.faults import Faults
from dragonsteeth.readers.ledger.spellings import FIRST_POSTAL_YEAR

_FACTS = (
    *("name", "variant", "medium", "press", "judge", "zine", "issue", "source", "gm", "ending", "ended"),
    *("final_year", "orphaned", "codes", "tournament", "round", "board"),
)
_PERHAPS_A_NUMBER = rf"^{HOBBY_YEAR}[ -]?[A-Za-z]"
_TIMES_TEN = rf"^{HOBBY_YEAR}0+(?:[.,]0+)?$"  # 1974E1 as a number
_SCIENTIFIC = r"^\d(?:[.,]\d+)?[Ee][+-]\d+$"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_A_DATE = rf"^(?:\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{{2,4}}|(?:\d\d?-)?{_MONTH}-\d\d)(?:[ T][\d:]+)?$"


def rows_by_game(table: Table, faults: Faults) -> pl.DataFrame:
    """The rows with their game's `report` and `number`. A blank `game` means the one above, and is `carried`."""
    rows = table.rows.with_columns(carried=pl.col("game").is_null())
    if rows["carried"].any():
        rows = rows.with_columns(game=_game_above(table))
    rows = rows.remove(pl.col("game").str.contains(SUMS) & pl.col("power").is_null() & pl.col("player").is_null())
    faults.add(rows, pl.col("game").is_null(), cause_column("row-without-game"))
    rows = rows.with_columns(game=_told_apart_by_round()) if "round" in table.found else rows
    spelled = rows.select("game").drop_nulls().unique(maintain_order=True)
    games = rows.select("game").join(_identified(spelled), "game", "left", maintain_order="left")
    return rows.hstack(games.drop("game")).drop_nulls("game")


def _told_apart_by_round() -> pl.Expr:
    """A tournament has a `Board 1` in every round."""
    place = pl.concat_str("tournament", "R" + pl.col("round"), separator=" ", ignore_nulls=True)
    reused = (pl.col("round").is_not_null().all() & (place.n_unique() > 1)).over("game")
    same_seat_again = pl.col("power").is_duplicated().over("game")
    return pl.when(reused & same_seat_again.all().over("game")).then(place + " " + pl.col("game")).otherwise("game")


def _game_above(table: Table) -> pl.Series:
    """Where `game` is the first column, a game may stand alone on a line, over its rows."""
    headings = [title for title in table.titles if title[0] > table.line and table.first_column == "game"]
    games = table.rows.select("line", "game")
    named = pl.concat([games.drop_nulls(), pl.DataFrame(headings, games.schema, orient="row")]).sort("line")
    return games.select("line").join_asof(named, on="line")["game"]


def _identified(games: pl.DataFrame) -> pl.DataFrame:
    """Spellings of one number, or of one name, share a report. An export writes a second 1997ZA as `1997ZA-2`."""
    game = pl.col("game")
    stem, suffix = game.str.replace(r"-\d+$", ""), game.str.extract(r"(-\d+)$").fill_null("")
    numbers = {
        text: game_number(text) for text in games.select(stem.filter(game.str.contains(_PERHAPS_A_NUMBER)))["game"]
    }
    numbered = games.with_columns(number=stem.replace_strict(numbers, default=None, return_dtype=pl.String))
    key = pl.coalesce(pl.col("number") + suffix, game.str.to_lowercase().str.replace_all(r"\s+", " "))
    return numbered.with_row_index("report").with_columns(pl.col("report").min().over(key).rank("dense") - 1)


def reports(rows: pl.DataFrame, faults: Faults) -> pl.DataFrame:
    """One row for each game, in order of `report`, with the facts that any of its rows state."""
    firsts = pl.first("line", "game", "number"), pl.col("ended_precision").first(ignore_nulls=True)
    games = rows.group_by("report").agg(*firsts, last_line=pl.last("line")).sort("report")
    _check_numbers(games, faults)
    for fact in _FACTS:
        games = games.join(faults.agreed(rows, "report", fact).drop("line"), "report", "left", maintain_order="left")
    year = pl.col("final_year")
    by_calendar = (year >= FIRST_POSTAL_YEAR) & (year == pl.col("ended").dt.year()).fill_null(True)
    is_standard = pl.col("variant").fill_null(STANDARD) == STANDARD
    faults.add(games, by_calendar & is_standard, cause_column("calendar-final-year", year=year))
    name = pl.coalesce("name", pl.when(pl.col("number").is_null()).then("game"))
    return games.with_columns(name=name).rename({"game": "ledger_id", "source": "citation", "ended": "ended_on"})


def _check_numbers(games: pl.DataFrame, faults: Faults) -> None:
    game = pl.col("game")
    has_serial_numbers = (game.str.contains(r"^\d+$") & ~game.str.contains(_TIMES_TEN)).any()
    as_number = game.str.contains(_SCIENTIFIC) | game.str.contains(_TIMES_TEN) & ~has_serial_numbers
    faults.add(games, as_number, cause_column("game-turned-number", cell=game))
    faults.add(games, game.str.contains(_A_DATE), cause_column("game-turned-date", cell=game))
