"""Each of `cases`, as a custodian would meet it at the command line."""

import re
from pathlib import Path

import pytest

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.warehouse.originals import original
from tests.custodian.desk import Desk
from tests.ledgers import game
from tests.people.stored import stored_text

CASES = Path(__file__).with_name("cases")
OTTER = {
    "Ann Arden": -8,
    "Ed Elwes": 29,
    "Zoë Müller": -6,
    "Gus Gorse": 4,
    "Ida Inch": -4,
    "Rex Rudd": 3,
    "Tom Teal": 31,
}


def case(root, *patterns):
    return Desk(root, {path.name: path.read_bytes() for pattern in patterns for path in CASES.glob(pattern)})


def add(desk, pattern):
    [path] = CASES.glob(pattern)
    (desk.workspace.raw / path.name).write_bytes(path.read_bytes())


def rated(desk):
    return dict(desk.tuples("SELECT source, rated FROM games"))


def test_01_only_the_totals_of_a_poll_are_stored(tmp_path):
    desk = case(tmp_path, "01-*/raw/*")
    assert not re.search(r"(?:Ann|Bob|Cy|Di) Voter(?!\.eml)|useless|Thanks|private", stored_text(desk))
    assert desk.tuples("FROM published_polls") == desk.tuples("FROM excerpts WHERE text LIKE '%Inkblot%'") == []
    totals = {(row["poll"], row["entry"]): row["score"] for row in desk.json("polls")}
    assert (len(totals), totals["Readers Poll", "Nib"], totals["Zine Poll", "Inkblot"]) == (3 + 10, 9, 8)


def test_02_a_ruling_stays_with_its_game_and_stops_publishing_when_it_cannot(tmp_path):
    desk = case(tmp_path, "02-*/club.csv", "02-*/report.txt")
    for game_id in ("Game 1", "report.txt:3"):
        desk.run("rule", game_id, "complete", "fail", "--reason", "A practice game")
    desk.run("people", "split", "Ann Arden", "--seat", "Game 1")
    raw = desk.workspace.raw
    add(desk, "02-*/other-club.csv")
    (raw / "report.txt").rename(raw / "otter.txt")
    desk.run("publish")
    assert rated(desk) == {"club.csv": False, "otter.txt": False, "other-club.csv": True}
    assert desk.tuples("SELECT source FROM tenures WHERE person_id = 'ann-arden-2'") == [("club.csv",)]

    (raw / "club.csv").unlink()
    (raw / "copy.txt").write_bytes((raw / "otter.txt").read_bytes())
    with pytest.raises(UserError, match="Nothing was published") as refusal:
        desk.run("publish", "next")
    assert "Game 1 was not applied: there is no such game" in str(refusal.value)
    assert "it fits copy.txt:3, otter.txt:3 alike" in str(refusal.value)
    assert rated(desk)["other-club.csv"]


def test_02_a_settled_duplicate_is_rated_once_after_it_gets_its_number(tmp_path):
    desk = case(tmp_path, "02-*/lantern-71.txt", "02-*/club-game-7.csv")
    desk.run("settle", "second", "--kind", "duplicate-game")
    ledger = desk.workspace.raw / "club-game-7.csv"
    ledger.write_text(ledger.read_text().replace("Club game 7", "1991C"))
    assert ": 1 game," in desk.run("publish")
    assert desk.tuples("SELECT game_id, rated FROM games") == [("1991C", True)]


def test_03_08_every_encoding_tells_the_same_game_and_the_same_person(tmp_path):
    desk = case(tmp_path, "03-*/*", "08-*/*")
    assert desk.points("1991C") == desk.points("1990A") == OTTER
    assert dict(desk.tuples("SELECT game_id, count(*) FROM game_sources GROUP BY 1")) == {
        "1991C": 4,
        "1990A": 2,
        "1990B": 2,
    }
    assert desk.tuples("SELECT spellings FROM people WHERE player LIKE 'Z%'") == [(["Zoë Müller"],)]
    assert {row["severity"] for row in desk.json("findings")} == {"note"}


def test_04_a_name_goes_from_titles_polls_a_shared_seat_and_printed_tables(tmp_path):
    desk = case(tmp_path, "04-*/raw/*")
    desk.run("people", "withhold", "Zoë Quillfeather")
    desk.run("people", "withhold", "Pat Paperonly")
    assert not re.search(r"(?i)\bzo[eë]|paperonly|(?<!Ed.)quillfeather", stored_text(desk))
    assert desk.game("1990C")["gm"] == "Withheld 1 and Greta Marsh"
    assert desk.points("1990A")["Ed Quillfeather"] > 0
    assert desk.tuples("SELECT player FROM published_ratings WHERE score = 8") == [("Withheld 2",)]
    assert desk.tuples("FROM findings WHERE source LIKE 'decisions%'") == []


def test_05_a_relative_who_is_only_in_a_printed_table_keeps_her_name(tmp_path):
    desk = case(tmp_path, "05-*/raw/*")
    desk.run("people", "withhold", "Ed Elwes")
    listed = desk.tuples("SELECT player FROM published_ratings ORDER BY rank")
    assert listed == [("Dora Elwes",), ("Withheld 1",), ("Rex Rudd",)]


