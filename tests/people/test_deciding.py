"""The people here are fictional."""

import pytest

from dragonsteeth.archive.people.desk import keep_apart, merge, pin, rename, split, undo, withhold
from dragonsteeth.archive.people.suggestions import suggest_merges
from dragonsteeth.decisions.register import Seat, read_register, register_file
from dragonsteeth.errors import UserError

TOMS = ("Tom Fox", "Thomas Fox")


def write_register(workspace, text):
    workspace.decisions.mkdir(exist_ok=True)
    register_file(workspace).path.write_text(text)


def test_a_pinned_id_survives_a_commoner_spelling(identify, ids, workspace):
    pin(workspace, identify(("Tom Fox", 1)).people, ["tom-fox"])
    assert set(ids(("Tom Fox", 1), ("Thomas Fox", 1), ("Thomas Fox", 2))) == {"tom-fox"}


def test_pinned_ids_survive_a_file_that_bridges_them(identify, ids, workspace):
    pin(workspace, identify(*TOMS, "Fox").people, ["tom-fox", "thomas-fox", "fox"])
    assert ids(("Tom Fox", 1), ("Thomas Fox", 1), ("Fox", 2), ("Tom Fox", 2))[:3] == ["tom-fox", "thomas-fox", "fox"]


def test_pinning_everybody_changes_nobody(identify, workspace):
    seats = [("Al Ray", 1), ("Al", 1), ("Al", 2), (None, 1), {"player": "Al Ray", "person": "al-ray-2"}]
    before = identify(*seats)
    pin(workspace, before.people, before.people["person_id"])
    pinned = register_file(workspace).path.read_text()
    pin(workspace, before.people, before.people["person_id"])
    after = identify(*seats)
    assert after.tenures.equals(before.tenures) and after.findings.is_empty()
    assert register_file(workspace).path.read_text() == pinned


def test_a_merge_is_remembered_and_reversible(identify, ids, workspace):
    merge(workspace, identify("Tom Fox", "The Sultan").people, "the-sultan", into="tom-fox")
    assert ids("Tom Fox", "THE SULTAN") == ["tom-fox", "tom-fox"]
    assert read_register(workspace).current_id("the-sultan") == "tom-fox"
    undo(workspace)
    assert ids("Tom Fox", "The Sultan") == ["tom-fox", "the-sultan"]


def test_a_merged_person_keeps_the_name_merged_into(identify, workspace):
    seats = ("Tom Fox", "The Grand Sultan", "The Grand Sultan")
    merge(workspace, identify(*seats).people, "the-grand-sultan", into="tom-fox")
    assert identify(*seats).people["player"].to_list() == ["Tom Fox"]


def test_people_decided_apart_are_neither_joined_nor_suggested(identify, workspace):
    keep_apart(workspace, identify(*TOMS).people, "tom-fox", "thomas-fox")
    people = identify(("Tom Fox", 1), ("Thomas Fox", 1)).people
    assert people.height == 2 and suggest_merges(workspace, people).is_empty()
    undo(workspace)
    assert suggest_merges(workspace, people).height == 1


def test_a_split_by_name(identify, ids, workspace):
    seats = [("Tom Fox", 1), ("TOM FOX", 1), ("Thomas Fox", 1), ("Thomas Fox", 1), ("Thomas Fox", 1)]
    assert split(workspace, identify(*seats).people, "thomas-fox", names=["tom fox"]) == "tom-fox"
    assert ids(*seats)[:3] == ["tom-fox", "tom-fox", "thomas-fox"]
    undo(workspace)
    assert set(ids(*seats)) == {"thomas-fox"}


def test_a_split_by_seat(identify, ids, workspace):
    split(workspace, identify("Tom Fox", "Tom Fox").people, "tom-fox", seats=[Seat("G1", "italy")])
    found = identify("Tom Fox", "Tom Fox", "Tom Fox")
    assert found.tenures["person_id"].to_list() == ["tom-fox", "tom-fox-2", "tom-fox"]
    pin(workspace, found.people, found.people["person_id"])
    assert ids("Tom Fox", "Tom Fox") == ["tom-fox", "tom-fox-2"]
    assert suggest_merges(workspace, found.people).is_empty()
    assert identify("Tom Fox", "Ann Lee").findings["cause"].item()["fields"]["person"] == "tom-fox"


