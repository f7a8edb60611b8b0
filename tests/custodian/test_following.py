"""A decision follows its game, not its id. The games and people are fictional."""

import tempfile
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dragonsteeth.archive.assembly import merged
from dragonsteeth.decisions.log import add_decisions, read_decisions, withdraw
from dragonsteeth.decisions.rulings import Ruling
from dragonsteeth.errors import UserError
from dragonsteeth.review.rebuild import cached_claims
from dragonsteeth.workspace import Workspace
from tests.custodian.desk import Desk, seated
from tests.ledgers import PLAYERS, as_ledger

CASES = {path.name: path.read_text() for path in Path(__file__).parents[1].glob("safety/cases/02-*/*")}
CLUBS = [list(PLAYERS.values()), ["Al Abbs", "Bo Birch", "Cy Cole", "Di Dunn", "Eve Eyre", "Flo Ford", "Guy Gale"]]


def test_a_shared_id_waits_to_be_confirmed(tmp_path):
    add_decisions(Workspace(tmp_path), [Ruling("Game 1", "complete", None, "fail", "Typed", date(1993, 1, 1))])
    desk = Desk(tmp_path, {name: CASES[name] for name in ("club.csv", "other-club.csv")})
    with pytest.raises(UserError, match="by its id alone"):
        desk.run("publish")
    desk.run("settle", "move", "--kind", "stale", "--value", "Game 1-2")
    assert dict(desk.tuples("SELECT source, rated FROM games")) == {"club.csv": False, "other-club.csv": True}


def index_of(files):
    """The games of these ledgers, and the id of each by its GM, who is different in every game."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        workspace.raw.mkdir()
        for name, ledger in files.items():
            (workspace.raw / name).write_text(as_ledger(ledger))
        games = merged(cached_claims(workspace), [])
    return games.game_index, dict(games.archive.games.select(pl.col("gm"), "game_id").iter_rows())


def played(nth, title):
    """Few clubs, titles and seatings, and one chart, so that most games have much in common."""
    return seated(title, nth // 4, f"{1990 + nth}-06-30", CLUBS[nth % 2], gm=f"Gil Marsh{'abcdefgh'[nth]}")


@pytest.fixture(scope="module")
def decided():
    titles = dict(enumerate(["Otter", "Heron", "Kestrel", "1990A"]))
    index, ids = index_of({"club.csv": [row for nth, title in titles.items() for row in played(nth, title)]})
    references = index.references(ids.values())
    return titles, {gm: references[game_id] for gm, game_id in ids.items()}


@settings(max_examples=8)
@given(
    files=st.lists(st.sampled_from("abc"), min_size=8, max_size=8),
    added=st.dictionaries(st.integers(4, 7), st.sampled_from(["Otter", "Heron", "Kestrel"])),
    numbered=st.sets(st.integers(0, 2)),
)
def test_renaming_splitting_and_adding_files_never_moves_or_silently_drops_a_decision(decided, files, added, numbered):
    titles, references = decided
    ledgers = {}
    for nth, title in (titles | added).items():
        title = f"1989{'BCD'[nth]}" if nth in numbered else title
        ledgers.setdefault(f"{files[nth]}{nth if nth in added else ''}.csv", []).extend(played(nth, title))
    index, ids = index_of(ledgers)
    located = index.locate(references.values())
    for gm, reference in references.items():
        may_lapse = "abcd".index(gm[-1]) in numbered and reference.marks.twin  # which stops `publish`
        assert located[reference].game_id in (ids[gm], *([None] if may_lapse else []))


def test_a_decision_on_a_board_that_was_entered_twice_does_not_pass_to_the_other_entry():
    board = {"tournament": "PuddleCon", "round": 1, "board": 1}
    entries = {f"{name}.csv": seated(name, 0, "1990-05-03", gm=f"Gil {name}", **board) for name in ("Oak", "Elm")}
    copy = index_of(entries)[0].references(["Elm"])["Elm"]
    assert index_of({"Oak.csv": entries["Oak.csv"]})[0].locate([copy])[copy].game_id is None


def test_ids_stay_after_an_undo_and_are_not_given_again(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.decisions.mkdir()
    entry = '[[ruling]]\ngame = "1990A"\nrule = "{}"\nverdict = "pass"\nreason = "Typed"\ndate = 1993-01-01\n'
    (workspace.decisions / "rulings.toml").write_text("".join(map(entry.format, (4, 5, 6))))

    def undo(wanted):
        withdraw(workspace, [one for one in read_decisions(workspace) if one.id == wanted])
        return {one.id: one.rule for one in read_decisions(workspace)}

    assert undo("r1") == {"r2": "5", "r3": "6"}
    assert undo("r3") == {"r2": "5"}
    assert add_decisions(workspace, [Ruling("1990A", "7", None, "pass", "New", date(1993, 1, 2))])[0].id == "r4"


def test_rewriting_keeps_a_files_mode_and_link(tmp_path):
    workspace, kept = Workspace(tmp_path), tmp_path / "elsewhere.toml"
    workspace.decisions.mkdir()
    kept.touch(0o600)
    (workspace.decisions / "rulings.toml").symlink_to(kept)
    add_decisions(workspace, [Ruling("1990A", "7", None, "pass", "New", date(1993, 1, 2))])
    assert (workspace.decisions / "rulings.toml").is_symlink()
    assert "1990A" in kept.read_text()
    assert kept.stat().st_mode & 0o777 == 0o600


def test_a_game_told_twice_is_found_among_many_of_its_name():
    def night(nth, title):
        club = [
            f"{forename} {surname}{'aeiou'[nth // 6]}{'bcdfgh'[nth % 6]}"
            for forename, surname in map(str.split, CLUBS[1])
        ]
        return seated(title, 0, "1990-06-30", club, name="Gunboat night")

    many = [row for nth in range(30) for row in night(nth, f"G{nth}")]
    index, _ = index_of({"club.csv": many, "copy.csv": night(0, "Copy")})
    assert (index.accounts.height, index.ids.height) == (31, 30)