def test_05_a_namesake_keeps_her_name(tmp_path):
    desk = case(tmp_path, "05-*/two-anns.csv")
    desk.run("people", "split", "Ann Arden", "--seat", "1990C", "--seat", "1990D")
    desk.run("publish")
    for hidden, kept in (("ann-arden", "ann-arden-2"), ("ann-arden-2", "ann-arden")):
        assert "'Ann Arden' is shown" not in desk.run("people", "withhold", hidden)
        expected = [(kept, "Ann Arden"), ("withheld-1", "Withheld 1")]
        assert desk.tuples("SELECT person_id, player FROM people WHERE player ~ '(Ann|With).*' ORDER BY 1") == expected
        printed = desk.run("edition", "--format", "csv")
        assert set(re.findall(r"ann-arden[-\d]*", printed)) <= {kept}
        assert "Ann Arden" in printed and "Withheld 1" in printed
        desk.run("people", "undo")


def test_06_an_issue_number_is_no_day_and_a_finish_in_the_future_is_held(tmp_path):
    desk = case(tmp_path, "06-*/*")
    issues = dict(desk.tuples("SELECT issue, issued FROM issues"))
    assert issues == {"71": "1993-01", "130": "1998-06"}
    assert [str(desk.game(game_id)["ended_on"])[:7] for game_id in ("1991C", "1995D")] == ["1993-01", "1998-06"]
    assert "future" in desk.game("1990C")["unrated_because"]
    assert "1998-Q2" in desk.run("publish")


def test_07_a_variant_that_a_sheet_or_a_note_names_is_not_rated(tmp_path):
    desk = case(tmp_path, "07-*/*")
    assert desk.tuples("SELECT source FROM games WHERE rated") == [("games.xlsx#Standard",)]
    assert desk.tuples("SELECT severity, source, code FROM findings ORDER BY source") == [
        ("error", "games.xlsx#Gunboat", "variant-in-caption"),
        ("note", "games.xlsx#Standard", "hidden-sheet"),
        ("error", "notes.csv", "unread-variant"),
    ]


def test_09_a_game_and_a_file_lose_her_name_and_can_still_be_reached(tmp_path):
    desk = case(tmp_path, "09-*/*")
    desk.put("cup.csv", game("Ann Arden Cup"))
    desk.run("publish")
    desk.run("people", "withhold", "Ann Arden")
    assert not re.search(r"(?i)\bann\b|arden|cottage|mill lane|34 56", stored_text(desk))
    assert "Nothing has moved" in desk.run("changes")
    assert desk.game("Withheld 1 Memorial")["source"] == "Withheld 1 letter.txt"
    assert (
        "Rose Cottage" in dict(original(desk.workspace, connect(desk.workspace.root), "Withheld 1 letter.txt", 1, 9))[7]
    )

    desk.run("rule", "Ann Arden Cup", "complete", "fail", "--reason", "Ann Arden asked")
    desk.run("publish", "next")
    assert "Withheld 1 Cup" in (printed := desk.run("edition")) and "Arden" not in printed
    assert b"ann arden" not in desk.workspace.warehouse.read_bytes().lower()
    desk.run("people", "undo")
    assert not desk.game("Ann Arden Cup")["rated"]


def test_10_every_ordinary_file_is_read(tmp_path):
    desk = case(tmp_path, "10-*/raw/*")
    read = {re.split("[#/]", source)[0] for (source,) in desk.tuples("SELECT source FROM game_sources")}
    assert read == {path.name for path in desk.workspace.raw.iterdir()}
    assert desk.tuples("SELECT game_id FROM games WHERE rated ORDER BY 1") == [
        (game_id,) for game_id in ("1980A", "1980B", "1990A", "1990B", "1991C")
    ]


def test_11_ids_outlast_an_undo_and_an_edition_stays_as_published(tmp_path):
    (tmp_path / "decisions").mkdir()
    (tmp_path / "decisions/rulings.toml").write_bytes(next(CASES.glob("11-*/rulings.toml")).read_bytes())
    desk = case(tmp_path, "11-*/ledger.csv")
    desk.run("undo", "r1")
    desk.run("undo", "r2")
    assert [(one["id"], one["reason"]) for one in desk.json("decisions")] == [("r3", "three")]

    desk.run("publish")
    published = desk.run("edition")
    desk.run("people", "rename", "Ann Arden", "Annie A.")
    assert desk.run("edition") == published
    [table] = desk.workspace.editions.glob("*/ratings.jsonl")
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:-2]))
    with pytest.raises(UserError, match="damaged"):
        desk.run("edition")


def test_12_no_escape_code_is_printed(tmp_path):
    desk = case(tmp_path, "12-*/*")
    printed = desk.run("player", "Gus Gorse") + desk.run("ratings", "--format", "csv") + desk.run("findings")
    assert "Gus Gorse" in printed and "\x1b" not in printed
