"""Which rulings stand, and which findings their releases cover."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from dragonsteeth.archive.lapses import Lapse
from dragonsteeth.archive.record import Archive
from dragonsteeth.decisions.doubts import is_among
from dragonsteeth.decisions.rulings import RESIGNATION, Ruling
from dragonsteeth.findings import Cause


def latest(rulings: Sequence[Ruling]) -> list[Ruling]:
    """A later ruling on the same point replaces an earlier."""
    last = {(ruling.game_id, ruling.rule, ruling.power): ruling.id for ruling in rulings}
    return [ruling for ruling in rulings if last[ruling.game_id, ruling.rule, ruling.power] == ruling.id]


def weigh(archive: Archive, rulings: Sequence[Ruling]) -> tuple[Archive, list[Lapse]]:
    """Mark the findings that are `released`, and give the rulings that do not fit their games."""
    if not rulings:
        return archive, []
    covers = {ruling.game_id: ruling.covers for ruling in rulings if ruling.is_release and ruling.covers is not None}
    found = archive.findings.with_row_index().with_columns(archive.of_game("game_id"))
    found = found.filter(pl.col("game_id").is_in(list(covers)))
    weighed = [is_among(Cause(**cause), covers[game_id]) for game_id, cause in found["game_id", "cause"].iter_rows()]
    released = pl.Series(weighed, dtype=pl.Boolean)
    outgrown = set(found.filter(~released, severity="error")["game_id"])
    lapses = [
        Lapse(ruling, "release-outgrown", {"game": ruling.game_id}, ruling.game_id)
        for ruling in rulings
        if ruling.is_release and ruling.game_id in outgrown
    ]
    findings = archive.findings.with_columns(released=pl.row_index().is_in(found.filter(released)["index"].implode()))
    return replace(archive, findings=findings), lapses + _about_starters_who_stayed(archive, rulings)


def _about_starters_who_stayed(archive: Archive, rulings: Sequence[Ruling]) -> list[Lapse]:
    resignations = [ruling for ruling in rulings if ruling.rule == RESIGNATION]
    games = archive.games.filter(pl.col("game_id").is_in([ruling.game_id for ruling in resignations]))["game"]
    left = archive.tenures.filter(pl.col("game").is_in(games.implode()), role="starter").drop_nulls("exit_reason")
    seats = set(left.select(archive.of_game("game_id"), "power").iter_rows())
    return [
        Lapse(ruling, "starter-stayed", {"game": ruling.game_id, "power": ruling.power}, ruling.game_id)
        for ruling in resignations
        if (ruling.game_id, ruling.power) not in seats
    ]
