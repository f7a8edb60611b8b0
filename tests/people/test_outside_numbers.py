"""A decision stays with its person when a later file numbers a namesake. The people are fictional."""

import pytest

from dragonsteeth.errors import UserError
from tests.custodian.desk import Desk
from tests.ledgers import game
from tests.services.samples import jdpr_game


def numbered(game_id, number):
    names = ["Ann Arden", "Bo Birch", "Cy Cole", "Di Dunn", "Eve Eyre", "Flo Ford", "Guy Gale"]
    seats = [
        (number if seat == 1 else 100 + seat, name, seat, 1, 7 * (seat == 7)) for seat, name in enumerate(names, 1)
    ]
    return jdpr_game(game_id, seats)


def anns(desk):
    return dict(desk.tuples("SELECT source, person_id FROM tenures WHERE power = 'Austria'"))


def test_a_lower_number_takes_no_id_that_is_published_or_decided_on(tmp_path):
    desk = Desk(tmp_path, {"club.csv": game("1990A") + game("1990B"), "50.all": numbered("oak.USEF.990101", 50)})
    desk.run("publish")
    (desk.workspace.raw / "40.all").write_text(numbered("elm.USEF.990101", 40))
    desk.run("people", "withhold", "ann-arden")
    assert anns(desk) == {"club.csv": "withheld-1", "50.all": "withheld-1", "40.all": "ann-arden-jdpr-40"}
    assert desk.tuples("SELECT registers, numbers FROM people WHERE withheld") == [("jdpr", "")]


def test_a_decided_namesake_does_not_inherit_the_usual_id(tmp_path):
    desk = Desk(tmp_path, {f"{n}.all": numbered(f"g{n}.USEF.990101", n) for n in (40, 50)})
    desk.run("people", "withhold", "ann-arden-jdpr-50")
    (desk.workspace.raw / "40.all").unlink()
    desk.run("build")
    assert anns(desk) == {"50.all": "withheld-1"}


def test_a_decision_by_name_covers_all_its_numbers_and_stops_publishing_until_they_are_parted(tmp_path):
    desk = Desk(tmp_path, {"club.csv": game("1990A")})
    desk.run("people", "withhold", "Ann Arden")
    for number in (40, 50):
        (desk.workspace.raw / f"{number}.all").write_text(numbered(f"g{number}.USEF.990101", number))
    with pytest.raises(UserError, match="2 player numbers"):
        desk.run("publish")
    assert set(anns(desk).values()) == {"withheld-1"}
    desk.run("people", "split", "withheld-1", "--number", "JDPR 40")
    desk.run("publish")
    assert anns(desk) == {"club.csv": "withheld-1", "50.all": "withheld-1", "40.all": "ann-arden-2"}
