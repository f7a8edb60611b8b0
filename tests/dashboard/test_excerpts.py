"""Source lines are shown masked, and only as the build read them."""

import io
import zipfile

import pytest

from dragonsteeth.archive.people.deciding import withhold
from dragonsteeth.errors import UserError
from dragonsteeth.warehouse.excerpts import excerpt
from dragonsteeth.warehouse.reading import connect
from tests.ledgers import Built, as_ledger, game


def test_lines_of_a_zipped_ledger_come_without_contact_details(tmp_path):
    seat = {"player": "Ann Arden", "address": "The Old Forge behind the mill", "notes": "ann@example.org, 555-010-0199"}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("games.csv", as_ledger(game("1988A", players={"Austria": [seat]})))
    lines = dict(excerpt(Built(tmp_path, {"old.zip": packed.getvalue()}).workspace, "old.zip/games.csv", 2, 99))
    assert list(lines) == list(range(2, 9))
    assert lines[2].startswith("1988A,Austria,Ann Arden,")
    assert not any(detail in lines[2] for detail in ("Forge", "example.org", "0199"))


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
