"""The JDPR's data.all."""

import pytest

from benchmarks.jdpr_accuracy import measure
from dragonsteeth.archive.people.suggestions import suggest_merges
from dragonsteeth.warehouse.connection import connect
from tests.ledgers import PLAYERS, Built
from tests.services.samples import jdpr_game

NAMES = list(PLAYERS.values())
LOSERS = [(seat, name, seat, 1, 0) for seat, name in enumerate(NAMES[1:], 2)]
SUMMARY = """Summary of game heron through F1910M.

  Master:      Gil Marsh                     gil@example.com
{players}
Game parameters are/were as follows:
  Variant: Standard.
  Judge: USEF.

Game Started: Mon Jan  5 10:00:00 1998
Game won: Thu Dec 10 10:00:00 1998

The game was won by Austria.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    others = [(10 + seat, f"{name}son", *rest) for seat, name, *rest in LOSERS]
    data = [
        jdpr_game("spy.vs.s.USEF.941131", [(20, "Ann Arden", 1, 0.25, 1.75), (21, "", 1, 0.75, 5.25), *others]),
        jdpr_game("heron2.USEF.981210", [(1, "Ann Arden", 1, 1, 7), *LOSERS]),
        jdpr_game(
            "trio.FROG.000229", [(31, "Al Ash", 1, 1, 3), (32, "Bo Box", 2, 1, 0), (33, "Cy", 3, 1, 0)], "H31", 0.5
        ),
        jdpr_game("void.FROG.010101", [(1, "Ann Arden", 1, 1, 0), *LOSERS]),
        jdpr_game("torn.FROG.020101", [(1, "Ann Arden", 1, 1, 7), *LOSERS])[:-40],
    ]
    seats = zip(PLAYERS, ["Annie", *NAMES[1:]], strict=True)
    players = "".join(f"  {power + ':':12} {name:29} {power}@example.com\n" for power, name in seats)
    return Built(tmp_path_factory.mktemp("jdpr"), {"data.all": "".join(data), "a.txt": SUMMARY.format(players=players)})


def test_a_game_in_a_summary_too_is_one_game(built):
    assert built.tuples("SELECT game_id, ended, ending FROM games ORDER BY ended") == [
        ("spy.vs.s-USEF-1994", "1994-11-30", "solo"),
        ("heron-USEF-1998", "1998-12-10", "solo"),
        ("trio-FROG-2000", "2000-02-29", "solo"),
        ("void-FROG-2001", "2001-01-01", "abandoned"),
        ("torn-FROG-2002", "2002-01-01", "solo"),
    ]


def test_ids_settle_who_is_who_in_the_summary_too(built):
    found = built.tuples("SELECT person_id FROM seats WHERE power = 'Austria' ORDER BY game_id")
    assert found == [("ann-arden",), ("ann-arden-jdpr-20",), ("ann-arden",)]
    with connect(built.workspace.root) as warehouse:
        assert suggest_merges(built.workspace, warehouse.sql("FROM people").pl()).is_empty()


def test_ratings_follow_the_stated_times_and_weights(built):
    jdpr = dict(built.tuples("SELECT person_id, score FROM career_ratings WHERE system = 'jdpr'"))
    wanted = {"ann-arden-jdpr-20": 1000 + 225 / 4, "jdpr-21": 1000 + 225 * 3 / 4, "al-ash": 1037.5, "ann-arden": 1225}
    assert {person: jdpr[person] for person in wanted} == pytest.approx(wanted)


def test_a_line_that_is_not_understood_holds_its_game(built):
    assert built.tuples("SELECT DISTINCT game_id, severity FROM findings") == [("torn-FROG-2002", "error")]


def test_our_ratings_follow_masseys(shared):
    assert measure(shared, with_summaries=False)["correlation"] >= 0.99
