"""The one search, on fictional people and games."""

import pytest

from dragonsteeth.queries import games, players, zines
from dragonsteeth.queries.search import NotFoundError, find_game, find_person
from dragonsteeth.warehouse.connection import connect
from tests.ledgers import Built, game

NAMES = {
    "Austria": ["Zoë O'Quillan"],
    "England": ["Paul Brassewell"],
    "France": ["Ada Durphy"],
    "Italy": ["Al Durhyam"],
}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    ledger = [*game("1988A", players=NAMES, name="Blue Moon", zine="Paper Heron"), *game("1989A"), *game("1988B")]
    with connect(Built(tmp_path_factory.mktemp("search"), {"games.csv": ledger}).workspace.root) as connection:
        yield connection


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zoe oquillan", ["Zoë O'Quillan"]),
        ("O’Quillan, Zoë", ["Zoë O'Quillan"]),
        ("Brassewel", ["Paul Brassewell"]),
        ("Brasewel", ["Paul Brassewell"]),
        ("Durhy", ["Al Durhyam", "Ada Durphy"]),  # a partial match does not hide the slip
        ("Pablo Brassewell", ["Paul Brassewell"]),
        ("Xerxes", []),
        ("'; %_ \\", []),
    ],
)
def test_a_search_forgives_accents_order_and_slips(warehouse, typed, found):
    assert [row["player"] for row in players.players(warehouse, typed)] == found


@pytest.mark.parametrize(
    ("typed", "found"), [("blu mooon", {"1988A"}), ("1988", {"1988A", "1988B"}), ("1988-b", {"1988B"})]
)
def test_games_are_searched_alike_but_a_number_is_no_slip_for_the_next(warehouse, typed, found):
    assert {row["game_id"] for row in games.games(warehouse, games.Wanted(typed))} >= found
    assert "1989A" not in [row["game_id"] for row in games.games(warehouse, games.Wanted(typed))]


def test_zines_are_searched_alike(warehouse):
    assert [row["zine"] for row in zines.zines(warehouse, "herron")] == ["Paper Heron"]


@pytest.mark.parametrize("typed", ["ada-durphy", "ADA DURPHY", "Durphy, Ada", "AdaDurphy", "The Duchess"])
def test_a_person_is_found_by_id_name_or_alias(warehouse, typed):
    assert find_person(warehouse, typed, {"ada-durphy": ["the duchess"], "gone": ["Ada Durphy"]}) == "ada-durphy"


@pytest.mark.parametrize(
    ("find", "typed", "meant"), [(find_person, "Durphy", "Ada Durphy"), (find_game, "Blue Mon", "1988A")]
)
def test_a_near_miss_is_suggested_and_never_taken(warehouse, find, typed, meant):
    with pytest.raises(NotFoundError, match=rf"Did you mean {meant}\?"):
        find(warehouse, typed)
