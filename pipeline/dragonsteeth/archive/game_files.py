"""A DipTV game file names no game, so it is tied to its board in a tournament's file by the moment that both began."""

from pathlib import PurePosixPath

import polars as pl

from dragonsteeth.archive.mends import without_reports
from dragonsteeth.findings.columns import cause_column
from dragonsteeth.readers.claims import SCHEMAS, Claims, conform

_BORROWED = ("name", "ledger_id", "tournament", "board", "ended_on")


def pair_game_files(claims: Claims) -> Claims:
    """Each game file becomes a second account of its board, or else a finding."""
    if "board_starts" not in claims:
        return claims
    reports = claims["reports"]
    started = reports.join(claims["board_starts"], on="report")
    files, boards = started.filter(kind="diptv game"), started.filter(kind="diptv")
    fitting = _fitting(files, boards)
    pairs = fitting.filter(pl.col("fault").is_null())
    unpaired = files.join(pairs, on="report", how="anti").join(
        fitting.select("report", "fault", game="ledger_id").unique("report"), on="report", how="left"
    )
    kept = without_reports(claims, unpaired["report"].to_list())
    # The game file knows which years of elimination are real.
    charted = pl.col("report").is_in(pairs["its_board"].implode())
    findings = unpaired.with_columns(cause_column(pl.col("fault").fill_null("game-file-alone"), "game"), report=None)
    return kept | {
        "reports": kept["reports"].update(pairs.select("report", *_BORROWED).unique("report"), on="report"),
        "positions": kept["positions"].with_columns(pl.when(~charted).then("eliminated_year")),
        "findings": pl.concat(
            [kept["findings"], conform(findings.with_columns(severity=pl.lit("warning")), SCHEMAS["findings"])]
        ),
    }


def _fitting(files: pl.DataFrame, boards: pl.DataFrame) -> pl.DataFrame:
    """The boards that each file fits; several, if the tournament was saved twice. Of equals, a file's name chooses."""
    stems = pl.Series([PurePosixPath(source).stem for source in files["source"]], dtype=pl.String)
    fitting = files.select("report", "round", "started", "ending", stem=stems).join(
        boards.select("round", "started", *_BORROWED, its_board="report", ended=pl.col("ending") != "running"),
        on=["round", "started"],
    )
    stem, name = (pl.col(text).str.to_lowercase().str.replace_all(r"[\W_]", "") for text in ("stem", "name"))
    named = stem.str.ends_with(name)
    fit = pl.when(named).then(pl.col("name").str.len_chars()).otherwise(0)
    return fitting.filter(fit == fit.max().over("report")).with_columns(
        fault=pl.when(pl.col("ledger_id").n_unique().over("report") > 1)
        .then(pl.lit("game-file-ambiguous"))
        .when((pl.col("ending") == "running") & pl.col("ended").any().over("report"))
        .then(pl.lit("game-file-outdated"))
    )
