"""Pages stay short, and links still land on their subject, where there is too much for one screen."""

from itertools import product

import pytest

from tests.dashboard.visits import Visit
from tests.ledgers import PLAYERS, Built, game

FIRST_NAMES = ("Agnes", "Boris", "Clara", "Dmitri", "Edith", "Felix", "Greta", "Hugo")
SURNAMES = ("Oakley", "Pemberton", "Quince", "Rasmussen", "Sorrel", "Thackeray", "Underhill")


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """Rex Rudd wins 112 games, in two of which each of 56 others plays Italy."""
    italians = [" ".join(name) for name in product(FIRST_NAMES, SURNAMES)] * 2
    seats = [
        seat
        for n, name in enumerate(italians)
        for seat in game(f"cup{n}-1990", name=f"cup{n}", players={"Italy": [name]})
    ]
    root = Built(tmp_path_factory.mktemp("large"), {"games.csv": seats}).workspace.root
    return lambda address: Visit(root, address)


def test_a_long_statement_unfolds(visit):
    page = visit("player?id=rex-rudd")
    assert len(page.table("Statement")) == 50
    assert page.texts(".more") == ["Show all 112"]
    page.open(page.page.css_first(".more a").attributes["href"])
    assert len(page.table("Statement")) == 112
    assert not page.texts(".more")


@pytest.mark.parametrize("name", [PLAYERS["Russia"], "Hugo Underhill"])
def test_a_rank_leads_to_the_page_of_the_list_that_has_the_player(visit, name):
    page = visit(f"player?id={name}")
    page.open(page.page.css_first(".figures a").attributes["href"])
    assert name in [row["Player"] for row in page.table("Postal")]


def test_a_long_tie_does_not_crowd_out_the_other_powers(visit):
    page = visit("ratings?view=best")
    assert len(page.texts("tr.group")) == 7
    assert (len(page.table("Best by country")), page.texts(".more")) == (6 + 7, ["Show all 62"])


def test_a_name_that_the_id_holds_is_not_repeated(visit):
    assert visit("game?id=cup7-1990").texts("h1") == ["cup7-1990"]
