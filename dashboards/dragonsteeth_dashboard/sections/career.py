"""How a player's games ended, alone and against one opponent."""

from collections import Counter

from markupsafe import Markup

from dragonsteeth.queries import players, search
from dragonsteeth.warehouse.reading import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import ENDED, GAME, PLAYER, Column, text
from dragonsteeth_dashboard.parts.controls import asked, choose
from dragonsteeth_dashboard.parts.layout import figures, note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_lists import VARIANT
from dragonsteeth_dashboard.store import answer

_PLACES = {"won": 3, "draw": 2, "survived": 1, "out": 0}
_REGULARS = 15
_MEETINGS = 25


def person_named(typed: str) -> Row:
    """Raises UserError unless exactly one person has this id or name."""
    return answer(players.person, answer(search.find_person, typed))


def finish_of(seat: Row) -> Markup:
    if seat.get("exit_reason"):
        return markup.styled(markup.joined([seat["exit_reason"], seat["left_season"]], " "), "quiet")
    if seat.get("ending") in ("running", "abandoned"):
        return markup.styled(seat["ending"], "quiet")
    if seat.get("result") == "out":
        return markup.styled(markup.joined(["out", seat["eliminated_year"]], " "), "quiet")
    result = f"{seat['draw_size']}-way draw" if seat.get("result") == "draw" else seat.get("result")
    return markup.joined(
        [markup.signed(result or "unknown"), seat.get("final_centers") and f"on {seat['final_centers']}"], " "
    )


def head_to_head(person: Row) -> None:
    opponents = answer(players.opponents, person["person_id"])
    if not opponents:
        notice("None of their opponents is known by name.")
        return
    names = {row["person_id"]: f"{row['player']} ({row['games']})" for row in opponents}
    if (versus := asked("versus")) and versus not in names:
        stranger = person_named(versus)["player"]
        afresh = markup.link("Choose an opponent.", "player", id=person["person_id"], view="opponents")
        notice(markup.joined([f"{person['player']} never played against {stranger}.", afresh], " "))
        return
    _meetings(person, person_named(choose("Opponent (games together)", "versus", names, width=320)))

    def compare(row: Row) -> Markup:
        return markup.link(row["games"], "player", id=person["person_id"], view="opponents", versus=row["person_id"])

    table("Most frequent opponents", opponents, [PLAYER, Column("Games together", compare, "number")], most=_REGULARS)


def _meetings(person: Row, opponent: Row) -> None:
    ours, theirs = (
        {seat["game_id"]: seat for seat in answer(players.seats_against, one["person_id"], other["person_id"])}
        for one, other in ((person, opponent), (opponent, person))
    )
    outcomes = {game_id: _outcome(seat, theirs[game_id]) for game_id, seat in ours.items()}
    tally = Counter(outcomes.values())
    figures({"games together": len(ours)} | {outcome: tally[outcome] for outcome in ("ahead", "level", "behind")})
    rows = [
        seat | {f"opponent_{key}": value for key, value in theirs[game_id].items()} | {"outcome": outcomes[game_id]}
        for game_id, seat in ours.items()
    ]
    sides = [
        Column(person["player"], _side),
        Column(markup.player(opponent["player"], opponent["person_id"]), lambda row: _side(theirs[row["game_id"]])),
    ]
    table("Their games", rows, [GAME, text("Finished", "outcome"), *sides, ENDED, VARIANT], most=_MEETINGS)
    note("A win is ahead of a draw, a draw of survival on centers, and a later exit of an earlier one.")


def _side(seat: Row) -> Markup:
    return markup.joined([markup.power(seat["power"]), finish_of(seat)], ", ")


def _outcome(ours: Row, theirs: Row) -> str | None:
    """None while the game runs, or where a finish is unknown."""
    one, other = _standing(ours), _standing(theirs)
    if ours["ending"] in ("running", "abandoned") or one is None or other is None:
        return None
    if one[0] == other[0] and None in (one[1], other[1]):
        return None
    return "level" if one == other else "ahead" if one > other else "behind"


def _standing(seat: Row) -> tuple[int, int] | None:
    if seat["exit_reason"]:
        return 0, seat["left_season"] and int(seat["left_season"][1:])
    if seat["result"] is None:
        return None
    tiebreak = {"survived": seat["final_centers"], "out": seat["eliminated_year"]}.get(seat["result"], 0)
    return _PLACES[seat["result"]], tiebreak
