"""Source lines are shown masked, and only as the build read them."""

import io
import zipfile

import pytest

from dragonsteeth.archive.people.deciding import withhold
from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.excerpts import excerpt
from dragonsteeth.warehouse.reading import connect
from dragonsteeth_dashboard.sections.excerpt import marked, may_wrap
from tests.ledgers import Built, as_ledger, game


def test_lines_of_a_zipped_ledger_come_without_contact_details(tmp_path):
    seat = {"player": "Ann Arden", "address": "The Old Forge behind the mill", "notes": "ann@example.org, 555-010-0199"}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("games.csv", as_ledger(game("1988A", players={"Austria": [seat]})))
    lines = dict(excerpt(Built(tmp_path, {"old.zip": packed.getvalue()}).workspace, "old.zip/games.csv", 2, 99))
    assert list(lines) == list(range(1, 9))
    assert lines[2].startswith("1988A,Austria,Ann Arden,")
    assert not any(detail in lines[2] for detail in ("Forge", "example.org", "0199"))


def test_the_rows_of_a_ledger_come_under_its_header_and_not_its_title(tmp_path):
    workspace = Built(tmp_path, {"games.csv": "Our games\n\n" + as_ledger(game("1988A"))}).workspace
    assert [(n, text[:10]) for n, text in excerpt(workspace, "games.csv", 5, 5)] == [
        (3, "game,power"),
        (5, "1988A,Engl"),
    ]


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


def test_a_withheld_name_is_hidden_at_once(copy):
    with connect(copy.root) as connection:
        withhold(copy, connection.sql("FROM people").pl(), "rex-rudd")
    text = " ".join(line for _, line in excerpt(copy, "games.csv", 1, 99))
    assert "Withheld 1" in text
    assert "Rudd" not in text


@pytest.mark.parametrize(("source", "said"), [("poll-1991.csv", "never shown"), ("../settings.toml", "not among")])
def test_only_documents_that_may_be_shown(club, source, said):
    with pytest.raises(UserError, match=said):
        excerpt(club.workspace, source, 1, 5)


def test_a_file_that_changed_or_went_says_so(copy):
    (copy.raw / "games.csv").write_text("something else")
    (copy.raw / "more.csv").unlink()
    with pytest.raises(UserError, match="has changed since the last build"):
        excerpt(copy, "games.csv", 1, 5)
    with pytest.raises(UserError, match="no longer under raw"):
        excerpt(copy, "more.csv", 1, 5)
