"""The map of a fictional game."""

from selectolax.lexbor import LexborHTMLParser

from dragonsteeth.hobby.ownership import CENTERS
from dragonsteeth_dashboard.charts.board import board, lands
from tests.dashboard.visits import Visit
from tests.judge.summaries import NJUDGE
from tests.ledgers import Built


def test_every_center_has_one_place_with_room_for_its_mark():
    places = {name: place for land in lands() for name, place in land.centers.items()}
    assert sorted(places) == sorted(CENTERS)
    assert min(abs(one - other) for one in places.values() for other in places.values() if one != other) > 7


def test_owners_are_told_by_letter_and_shape_and_the_unknown_is_not_called_neutral():
    drawn = board(
        {"Bel": "France", "Par": "France", "Tun": None}, {"Bel": None}, dict(zip(CENTERS, CENTERS, strict=True))
    )
    marks = {node.attributes["title"]: node.css_first("b") for node in LexborHTMLParser(drawn).css(".map > span")}
    told = {title: (mark.text(), "taken" in mark.attributes["class"]) for title, mark in marks.items()}
    assert [told[title] for title in ("Bel: France", "Par: France", "Tun: neutral", "Rom: unknown")] == [
        ("F", True),
        ("F", False),
        ("", False),
        ("?", False),
    ]


def test_the_slider_goes_through_the_years_and_is_in_the_address(tmp_path):
    page = Visit(Built(tmp_path, {"teapot.sum": NJUDGE}).workspace.root, "game?id=teapot")

    def belgium():
        return page.page.css_first(".map [title^=Belgium]").attributes["title"]

    assert (page.app.select_slider[0].options[:2], belgium()) == (["Start", "1901"], "Belgium: France")
    page.app.select_slider[0].set_value("1901")
    page.run()
    assert (belgium(), page.app.query_params["year"] in ("1901", ["1901"])) == ("Belgium: neutral", True)
    assert "R Russia 4" in page.open("game?id=teapot&year=1900").texts(".holdings dt")
