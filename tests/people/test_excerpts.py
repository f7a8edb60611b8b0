"""The public sees only the words that were understood, and the custodian the file itself. All is fictional."""

import re
import shutil

import pytest

from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.warehouse.excerpts import excerpt
from dragonsteeth.warehouse.originals import original
from dragonsteeth_dashboard.sections.excerpt import marked, may_wrap
from tests.ledgers import PLAYERS, SOLO, Built, as_ledger, game
from tests.people.stored import stored_text

# No pattern of ours knows any of these for a contact detail.
DETAILS = [
    *("behind the Qwill, Upper Qwarry", "7 North End, London, England", "06 12 34 18 21", "qwill ett qwost punkt se"),
    *("North Qwarry 7, Italy", "c/o Qwintana 1907", "#K-55120, Qwarry Unit"),
]
REPORT = "".join(
    [
        "<html><body><p>The Lantern #71, January 1993<p>End-game report: 1990A<p>GM: Gil Marsh",
        *(f"<p>{power}: {name}, {detail}" for (power, name), detail in zip(PLAYERS.items(), DETAILS, strict=True)),
        "<p>Russia wins.<table><tr><td>",
        *(f"<td>{year:02}" for year in range(1, 11)),
        *(f"<tr><td>{power} ({PLAYERS[power]})<td>{'<td>'.join(map(str, row))}" for power, row in SOLO.items()),
        "</table>",
    ]
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    seat = {"player": "Ann Arden", "where": "The Old Qwarry", "left": "F1902", "exit": "dropped"}
    ledger = as_ledger(game("1988A", players={"Austria": [seat, "Sam Stand"]}))
    files = {
        "lantern.html": REPORT,
        "games.csv": f"Our games\n\n{ledger}",
        "poll.csv": "voter,entry,grade\nAl Ash,Quill,5",
    }
    return Built(tmp_path_factory.mktemp("excerpts"), files)


def public(built, source):
    with connect(built.workspace.root) as warehouse:
        return [text for _, text in excerpt(warehouse, source, 1, 99)]


def test_no_detail_of_any_shape_is_stored(built):
    assert not re.search(r"(?i)qw|55120|34 18|London(?!, 'home_of)", stored_text(built))
    lines = public(built, "lantern.html")
    for power, name in PLAYERS.items():
        assert any(re.fullmatch(rf"{power}: {name},? ?…", line) for line in lines), lines


def test_the_columns_of_a_chart_stand_under_their_years(built):
    lines = public(built, "lantern.html")
    years, russia = (next(line for line in lines if part in line) for part in ("01  02", "(Rex Rudd)"))
    assert [int(russia[year.start() : year.end()]) for year in re.finditer(r"\d+", years)] == SOLO["Russia"]


def test_a_ledger_is_shown_from_the_facts_that_it_gave(built):
    heading, austria, standby, *_ = (line.split() for line in public(built, "games.csv"))
    assert heading[:2] == ["1901", "1902"]
    assert " ".join(austria) == "Austria Ann Arden, dropped F1902; out 4 3 0"
    assert " ".join(standby) == "Austria Sam Stand, from F1902"


def test_the_custodian_sees_the_rows_as_typed_under_their_header(built):
    (header, heading), (row, text) = original(built.workspace, connect(built.workspace.root), "games.csv", 4, 4)
    assert (header, row) == (3, 4)
    assert heading.startswith("game,power") and "The Old Qwarry" in text


@pytest.mark.parametrize(
    ("line", "misprints", "expected"),
    [
        ("RUSSIA (O'Dea) 5 S 7", {"S"}, "RUSSIA (O&#39;Dea) 5 <mark>S</mark> 7"),
        ("Italy 4 <b> l", {"<b>", "l"}, "Italy 4 <mark>&lt;b&gt;</mark> <mark>l</mark>"),
        ("Italy 4 S S", {"S"}, "Italy 4 S S"),
    ],
)
def test_a_misprint_is_marked_where_its_place_is_certain(line, misprints, expected):
    assert marked(line, misprints) == expected


def test_prose_wraps_and_a_wide_chart_does_not():
    assert may_wrap("The stab came in the fall.  " * 5)
    assert not may_wrap("Austria" + "     4" * 20)


@pytest.mark.parametrize(("source", "said"), [("poll.csv", "never shown"), ("../settings.toml", "not among")])
def test_only_documents_that_may_be_shown(built, source, said):
    with pytest.raises(UserError, match=said):
        original(built.workspace, connect(built.workspace.root), source, 1, 5)


def test_a_file_that_changed_or_went_says_so(built, tmp_path):
    copy = type(built.workspace)(shutil.copytree(built.workspace.root, tmp_path / "copy"))
    (copy.raw / "games.csv").write_text("something else")
    (copy.raw / "lantern.html").unlink()
    with pytest.raises(UserError, match="has changed since the last build"):
        original(copy, connect(copy.root), "games.csv", 1, 5)
    with pytest.raises(UserError, match="no longer under raw"):
        original(copy, connect(copy.root), "lantern.html", 1, 5)
