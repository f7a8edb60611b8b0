"""Why the points of a seat differ between two editions."""

import polars as pl

from dragonsteeth.decisions.register import Register
from dragonsteeth.editions.edition import Edition

NEW_GAME, AS_OF, SETTING, PEOPLE = "new game", "as-of date", "setting", "merge or split"
MEND = "mend"
_SETTINGS_OF_POINTS = ("unexplained_exit", "trust_resignations", "orphaning_excuses_resignation", "tied_exits")
_RULES_ABOUT_PEOPLE = ["rule 2", "rule 5", "rule 7"]
_POSITION = ["medium", "game_id", "power"]


def changed_settings(before: Edition, after: Edition, *names: str) -> str | None:
    """In words, those of the named settings that differ."""
    old, new = before.heading.settings, after.heading.settings
    changed = [name for name in names if old.get(name) != new.get(name)]
    return ", ".join(f"{name} from {old.get(name)} to {new.get(name)}" for name in changed) or None


def changed_seats(before: Edition, after: Edition, register: Register) -> pl.DataFrame:
    """One row per person and power whose points or date differ, with `cause` and the `note` on it."""
    old = before.tables["points"].rename(lambda name: name if name in (*_POSITION, "person_id") else f"{name}_before")
    seats = old.join(after.tables["points"], on=[*_POSITION, "person_id"], how="full", coalesce=True)
    rescored, recredited, redated = (
        pl.col(fact).ne_missing(pl.col(f"{fact}_before")) for fact in ("points", "credited", "ended_on")
    )
    seats = seats.filter(rescored | recredited | redated).with_columns(
        pl.coalesce("player", "player_before"), only_redated=~rescored & ~recredited
    )
    decided = _changed_decisions(before, after)
    people = {register.current_id(person) for person in decided.filter(kind="people")["about"]}
    touched = [person for person in seats["person_id"].unique().to_list() if register.current_id(person) in people]
    seats = _with_games(seats, before, after, decided)
    return _with_causes(seats, _cases(before, after, touched, any_people=bool(people))).sort(*_POSITION, "person_id")


def _changed_decisions(before: Edition, after: Edition) -> pl.DataFrame:
    """Those made since, and those withdrawn or gone stale."""
    old, new = before.tables["decisions"], after.tables["decisions"]
    made = new.filter(_unmatched(new, old))
    gone = old.filter(_unmatched(old, new)).with_columns(reason="no longer applied: " + pl.col("reason"))
    return pl.concat([made, gone])


def _unmatched(rows: pl.DataFrame, others: pl.DataFrame) -> pl.Series:
    """The id of a person may have changed since, while the decision about them has not."""
    label = pl.concat_str(pl.when(pl.col("kind") != "people").then("about"), "kind", "decision", ignore_nulls=True)
    return ~rows.select(label).to_series().is_in(others.select(label).to_series().implode())


def _with_games(seats: pl.DataFrame, before: Edition, after: Edition, decided: pl.DataFrame) -> pl.DataFrame:
    seats = seats.join(after.tables["games"], on="game_id", how="left")
    seats = seats.join(before.tables["games"], on="game_id", how="left", suffix="_before")
    for kind in ("correction", "ruling", "mend"):
        reasons = pl.col("reason").unique(maintain_order=True).str.join("; ").alias(kind)
        seats = seats.join(decided.filter(kind=kind).group_by(game_id="about").agg(reasons), on="game_id", how="left")
    removals = decided.filter(kind="mend").filter(pl.col("about").is_null() | pl.col("decision").str.ends_with("merge"))
    return seats.with_columns(
        removal=pl.lit("; ".join(removals["reason"].unique(maintain_order=True)) or None, pl.String)
    )


def _cases(
    before: Edition, after: Edition, touched: list[str], any_people: bool
) -> list[tuple[pl.Expr, str, pl.Expr | None]]:
    """When, the cause and its note. The first that holds is the cause."""
    state, state_before, correction, ruling = map(pl.col, ("state", "state_before", "correction", "ruling"))
    lost, gained = (pl.col(points).is_null().any().over(_POSITION) for points in ("points", "points_before"))
    decided_on = pl.col("person_id").is_in(touched).any().over(_POSITION)
    same_facts = (pl.col("facts") == pl.col("facts_before")).fill_null(True)
    turned_on_people = state.is_in(_RULES_ABOUT_PEOPLE) | state_before.is_in(_RULES_ABOUT_PEOPLE)
    pooling = changed_settings(before, after, "pool_media")
    numbering = changed_settings(before, after, "require_boardman_number")
    scoring = changed_settings(before, after, *_SETTINGS_OF_POINTS)
    return [
        (state_before.is_null() | state_before.is_in(["running", "later"]), NEW_GAME, None),
        (state.is_null() & pl.col("removal").is_not_null(), MEND, pl.col("removal")),
        (state.is_null(), "removed source", None),
        (pl.col("mend").is_not_null(), MEND, pl.col("mend")),
        (lost & gained & decided_on, PEOPLE, None),
        (correction.is_not_null(), "correction", pl.concat_str(correction, ruling, separator="; ", ignore_nulls=True)),
        (ruling.is_not_null(), "ruling", ruling),
        (~same_facts | (lost & gained), "changed source", None),
        (state == "later", AS_OF, None),
        (pl.lit(bool(pooling)), SETTING, pl.lit(pooling)),
        (((state == "rule 1") | (state_before == "rule 1")) & bool(numbering), SETTING, pl.lit(numbering)),
        (turned_on_people & any_people, PEOPLE, pl.when(state != "rated").then("fails " + state)),
        (pl.lit(bool(scoring)), SETTING, pl.lit(scoring)),
        (decided_on, PEOPLE, None),
    ]


def _with_causes(seats: pl.DataFrame, cases: list[tuple[pl.Expr, str, pl.Expr | None]]) -> pl.DataFrame:
    cause, note = pl.lit("changed source"), pl.lit(None, pl.String)
    for holds, its_cause, its_note in reversed(cases):
        cause = pl.when(holds).then(pl.lit(its_cause)).otherwise(cause)
        note = pl.when(holds).then(its_note).otherwise(note)
    return seats.with_columns(cause=cause, note=note)
