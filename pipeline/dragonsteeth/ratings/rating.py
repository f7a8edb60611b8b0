"""From the archive to verdicts and points."""

from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.inference import FINISHED
from dragonsteeth.archive.record import Archive
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.ratings.completeness import doubts, missing_facts
from dragonsteeth.ratings.evidence import with_evidence
from dragonsteeth.ratings.points import country_points, player_points
from dragonsteeth.ratings.seats import judge_seats
from dragonsteeth.ratings.verdicts import give_verdicts
from dragonsteeth.settings import Settings


class Ratings(NamedTuple):
    games: pl.DataFrame  # with the evidence for each criterion, and `rated`
    criteria: pl.DataFrame
    seats: pl.DataFrame  # of rated games
    positions: pl.DataFrame  # of rated games


def rate(archive: Archive, rulings: pl.DataFrame, settings: Settings) -> Ratings:
    """`rulings` has game, rule (a criterion's, or `resignation`), power, verdict and reason."""
    ruled_standard = pl.col("game").is_in(rulings.filter(rule="2", verdict="pass")["game"].implode())
    candidates = archive.games.filter(FINISHED, (pl.col("variant") == STANDARD) | ruled_standard)["game"]
    seats = judge_seats(archive, candidates, rulings, settings)
    games = with_evidence(archive).with_columns(
        *missing_facts(archive, candidates, seats),
        *doubts(archive),
        number_required=settings.require_boardman_number,
    )
    games, criteria = give_verdicts(_with_credits(games, seats), rulings)
    rated = pl.lit(games["rated"]).gather(pl.col("game"))
    seats, positions = (
        rows.filter(rated).with_columns(archive.of_game("draw_size")) for rows in (seats, archive.positions)
    )
    return Ratings(games, criteria, player_points(seats, settings), country_points(positions, settings))


def _with_credits(games: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """What rules 12 and 13 came to; null where no points can be worked out."""
    credited, starter = pl.col("fate") == "credited", pl.col("starter")
    denied = starter & ~credited & pl.col("result").is_in(["won", "draw"])
    credits = (
        seats.select("game", uncredited_starters=denied, rated_standbys=~starter & credited).group_by("game").sum()
    )
    games = games.join(credits, on="game", how="left", maintain_order="left")
    return games.with_columns(
        pl.when(pl.col("missing").is_null()).then(pl.col("uncredited_starters", "rated_standbys"))
    )
