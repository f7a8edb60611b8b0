"""From claims and decisions to the archive, step by step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.checks import check
from dragonsteeth.archive.corrections import correct
from dragonsteeth.archive.inference import infer, until_elimination
from dragonsteeth.archive.merge import merge
from dragonsteeth.archive.people import identify_people
from dragonsteeth.archive.people.withheld import withholding_for
from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.seasons import join_seasons
from dragonsteeth.decisions.corrections import Correction, read_corrections
from dragonsteeth.decisions.register import read_register
from dragonsteeth.decisions.rulings import COMPLETE, RESIGNATION, Ruling, covered_doubts, gist, read_rulings
from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import Workspace

_DECIDED = {"reason": pl.String, "decided_on": pl.Date, "line": pl.Int32}
_RULING = {**dict.fromkeys(Ruling._fields[:4], pl.String), **_DECIDED}
_CORRECTION = dict.fromkeys(Correction._fields, pl.String) | {"year": pl.Int16, "seq": pl.Int16} | _DECIDED


class Assembled(NamedTuple):
    archive: Archive
    people: pl.DataFrame
    withholding: Withholding
    corrections: pl.DataFrame  # each with `game` and `applied`
    rulings: pl.DataFrame  # likewise


def assemble(claims: Claims, workspace: Workspace, charted: Callable[[Archive], None] = lambda _: None) -> Assembled:
    """`charted` is given the archive as soon as its counts and positions are final."""
    decided = read_corrections(workspace)
    archive, stale = correct(merge(join_seasons(claims)), decided)
    archive = until_elimination(infer(archive))
    charted(archive)
    archive = check(archive)
    identified = identify_people(archive.games, archive.tenures.with_columns(archive.source()), workspace)
    archive = replace(archive, games=identified.games, tenures=identified.tenures)
    corrections = _corrections(archive, decided, stale)
    withholding = withholding_for(read_register(workspace), identified.names, archive, claims)
    outgrown = _outgrown_releases(archive, covered_doubts(workspace), withholding)
    rulings = _rulings(archive, read_rulings(workspace), outgrown)
    unfit = pl.format("{}'s starter did not leave it", "power").fill_null("it does not cover the game's present errors")
    archive = archive.with_findings(
        identified.findings,
        _unapplied(corrections, "corrections", pl.format("its {} is no longer '{}'", "fact", "old")),
        _unapplied(rulings, "rulings", unfit),
    )
    return Assembled(archive, identified.people, withholding, corrections, rulings)


def _with_game(decisions: pl.DataFrame, archive: Archive) -> pl.DataFrame:
    return decisions.join(archive.games.select("game_id", "game"), on="game_id", how="left", maintain_order="left")


def _corrections(archive: Archive, decided: Sequence[Correction], stale: Sequence[Correction]) -> pl.DataFrame:
    applied = ~pl.col("line").is_in([correction.line for correction in stale])
    return _with_game(pl.DataFrame(decided, _CORRECTION, orient="row"), archive).with_columns(applied=applied)


def _outgrown_releases(archive: Archive, covered: dict[str, list[str]], withholding: Withholding) -> list[str]:
    """The games with an error that their release did not weigh."""
    errors = archive.findings.filter(severity="error").with_columns(archive.of_game("game_id"))
    errors = errors.filter(pl.col("game_id").is_in(list(covered)))
    weighed = {game: withholding.texts(doubts) for game, doubts in covered.items()}
    shown = zip(errors["game_id"], withholding.texts(errors["message"]), strict=True)
    return [game for game, message in shown if gist(message) not in weighed[game]]


def _rulings(archive: Archive, decided: Sequence[Ruling], outgrown: list[str]) -> pl.DataFrame:
    rulings = _with_game(pl.DataFrame(decided, _RULING, orient="row"), archive)
    rulings = rulings.unique(["game_id", "rule", "power"], keep="last", maintain_order=True)
    rulings = rulings.with_columns(pl.col("power").cast(pl.Categorical))
    starters = archive.tenures.filter(pl.col("game").is_in(rulings["game"].implode()), role="starter")
    exits = rulings.join(starters, on=["game", "power"], how="left", maintain_order="left")["exit_reason"]
    concerns_someone = (pl.col("rule") != RESIGNATION) | pl.lit(exits).is_not_null()
    lapsed = (pl.col("rule") == COMPLETE) & (pl.col("verdict") == "pass") & pl.col("game_id").is_in(outgrown)
    return rulings.with_columns(applied=pl.col("game").is_not_null() & concerns_someone & ~lapsed)


def _unapplied(decisions: pl.DataFrame, file: str, mismatch: pl.Expr) -> pl.DataFrame:
    cause = pl.when(pl.col("game").is_null()).then(pl.lit("there is no such game")).otherwise(mismatch)
    return decisions.filter(~pl.col("applied")).select(
        "game",
        "line",
        severity=pl.lit("warning"),
        source=pl.lit(f"decisions/{file}.toml"),
        message=pl.format("This decision on {} was not applied: {}.", "game_id", cause),
    )
