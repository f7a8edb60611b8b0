"""Ledgers as people type them: the same points, or a held game. The games and people are fictional."""

import re

import pytest

from tests.ledgers import PLAYERS, SOLO, Built, as_ledger, game, leaves

DRAWN = dict.fromkeys(("France", "Italy", "Russia"), "4-way draw")
FINISH = [
    {"game": "spring", "power": power, "player": PLAYERS[power], "result": "", "final_year": "S1911"}
    | {"centers": chart[-1], "eliminated": "" if chart[-1] else 1900 + len(chart)}
    for power, chart in SOLO.items()
]


def italy(game_id, **cells):
    return game(game_id, players={"Italy": [{"player": "Ida Inch"} | cells]})


def with_surnames(ledger):
    return [row | dict(zip(("player", "Last name"), row["player"].split(), strict=True)) for row in ledger]


def under_a_merged_heading(ledger):
    header, rest = as_ledger(ledger).split("\n", 1)
    facts, years = header.split(",1901")
    return f"{facts},Centers\n{',' * facts.count(',')},1901{years}\n{rest}"


def retyped(game_id, clean, typed):
    assert clean in as_ledger(game(game_id))
    return as_ledger(game(game_id)).replace(clean, typed)


SAME = {
    "unpadded": re.sub(r"(?m),+$", "", as_ledger(game("unpadded"))),
    "excel": game("excel", ended="Nov-03"),
    "stated": game("stated", variant="standard", notes="Not the gunboat game"),
    "praised": game("praised", notes="A fine stab"),
    "dittos": [row | ({"game": '"', "gm": '"'} if place else {}) for place, row in enumerate(game("dittos"))],
    "surnames": with_surnames(game("surnames")),
    "sorted": [row | {"surname": row["player"].split()[1]} for row in game("sorted")],
    "merged": under_a_merged_heading(game("merged")),
    "unheld": game("unheld", held="No"),
    "remark": italy("remark", notes="Dropped to 5 centers"),
    "spring": FINISH,
    "Con R2 Board 1": [row for n in (1, 2) for row in game("Board 1", tournament="Con", round=n, medium="postal")],
}
HELD = {
    "inline": (italy("inline", player="Ida Inch (dropped S1905)"), "takes one name"),
    "chain": (italy("chain", player="Ida Inch (dr F05), Sam Stand"), "takes one name"),
    "slash": (italy("slash", player="Ida Inch / Sam Stand"), "takes one name"),
    "status": (italy("status", Status="Resigned"), "why this player left"),
    "noted": (italy("noted", notes="dropped S03"), "why this player left"),
    "quit": (italy("quit", Quit="S1903"), "a season"),
    "type": (game("type", Type="Gunboat"), "a variant"),
    "remarked": (italy("remarked", notes="played as gunboat"), "a variant"),
    "Colonial games": (game("Colonial games"), "sheet or file"),
    "headed": ("Variants\n" + as_ledger(game("headed")), "a heading above it"),
    "lost": (retyped("lost", "4,4,4,2,0", "4,4,2,0"), "fewer cells"),
    "size": (game("size", years=9, results=DRAWN), "'4-way draw', but 3 powers drew"),
    "calendar": ([row | {"game": "calendar", "final_year": 1992} for row in FINISH], "looks like a date"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    ledgers = SAME | {name: ledger for name, (ledger, _) in HELD.items()}
    names = {
        "Italy": ["Ida Inch, Flat 2, Rose Cottage, Little Snoring, Norfolk NR21 0AA"],
        "France": ["Fay Fenn (1 Main, Dover DE 19901)"],
        "Russia": ["Rex Rudd [rex at example.com]"],
    }
    deserted = leaves("Russia", "S1906", "dropped")["Russia"][:1]
    ledgers |= {
        "clean": game("clean"),
        "sized": game("sized", years=9, results=dict.fromkeys(DRAWN, "Three-way draw")),
        "contacts": game("contacts", players=names),
        "deserted": game("deserted", players={"Russia": deserted}),
        "small": game("small", players={"Italy": [{"player": "Ida Inch", "left": "S1906", "exit": "dropped"}]}),
    }
    return Built(tmp_path_factory.mktemp("typed"), {f"{name}.csv": ledger for name, ledger in ledgers.items()})


@pytest.mark.parametrize("game_id", [*SAME, "contacts"])
def test_it_gives_the_points_of_a_clean_ledger(built, game_id):
    assert built.points(game_id) == built.points("clean") != {}
    assert built.game(game_id)["final_year"] == 1910


@pytest.mark.parametrize("game_id", HELD)
def test_a_fact_in_the_wrong_place_holds_the_game(built, game_id):
    assert not built.game(game_id)["rated"]
    assert HELD[game_id][1] in built.messages(game_id)


def test_a_missing_successor_leaves_rule_11_unknown_only_where_it_could_fail(built):
    assert [built.verdicts(game_id)["11"] for game_id in ("deserted", "small")] == ["unknown", "pass"]
    assert built.game("deserted")["rated"]


def test_a_draw_may_state_its_size(built):
    assert built.points("sized")["Fay Fenn"] == pytest.approx(34 / 3 + 6)
