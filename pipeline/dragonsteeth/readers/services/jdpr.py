"""Doug Massey's `data.all`: a heading for each judge game, then a line for each player. It has no centers."""

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.hobby.powers import POWERS, STANDARD, UNNAMED_POWER
from dragonsteeth.readers.claims import Claims, claims_from_frames, conform
from dragonsteeth.readers.judge.variants import variant_name
from dragonsteeth.readers.services.tables import TABLES

_FIGURE = r"[0-9]{1,9}(?:\.[0-9]*)?"
# Game: bunker.NNNN.890227       Average Player Strength:  999.99 1.000
_HEADING = r"^Game: (?<key>(?<name>\S+)\.(?<judge>[^\s.]+)\.(?<day>[0-9]{6})) "
# 008550 Ann Example  1 bunker.NNNN.8 1  0.333 1  0  1000.00  967.37  0 1  Standard, Gunboat.
_PLAYER = (
    rf"^(?<outside_id>[0-9]{{1,9}}) (?:(?<player>.*?) )?(?<seat>[0-9]{{1,2}}) (?<of_game>\S+) (?<press>{_FIGURE})"
    rf" (?<time_played>{_FIGURE}) {_FIGURE} (?<points>{_FIGURE}) -?{_FIGURE} -?{_FIGURE} [0-9]+"
    rf" (?<weight>{_FIGURE}) (?<variant>.+)$"
)
_PRESS = {1.0: "full", 0.8: "broadcast", 0.5: "none"}
_FIRST_YEAR = 85  # of the two-digit years, those before this are after 2000
_SLACK = 0.2  # in a game's points, which are cut to three decimals


def read_data(document: Document) -> Claims:
    lines = _lines(document)
    headings = lines.filter("heads").select("report", "line", pl.col("text").str.extract_groups(_HEADING)).unnest()
    rows = lines.filter(~pl.col("heads")).select("report", "line", pl.col("text").str.extract_groups(_PLAYER)).unnest()
    rows = rows.join(headings.select("report", "key"), on="report", how="left", maintain_order="left")
    fits = pl.col("key").str.starts_with(pl.col("of_game")).fill_null(False)
    players = _typed(rows.filter(fits))
    games = _games(headings, players)
    players = _with_powers(players, games)
    findings = _faults(games, headings, rows.filter(~fits))
    return claims_from_frames(
        reports=games.with_columns(source=pl.lit(document.source)),
        positions=_positions(players),
        tenures=players,
        findings=findings.with_columns(source=pl.lit(document.source)),
        outside_seats=conform(players.with_columns(register=pl.lit("jdpr")), TABLES["outside_seats"]),
    )


def _lines(document: Document) -> pl.DataFrame:
    """From the first heading on, each with the number of the heading above it."""
    lines = pl.DataFrame({"text": document.lines}).with_row_index("line", 1)
    lines = lines.with_columns(pl.col("text").str.replace_all(r"\s\s+|[^\S ]", " ").str.strip_chars())
    lines = lines.with_columns(heads=pl.col("text").str.starts_with("Game:"))
    lines = lines.with_columns(report=pl.col("heads").cum_sum())
    return lines.filter(pl.col("report") > 0, pl.col("text").str.contains(r"\w"))


def _typed(players: pl.DataFrame) -> pl.DataFrame:
    figures = pl.col("press", "time_played", "points", "weight").cast(pl.Float64)
    return players.with_columns(figures, pl.col("seat", "outside_id").cast(pl.Int64))


def _games(headings: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    stated = players.group_by("report").agg(
        pl.col("press", "weight", "variant").first(),
        pl.col("points").sum(),
        last_line=pl.col("line").max(),
        powers=pl.col("seat").n_unique(),
    )
    variants = {spelled: variant_name(spelled, "", None) for spelled in stated["variant"].unique()}
    return headings.join(stated, on="report", maintain_order="left").with_columns(
        kind=pl.lit("jdpr"),
        medium=pl.lit("judge"),
        judge=pl.col("judge").str.to_uppercase(),
        variant=pl.col("variant").replace(variants),
        press=pl.col("press").replace_strict(_PRESS, default=None, return_dtype=pl.String),
        jdpr_weight=(pl.col("press") * pl.col("weight")).clip(upper_bound=1),
        ending=pl.when(pl.col("points") == 0).then(pl.lit("abandoned")),
        ended_on=_date(pl.col("day")),
    )


def _date(day: pl.Expr) -> pl.Expr:
    """A day such as November 31, which the oldest games have, is the last of its month."""
    century = pl.when(day.str.head(2).cast(pl.Int32) < _FIRST_YEAR).then(pl.lit("20")).otherwise(pl.lit("19"))
    month_end = (century + day.str.head(4) + "01").str.to_date("%Y%m%d", strict=False).dt.month_end()
    too_late = day.str.tail(2).is_in(["29", "30", "31"])
    return pl.coalesce((century + day).str.to_date("%Y%m%d", strict=False), pl.when(too_late).then(month_end))


def _with_powers(players: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """The file gives powers by number, and only the standard map's are known."""
    standard = pl.col("variant").str.contains(f"^(?:{STANDARD}|gunboat)(?:,|$)")
    on_map = pl.col("report").is_in(games.filter(standard)["report"].implode())
    named = pl.col("seat").replace_strict(dict(enumerate(POWERS, 1)), default=None, return_dtype=pl.String)
    return players.with_columns(
        power=pl.coalesce(pl.when(on_map).then(named), UNNAMED_POWER + pl.col("seat").cast(pl.String)),
        seq=pl.int_range(1, pl.len() + 1).over("report", "seat").clip(upper_bound=2**15 - 1),
    )


def _positions(players: pl.DataFrame) -> pl.DataFrame:
    powers = players.group_by("report", "power", maintain_order=True).agg(
        pl.col("line").first(), scored=pl.col("points").sum() > 0
    )
    prize = pl.when(pl.col("scored").sum().over("report") == 1).then(pl.lit("won")).otherwise(pl.lit("draw"))
    return powers.with_columns(result=pl.when("scored").then(prize))


def _faults(games: pl.DataFrame, headings: pl.DataFrame, strays: pl.DataFrame) -> pl.DataFrame:
    """A line that is not understood holds its game. So do points that fit another number of powers."""
    uneven = (pl.col("points") > 0) & ((pl.col("points") - pl.col("powers")).abs() > _SLACK)
    unread = pl.concat(
        [strays.select("report", "line"), headings.select("report", "line").join(games, "report", "anti")]
    )
    faults = [
        unread.sort("line").unique("report", keep="first", maintain_order=True).with_columns(cause_column("jdpr-line")),
        games.filter(uneven).select(
            "report", "line", cause_column("jdpr-points", "powers", points=pl.col("points").round(2))
        ),
        games.filter(pl.col("ended_on").is_null()).select("report", "line", cause_column("jdpr-date", "day")),
    ]
    of_a_game = pl.when(pl.col("report").is_in(games["report"].implode())).then("report")
    return pl.concat(faults).with_columns(report=of_a_game, severity=pl.lit("error"))
