from datetime import date
from decimal import Decimal

import pytest

from dragonsteeth.queries import lists
from dragonsteeth.warehouse.connection import connect
from tests.ledgers import Built, game

CAREERS = {
    "Two Wins": ["2000-06-30"] * 2,
    "Three Wins": ["2000-06-30"] * 3,
    "Eight Wins": ["2000-06-30"] * 6,
    "One Win": ["2000-06-30"],
    "Just Active": ["1998-06-30"] * 2,
    "Just Inactive": ["1998-06-29"] * 2,
    "Short Gap": ["1995-06-30", "1999-06-30", "2000-01-01"],
    "Long Gap": ["1995-06-29", "1999-06-30", "2000-01-01"],
    "No Dates": ["", ""],
}
LEDGER = [
    row
    for winner, finishes in CAREERS.items()
    for n, ended in enumerate(finishes)
    for row in game(f"{winner} {n}", players={"Russia": [winner]}, ended=ended)
]
# Two wins conceded on 16 centers and six full wins make 412 points.
for n in (6, 7):
    LEDGER += game(f"Eight Wins {n}", years=8, results={"Russia": "won"}, players={"Russia": ["Eight Wins"]})
LEDGER += game("by e-mail", medium="judge") + game("by e-mail again", medium="judge")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("lists"), {"ledger.csv": LEDGER})


def listed(built, which, column="games", table="player_ratings"):
    return dict(built.tuples(f"SELECT player, {column} FROM {table} WHERE list = '{which}' AND medium <> 'judge'"))


def test_scores_of_the_1980_list(built):
    scores = listed(built, "all-time", "printed(score)")
    assert [scores[name] for name in ("Two Wins", "Three Wins", "Eight Wins")] == [
        Decimal("26.52"),
        Decimal("34.32"),
        Decimal("48.41"),
    ]
    assert "One Win" not in scores


def test_equal_printed_scores_share_a_rank(built):
    ranks = listed(built, "all-time", "rank")
    assert [ranks[name] for name in ("Eight Wins", "Three Wins", "Long Gap", "Short Gap", "Two Wins")] == [
        1,
        2,
        2,
        2,
        5,
    ]


def test_halves_round_up(built):
    assert built.tuples("SELECT printed(1.005::DOUBLE), printed(6.5::DOUBLE * 0.51)") == [
        (Decimal("1.01"), Decimal("3.32"))
    ]


def test_the_current_list_drops_the_inactive_and_forgets_long_gaps(built):
    games = listed(built, "current")
    assert built.tuples("SELECT as_of FROM build") == [(date(2000, 6, 30),)]
    assert "Just Inactive" not in games
    assert [games[name] for name in ("Just Active", "Short Gap", "Long Gap", "No Dates")] == [2, 3, 2, 2]


def test_a_list_at_an_earlier_date_leaves_out_later_games(built):
    games = listed(built, "all-time", table="ratings_as_of('1999-12-31')")
    assert (games["Long Gap"], games["No Dates"], games.get("Two Wins")) == (2, 2, None)


def test_media_have_lists_of_their_own_and_postal_opens(built):
    assert built.tuples("SELECT DISTINCT games FROM player_ratings WHERE medium = 'judge'") == [(2,)]
    assert lists.choose_listing(connect(built.workspace.root))[:2] == ("postal", "current")
    assert lists.choose_listing(connect(built.workspace.root), as_of=date(1994, 1, 1)).list == "all-time"


def test_the_country_table(built):
    query = "SELECT score, games, wins, win_rate FROM country_ratings WHERE medium = 'judge' AND power = 'Russia'"
    assert built.tuples(query) == [(52, 2, 2, 1)]


def test_best_players_of_a_power(built):
    query = "SELECT player FROM power_ratings WHERE (medium, list, power, rank) = ('postal', 'all-time', 'Russia', 1)"
    assert built.tuples(query) == [("Eight Wins",)]


def test_settings_for_the_list(tmp_path):
    built = Built(tmp_path, {"ledger.csv": LEDGER}, "exact_factor = true\npool_media = true\nminimum_games = 3")
    scores = listed(built, "all-time", "score")
    assert scores["Three Wins"] == pytest.approx(52 * (1 - 0.7**3))
    assert "Two Wins" not in scores
    assert built.tuples("SELECT DISTINCT medium FROM country_ratings") == [("all",)]
