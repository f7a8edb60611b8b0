"""One player: rating, record, statement and opponents."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import games, players, search
from dragonsteeth.queries.lists import DRAGONSTEETH, SYSTEMS
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.charts.lines import rating_over_time
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import (
    DRAWS,
    ENDED,
    GAME,
    GAMES,
    POWER,
    SOURCE,
    WINS,
    Column,
    number,
    score,
    text,
)
from dragonsteeth_dashboard.parts.controls import choose, named, tabs
from dragonsteeth_dashboard.parts.layout import chart, figures, heading, note, title
from dragonsteeth_dashboard.parts.markup import counted, joined, link
from dragonsteeth_dashboard.parts.table import PAGE_LENGTH, long_table, table
from dragonsteeth_dashboard.sections import game_lists
from dragonsteeth_dashboard.sections.career import finish_of, head_to_head
from dragonsteeth_dashboard.store import answer

_MANY, _FEW = 50, 15


def show() -> None:
    person = answer(players.person, named(search.find_person, "player"))
    played = answer(players.statement, person["person_id"])
    run = games.Wanted(gm_id=person["person_id"])
    others = [spelling for spelling in person["spellings"] if spelling != person["player"]]
    title(person["player"], f"Also printed as {'; '.join(others)}" if others else "")
    views = {"record": "Record", "opponents": "Head to head"} if played else {}
    match tabs(views | ({"gm": "Games as GM"} if answer(games.count, run) or not played else {})):
        case "record":
            _record(person)
        case "opponents":
            head_to_head(person)
        case "gm":
            long_table("Games as GM", games.games, [run], game_lists.FULL, "They left their only game before it began.")


def _record(person: Row) -> None:
    lines = answer(players.statement, person["person_id"])
    medium = _medium(lines)
    lines = [line for line in lines if line["medium"] == medium]
    ratings = [row for row in answer(players.ratings, person["person_id"]) if row["medium"] == medium]
    by_power = answer(players.record_by_power, person["person_id"], medium)
    exits = [line for line in lines if line.get("exit_reason")]
    _headline(medium, ratings, by_power, lines, exits)
    history = answer(players.history, person["person_id"], medium)
    left, right = st.columns([3, 2], gap="large") if history else (st.container(), st.container())
    if history:
        with left:
            _over_time(person["person_id"], medium, history)
    with right:
        table("Record by power", by_power, [POWER, GAMES, WINS, DRAWS, number("Mean points", "mean", ".2f")])
    _statement(lines, ratings)
    left_as = [text("Left", "left_season"), text("How", "exit_reason"), text("Role", "role")]
    table("Drops and resignations", exits[::-1], [GAME, POWER, *left_as, SOURCE], most=_FEW)


def _over_time(person_id: str, medium: str, history: list[Row]) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        heading("Rating over time")
        system = choose("System", "system", SYSTEMS)
    if system != DRAGONSTEETH:
        history = [row for row in answer(players.career_history, person_id, medium) if row["system"] == system]
    chart(rating_over_time(history, SYSTEMS[system]), "The rating after each game")


def _medium(lines: list[Row]) -> str:
    """Each medium is a career of its own."""
    media = [line["medium"] for line in lines]
    rated = [line["medium"] for line in lines if line["points"] is not None]
    options = sorted(set(media), key=lambda medium: (-rated.count(medium), -media.count(medium), medium))
    return choose("Medium", "medium", options) if len(options) > 1 else str(options[0])


def _headline(medium: str, ratings: list[Row], by_power: list[Row], lines: list[Row], exits: list[Row]) -> None:
    standings = {
        f"{medium} {row['list']} score and rank": Markup("{} {}").format(
            row["printed"], link(f"#{row['rank']}", "ratings", medium=medium, list=row["list"], page=_page_of(row))
        )
        for row in ratings
    }
    totals = {label: sum(row[key] for row in by_power) for label, key in (("rated", "games"), ("wins", "wins"))}
    drops = sum(line["exit_reason"] in ("dropped", "replaced") for line in exits)
    played = {"games": len({line["game_id"] for line in lines})}
    figures(
        standings | played | totals | {"draws": sum(row["draws"] for row in by_power), "dropped or replaced": drops}
    )


def _page_of(rating: Row) -> int | None:
    """The page of the list that has the player, unless it is the first."""
    before = answer(players.listed_before, rating["person_id"], rating["medium"], rating["list"])
    return before // PAGE_LENGTH + 1 if before >= PAGE_LENGTH else None


def _statement(lines: list[Row], ratings: list[Row]) -> None:
    why = Column(
        "Why", lambda line: joined([line["why"], line["rulings"] and markup.bold(line["rulings"])], ". "), "words"
    )
    columns = [GAME, score("Points", "points"), POWER, Column("Finish", finish_of), ENDED, why, SOURCE]
    table("Statement", [line for line in reversed(lines) if line["points"] is not None], columns, most=_MANY)
    for rating in ratings:
        note(_sum_up(rating))
    if not ratings:
        note("Not listed: too few rated games by the date of the list.")
    table("Games that do not count", [line for line in reversed(lines) if line["points"] is None], columns, most=_FEW)


def _sum_up(rating: Row) -> str:
    since = (
        f", counting from {rating['counted_from']}" if rating["list"] == "current" and rating["counted_from"] else ""
    )
    sums = f"{rating['points']:.2f} points ÷ {counted(rating['games'], 'game')} × factor {rating['factor']:.4g}"
    return f"{rating['list'].capitalize()}: {sums} = {rating['printed']}{since}."


if __name__ == "__main__":
    show()
