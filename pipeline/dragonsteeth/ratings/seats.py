"""How each player's game went. A seat is all the tenures of one person with one power."""

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, last_count_before, moves_between, winter_of, with_centers
from dragonsteeth.ratings.criteria import served_long_enough, took_over_in_1901
from dragonsteeth.settings import Settings

_UNITS_TO_RESIGN = 4


def judge_seats(archive: Archive, games: pl.Series, rulings: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The seats of the given games, each with its `fate` and, for a starter who is out, the time `out_at`.

    The fate is `credited`, `survived`, `out`, `excused`, `standby`, or null where a fact is missing.
    """
    seats = _seats(archive.tenures.filter(pl.col("game").is_in(games.implode())))
    seats = seats.with_columns(archive.of_game("orphaned"))
    seats = seats.join(_resignations(archive, seats, rulings, settings), on=[*POSITION, "seq"], how="left")
    return seats.with_columns(left_fairly=_left_fairly(settings)).with_columns(fate=_fate(), out_at=_out_at())


def _seats(tenures: pl.DataFrame) -> pl.DataFrame:
    starter = pl.col("role") == "starter"
    start = pl.when(starter).then(FIRST_SEASON).otherwise("joined")
    end = winter_of("final_year") + 1
    played = tenures.filter(pl.col("role").is_in(["starter", "standby"])).with_columns(
        starter=starter,
        who=pl.coalesce("person_id", pl.col("address").cast(pl.String), pl.col("seq").cast(pl.String)),
        joined_year=start // 4,
        seasons_played=moves_between(start, pl.min_horizontal("left", end)),
        game_seasons=moves_between(pl.lit(FIRST_SEASON), end),
    )
    first = pl.col("seq", "person_id", "player", "address", "report", "line", "starter", "joined_year", "game_seasons")
    finish = pl.col("result", "final_centers", "eliminated_year", "final_year")
    return played.group_by(*POSITION, "who").agg(
        first.first(), finish.first(), pl.col("left", "exit_reason").last(), pl.col("seasons_played").sum()
    )


def _resignations(archive: Archive, seats: pl.DataFrame, rulings: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """For starters who resigned, or whose leaving has a ruling: whether it was valid."""
    ruled = rulings.filter(rule="resignation").select(
        *POSITION, ruled_valid=pl.col("verdict") == "pass", ruling="reason"
    )
    leavers = seats.filter("starter", pl.col("exit_reason").is_not_null()).join(ruled, on=POSITION, how="left")
    leavers = leavers.filter((pl.col("exit_reason") == "resigned") | pl.col("ruling").is_not_null())
    year = pl.col("left") // 4
    leavers = with_centers(
        leavers, archive.counts, units=last_count_before(pl.col("left")), before=year - 1, after=year
    )
    holding_on = (pl.col("units") >= _UNITS_TO_RESIGN) & (pl.col("after") >= pl.col("before"))
    orphaned = (pl.col("orphaned") == year).fill_null(False) & settings.orphaning_excuses_resignation
    valid = (holding_on | orphaned) & settings.trust_resignations
    return leavers.select(
        *POSITION, "seq", "ruling", "units", "before", "after", valid=pl.coalesce("ruled_valid", valid)
    )


def _left_fairly(settings: Settings) -> pl.Expr:
    """Null for a resignation that cannot be judged."""
    reason = pl.col("exit_reason").replace("replaced", settings.unexplained_exit)
    judged = (reason == "resigned") | pl.col("ruling").is_not_null()
    return pl.when(judged).then("valid").otherwise((reason == "excused").fill_null(False))


def _fate() -> pl.Expr:
    stayed = pl.col("exit_reason").is_null()
    won_or_drew = pl.col("result").is_in(["won", "draw"])
    earned = won_or_drew & served_long_enough()
    left_too_late = pl.col("left") >= winter_of("eliminated_year")
    fates = [
        (~pl.col("starter") & stayed & earned & took_over_in_1901(), "credited"),
        (~pl.col("starter"), "standby"),
        (stayed & earned, "credited"),
        ((stayed & (pl.col("result") == "out")) | left_too_late, "out"),
        (stayed & (pl.col("result") != "out"), "survived"),
        (stayed | (pl.col("left").is_null() & (won_or_drew | ~pl.col("left_fairly"))), None),
        (pl.col("left_fairly") & earned, "credited"),
        (pl.col("left_fairly"), "excused"),
        (~pl.col("left_fairly"), "out"),
    ]
    return _first_true(fates)


def _first_true(cases: list[tuple[pl.Expr, str | None]]) -> pl.Expr:
    answer = pl.lit(None, pl.String)
    for holds, value in reversed(cases):
        answer = pl.when(holds).then(pl.lit(value, pl.String)).otherwise(answer)
    return answer


def _out_at() -> pl.Expr:
    """An elimination falls between Fall and Winter."""
    return pl.min_horizontal("left", winter_of("eliminated_year") - 0.5)
