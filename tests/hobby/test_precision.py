"""A date is shown as far as it is known. All games and people are fictional."""

from datetime import date

import pytest

from dragonsteeth.exports.ledger import ledger_of
from dragonsteeth.warehouse.connection import connect
from tests.ledgers import PLAYERS, SOLO, Built, game

CHART = "\n".join(f"{power} {PLAYERS[power]} {' '.join(map(str, counts))}" for power, counts in SOLO.items())
ISSUE = f"The Quill #12, March 1991\n\nEnd-game report 1988E\n{' ' * 20}01 02 03 04 05 06 07 08 09 10\n{CHART}\n"
CORRECTION = """format = 1
[[correction]]
game = "1988D"
fact = "ended_on"
old = "1990-12-31"
new = "1989-02"
reason = "The GM's letter"
"""
ENDED = {"1988A": "1980", "1988B": "1993-01", "1988C": "1990-12-31", "1988D": "1990"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("dates")
    (root / "decisions").mkdir()
    (root / "decisions" / "corrections.toml").write_text(CORRECTION)
    ledger = [row for number, ended in ENDED.items() for row in game(number, ended=ended)]
    return Built(root, {"games.csv": ledger, "quill-12.txt": ISSUE})


def test_a_finish_is_stored_as_known_beside_its_last_day(built):
    assert built.tuples("SELECT game_id, ended, ended_on FROM games ORDER BY game_id") == [
        ("1988A", "1980", date(1980, 12, 31)),
        ("1988B", "1993-01", date(1993, 1, 31)),
        ("1988C", "1990-12-31", date(1990, 12, 31)),
        ("1988D", "1989-02", date(1989, 2, 28)),
        ("1988E", "1991-03", date(1991, 3, 31)),
    ]


def test_an_issue_of_a_month_has_no_day(built):
    assert built.tuples("SELECT issued, issued_on FROM documents WHERE zine NOTNULL") == [
        ("1991-03", date(1991, 3, 31))
    ]


def test_an_exported_ledger_claims_no_more_than_was_known(built):
    with connect(built.workspace.root) as warehouse:
        assert ledger_of(warehouse)["ended"].drop_nulls().to_list()[:3] == ["1980", "1993-01", "1990-12-31"]
