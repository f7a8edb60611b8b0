"""The people here are fictional."""

import pytest
from hypothesis import HealthCheck as Check
from hypothesis import given, settings
from hypothesis import strategies as st

from dragonsteeth.archive.people.suggestions import suggest_merges


def seat(power, player, address=None):
    return {"game_id": "1990B", "power": power, "player": player, "address": address}


def test_case_accents_and_punctuation_do_not_matter(identify):
    found = identify("RENE OHARA", "René O'Hara", "RENE OHARA")
    assert found.people.select("person_id", "player").rows() == [("rene-ohara", "René O'Hara")]
    assert found.tenures["player"].to_list() == ["RENE OHARA", "René O'Hara", "RENE OHARA"]


@pytest.mark.parametrize("other", ["Bill Marsh", "W. Marsh", "William T. Marsh", "Marsh William", "Marsh", "Bill"])
def test_a_compatible_name_joins_only_at_the_same_address(ids, other):
    assert len(set(ids(("William Marsh", 1), (other, 1)))) == 1
    assert len(set(ids(("William Marsh", 1), (other, 2)))) == 2


RELATIVES = [
    *(("Dave Dunn", "Don Dunn"), ("Dan Dunn", "Don Dunn"), ("Lee Dunn Sr.", "Lee Dunn Jr.")),
    *(
        ("Paul Dunn", "Paula Dunn"),
        ("Peter Dunn", "Patrick Dunn"),
        ("Larry Dunn", "Harry Dunn"),
        ("John A. Dunn", "John B. Dunn"),
    ),
]


@pytest.mark.parametrize(("one", "other"), RELATIVES)
def test_relatives_at_one_address_are_neither_joined_nor_suggested(identify, workspace, one, other):
    people = identify((one, 1), (other, 1)).people
    assert people.height == 2
    assert suggest_merges(workspace, people).is_empty()


@pytest.mark.parametrize(
    "names",
    [("Dave Dunn", "D. Dunn", "Don Dunn"), ("Lee Dunn Sr", "Lee Dunn", "Lee Dunn Jr"), ("Al Ray", "Al", "Al Fox")],
)
def test_a_vague_name_bridges_nobody(ids, names):
    first, vague, last = names
    assert len(set(ids((first, 1), (vague, 1), (vague, 2), (last, 2))[::3])) == 2
    assert len(set(ids((first, 1), (vague, 1), (last, 1)))) == 3


def test_a_blank_seat_is_whoever_its_address_names(ids):
    assert ids(("Ann Lee", 1), (None, 1), (None, 2), None) == ["ann-lee", "ann-lee", None, None]
    assert ids(("Ann Lee", 1), ("Bo Ray", 1), (None, 1))[2] is None


def test_anonymous_and_vacant_seats_are_nobody(ids):
    assert ids(("Ann Lee", 1), ("Somebody", 1), "Somebody", "civil disorder")[1:] == [None, None, None]


def test_a_bare_surname_is_the_player_of_its_own_game(ids):
    game = [seat("France", "Ann Lee"), seat("Italy", "Bo Ray"), seat("Italy", "Lee")]
    assert ids(*game, "Lee") == ["ann-lee", "bo-ray", "ann-lee", "lee"]
    assert ids(seat("England", "Cy Lee"), *game)[-1] == "lee"


def test_two_starters_are_two_people(ids):
    assert ids(seat("France", "Ann Lee"), seat("Italy", "Lee")) == ["ann-lee", "lee"]


def test_a_player_who_changes_address_replaces_themself(ids):
    assert len(set(ids(seat("Italy", "Tom Fox", 1), seat("Italy", "Thomas Fox", 2)))) == 1
    assert len(set(ids(seat("Italy", "Tom Fox"), seat("Italy", "Tom Fox Jr")))) == 2


def test_a_gm_is_a_person(identify):
    assert identify("Ann Lee", gm="ANN LEE").games["gm_id"].to_list() == ["ann-lee"]


def test_a_stated_id_outranks_the_name(ids):
    stated = [{"player": "Ann Lee", "person": "ann-lee-2"}, {"player": "Annie", "person": "Ann-Lee"}]
    assert ids("Ann Lee", *stated) == ["ann-lee", "ann-lee-2", "ann-lee"]


def test_contact_details_shape_neither_name_nor_id(identify):
    found = identify("Ann Lee <ann@example.org>", "Ann Lee, 7 Elm Street, Anytown", "ann of example.org")
    assert found.tenures.select("person_id", "player").rows() == [("ann-lee", "Ann Lee")] * 2 + [(None, None)]


def test_an_empty_archive_has_no_people(identify):
    assert identify().people.is_empty()


NAMES = ["Dave Dunn", "David Dunn", "D Dunn", "Don Dunn", "Dunn", "Dave", "Dave Dunn Jr", "Dave Dunn Sr", None]


@settings(max_examples=15, suppress_health_check=[Check.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 3)), min_size=2, max_size=8))
def test_the_order_of_games_changes_no_id(ids, seats):
    assert ids(*seats) == ids(*reversed(seats))[::-1]


@pytest.mark.parametrize(
    ("one", "other", "evidence"),
    [
        ("Arn Vale", "Arnold Vale", "nickname"),
        ("Bob Vale", "Robert Vale", "nickname"),
        ("Siddh Vale", "Siddharth Vale", "nickname"),
        ("Pat Calloway", "Pat Galloway", "OCR or typing slip"),
        ("Pat Homer", "Pat Horner", "OCR or typing slip"),
        ("P. Vale", "Pat Vale", "initial"),
        ("Pat Vale", "Pat Q. Vale", "middle name"),
        ("Vale", "Pat Vale", "surname alone"),
        ("Vale", "Vale Jr.", "same name"),
    ],
)
def test_weaker_likenesses_are_suggested_with_their_evidence(identify, workspace, one, other, evidence):
    suggestions = suggest_merges(workspace, identify(one, other, "Somebody", "Zed Quill").people)
    assert [({*pair}, why) for *pair, why in suggestions["player", "other_player", "evidence"].rows()] == [
        ({one, other}, evidence)
    ]
