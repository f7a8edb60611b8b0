"""What the tenures of a game show for rules 2, 5, 7, 9 and 11."""

import polars as pl

from dragonsteeth.archive.record import POSITION, Archive
from dragonsteeth.archive.timeline import FIRST_SEASON, last_count_before, moves_between, winter_of, with_centers
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.ratings.criteria import MASS_DISORDER

_SMALL_POWER = 5
_LAST_SEASON = pl.min_horizontal(winter_of("eliminated_year"), winter_of("final_year") + 1)


def with_evidence(archive: Archive) -> pl.DataFrame:
    tenures = archive.tenures.drop("player", "address", "person", "exit_reason", "result", "source", strict=False)
    tenures = tenures.filter(pl.col("role") != "never played").with_columns(
        start=pl.when(pl.col("role") == "starter").then(FIRST_SEASON).otherwise("joined"),
        stop=pl.min_horizontal("left", _LAST_SEASON),
    )
    tenures = tenures.with_columns(
        start=pl.when(seq=1).then(pl.col("start").fill_null(FIRST_SEASON)).otherwise("start")
    )
    games = archive.games
    for evidence in (_seating(archive, tenures), _known_disorder(archive, tenures)):
        games = games.join(evidence, on="game", how="left", maintain_order="left")
    orderly = pl.col("disorderly").is_null()
    return games.with_columns(
        starters=pl.when(pl.col("powers") >= len(POWERS)).then(pl.col("powers") - pl.col("lost_starters").fill_null(0)),
        gm_played=pl.when(pl.col("gm_id").is_not_null()).then(pl.col("gm_played").fill_null(False)),
        uneven_standbys=pl.when(orderly).then(False).otherwise("uneven_standbys"),
        units_in_disorder=pl.when(orderly).then(0).otherwise("units_in_disorder"),
    )


def _seating(archive: Archive, tenures: pl.DataFrame) -> pl.DataFrame:
    seating = (
        tenures.with_columns(
            gm_played=pl.col("person_id") == archive.of_game("gm_id"),
            unseated=pl.col("vacant") & (pl.col("start") <= FIRST_SEASON),
            nameless=~pl.col("vacant") & pl.col("person_id").is_null(),
        )
        .group_by("game")
        .agg(pl.col("gm_played", "nameless").any(), pl.col("unseated").sum())
    )
    return seating.join(_double_seats(tenures), on="game", how="left").select(
        "game",
        "gm_played",
        lost_starters=pl.col("unseated") + pl.col("extra_starts").fill_null(0),
        played_two_powers=pl.when(pl.col("doubled") == 2)
        .then(True)
        .when(~pl.col("nameless") & (pl.col("doubled").fill_null(0) == 0))
        .then(False),
    )


def _double_seats(tenures: pl.DataFrame) -> pl.DataFrame:
    """For games in which someone has several tenures. `doubled` is 2 where rule 7 fails, and 1 where it may."""
    seat = pl.col("person_id").hash() + pl.col("game").hash()  # a chance collision only adds a harmless row
    repeated = tenures.filter(pl.col("person_id").is_not_null() & seat.is_duplicated())
    moves = moves_between(pl.col("start"), pl.col("stop"))
    seats = repeated.group_by(*POSITION, "person_id").agg(
        surely_long=moves.sum() > 2, untimed=moves.has_nulls(), started=(pl.col("role") == "starter").any()
    )
    surely, maybe = pl.col("surely_long").sum() >= 2, (pl.col("surely_long") | pl.col("untimed")).sum() >= 2
    people = seats.group_by("game", "person_id").agg(
        doubled=surely.cast(pl.Int8) + maybe, extra_starts=pl.col("started").sum().clip(1) - 1
    )
    return people.group_by("game").agg(pl.col("doubled").max(), pl.col("extra_starts").sum())


def _known_disorder(archive: Archive, tenures: pl.DataFrame) -> pl.DataFrame:
    """A power whose player left with no successor on record may have gone into civil disorder, or may not."""
    deserted = tenures.filter(~pl.col("followed"), ~pl.col("vacant"), pl.col("left").is_not_null()).with_columns(
        vacant=True, role=pl.lit("civil disorder"), start="left", stop=_LAST_SEASON
    )
    worst = _disorder(archive, pl.concat([tenures, deserted.filter(pl.col("start") < pl.col("stop"))]))
    both = worst.join(_disorder(archive, tenures), on="game", how="left", suffix="_surely")
    uneven, units = pl.col("uneven_standbys"), pl.col("units_in_disorder")
    surely_uneven, sure_units = pl.col("uneven_standbys_surely"), pl.col("units_in_disorder_surely")
    return both.select(
        "game",
        disorderly=True,
        uneven_standbys=pl.when(surely_uneven | ~uneven).then(uneven),
        units_in_disorder=pl.when(sure_units >= MASS_DISORDER)
        .then(sure_units)
        .when(units < MASS_DISORDER)
        .then(sure_units.fill_null(0)),
    )


def _disorder(archive: Archive, tenures: pl.DataFrame) -> pl.DataFrame:
    """For games with a power in civil disorder."""
    disorder = tenures.filter("vacant", archive.of_game("standard_map"))
    changes = tenures.filter(pl.col("game").is_in(disorder["game"].implode()), pl.col("role") != "starter")
    changes = with_centers(changes, archive.counts, units=last_count_before(pl.col("start")))
    pairs = changes.filter("vacant").join(changes.filter(role="standby"), on="game", how="left", suffix="_standby")
    other_power = (pl.col("power") != pl.col("power_standby")).fill_null(False)
    uneven = other_power & (pl.col("units") >= _SMALL_POWER) & (pl.col("units_standby") <= _SMALL_POWER)
    unfairness = pairs.group_by("game").agg(uneven_standbys=uneven.any(ignore_nulls=False))
    return unfairness.join(_units_in_disorder(archive, disorder), on="game", how="left")


def _units_in_disorder(archive: Archive, disorder: pl.DataFrame) -> pl.DataFrame:
    """The most at any one time; unknown where a missing count could bring it to 12."""
    seasons = disorder.with_columns(season=pl.int_ranges("start", "stop")).explode("season", empty_as_null=True)
    seasons = with_centers(seasons, archive.counts, units=last_count_before(pl.col("season")))
    over = (pl.col("start") >= pl.col("stop")).fill_null(False)
    seasons = seasons.with_columns(units=pl.when(over).then(0).otherwise("units"))
    totals = seasons.group_by("game", "season").agg(known=pl.col("units").sum(), gaps=pl.col("units").has_nulls())
    most = pl.col("known").max()
    return totals.group_by("game").agg(
        units_in_disorder=pl.when((most >= MASS_DISORDER) | ~pl.col("gaps").any()).then(most)
    )
