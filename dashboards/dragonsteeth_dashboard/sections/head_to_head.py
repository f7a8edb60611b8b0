"""A player against one opponent."""

from collections import Counter

from markupsafe import Markup

from dragonsteeth.queries import players, search
from dragonsteeth.queries.meetings import meetings, opponents
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import ENDED, PLAYER, Column, spare, text
from dragonsteeth_dashboard.parts.controls import asked, choose, here
from dragonsteeth_dashboard.parts.layout import figures, note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_lists import VARIANT, finish_of
from dragonsteeth_dashboard.store import answer

_REGULARS = 15
_MEETINGS = 25
_GAME = Column("Game", lambda row: markup.game(row["game_id"]), "wraps")


def head_to_head(person: Row) -> None:
    faced = answer(opponents, person["person_id"])
    names = {row["person_id"]: f"{row['player']} ({row['games']})" for row in faced}
    if (versus := asked("versus")) and versus not in names:
        stranger = answer(players.person, answer(search.find_person, versus))["player"]
        notice(f"{person['player']} never played against {stranger}.")
    elif not faced:
        notice("None of their opponents is known by name.")
    else:
        _against(person, answer(players.person, choose("Opponent (games together)", "versus", names, width=320)))
    together = Column(
        "Games together", lambda row: markup.anchor(row["games"], here(versus=row["person_id"])), "number"
    )
    table("Most frequent opponents", faced, [PLAYER, together], most=_REGULARS)


def _against(person: Row, opponent: Row) -> None:
    games = answer(meetings, person["person_id"], opponent["person_id"])
    tally = Counter(game["outcome"] for game in games)
    outcomes = {outcome: tally[outcome] for outcome in ("ahead", "level", "behind")}
    figures({"games together": len(games)} | outcomes | {"undecided or unknown": tally[None] or None})
    rows = [
        {key: game[key] for key in ("game_id", "name", "variant", "ended", "outcome")}
        | {"player": _side(game, "ours"), "opponent": _side(game, "theirs")}
        for game in games
    ]
    sides = [
        Column(person["player"], lambda row: row["player"], "wraps"),
        Column(markup.player(opponent["player"], opponent["person_id"]), lambda row: row["opponent"], "wraps"),
    ]
    table("Their games", rows, [_GAME, text("Finished", "outcome"), *sides, *spare(ENDED, VARIANT)], most=_MEETINGS)
    note(
        "Only games in which the two held different powers at the same time count. A win is ahead of a draw, a draw "
        "of survival on centers, and a later exit of an earlier one."
    )


def _side(game: Row, side: str) -> Markup:
    return markup.joined([markup.power(game[side]["power"]), finish_of(game | game[side])], ", ")