def test_splitting_off_a_merged_name_gives_back_its_id(identify, ids, workspace):
    merge(workspace, identify(*TOMS).people, "tom-fox", into="thomas-fox")
    split(workspace, identify(*TOMS).people, "thomas-fox", names=["Tom Fox"])
    assert ids(*TOMS) == ["tom-fox", "thomas-fox"]


def test_a_display_name_replaces_every_spelling(identify, workspace):
    rename(workspace, identify("Tom Fox").people, "tom-fox", "T. F.")
    found = identify("TOM FOX", gm="Tom Fox")
    assert found.people.rows() == [("tom-fox", "T. F.", [], False, "", "")]
    assert (found.tenures["player"].item(), found.games["gm"].item()) == ("T. F.", "T. F.")


def test_an_old_id_leads_to_the_new(identify, ids, workspace):
    rename(workspace, identify(*TOMS).people, "tom-fox", new_id="foxy")
    merge(workspace, identify(*TOMS).people, "thomas-fox", into="foxy")
    assert set(ids(*TOMS, "Tom Fox", {"player": "T", "person": "tom-fox"})) == {"foxy"}
    assert ids("Foxy") == ["foxy-2"]


def test_a_withheld_name_is_nowhere_even_after_a_merge(identify, workspace):
    withhold(workspace, identify(*TOMS).people, "tom-fox")
    merge(workspace, identify(*TOMS).people, "withheld-1", into="thomas-fox")
    found = identify(("Tom Fox", 1), ("T. Fox", 1), {"player": "Tom Fox", "person": "tom-fox"}, gm="Tom Fox")
    assert "fox" not in str([frame.rows() for frame in found[:4]]).lower()
    assert found.people.rows() == [("withheld-1", "Withheld 1", [], True, "", "")]
    assert sorted(found.names.rows()) == [("withheld-1", "T. Fox"), ("withheld-1", "Tom Fox")]


def test_decisions_typed_by_hand_need_no_pins(ids, workspace):
    write_register(workspace, '[[decision]]\naction = "Merge"\nperson = "Tom Fox"\ninto = "thomas-fox"\n')
    assert set(ids(("Tom Fox", 1), ("Tommy Fox", 1), ("Tommy Fox", 1), "Thomas Fox")) == {"thomas-fox"}


def test_an_entry_that_matches_nobody_is_a_finding(identify, workspace):
    write_register(workspace, 'format = 1\n\n[[person]]\nid = "ann-lee"\nnames = ["Ann Lee"]\n')
    assert identify("Tom Fox").findings["source", "line"].rows() == [("decisions/people.toml", 3)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('[[decision]]\naction = "join"', "must be one of"),
        ('[[decision]]\naction = "merge"\nperson = "a"', "needs `into`"),
        ('[[decision]]\naction = "split"\nperson = "a"\nid = "b"\nseats = ["1990B"]', "each of `seats`"),
        ('[[decision]]\naction = "rename"\nperson = "b"\nid = "a"', "already belongs"),
        ('[[decision]]\naction = "withhold"\nperson = "a"\nid = "ann"', "withheld-1"),
        ('[[person]]\nid = "b"\nname = "Bo"', "`name` means nothing"),
        ('[[person]]\nid = "b"\nnames = ["Ann"]', "already stands for a"),
    ],
)
def test_a_faulty_entry_is_named_with_its_line(workspace, entry, cause):
    write_register(workspace, f'[[person]]\nid = "a"\nnames = ["Ann"]\n{entry}\n')
    with pytest.raises(UserError, match=f"people.toml, line 4: .*{cause}"):
        read_register(workspace)


def test_a_refused_decision_writes_nothing(identify, workspace):
    people = identify(*TOMS).people
    with pytest.raises(UserError, match="no name"):
        split(workspace, people, "tom-fox", names=["Tom Fox"])
    with pytest.raises(UserError, match="nobody's id"):
        rename(workspace, people, "tom-fox", new_id="thomas-fox")
    assert not register_file(workspace).path.exists()
