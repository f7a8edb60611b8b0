"""Adding a kind of source, as docs/architecture.md tells it."""

import dragonsteeth
from dragonsteeth.cli.builds import rebuild
from dragonsteeth.readers import dispatch
from dragonsteeth.readers.claims import claims_from_reports
from dragonsteeth.readers.report import Position, Report, Tenure
from dragonsteeth.workspace import Workspace

POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
PLAYERS = ["Ann Arden", "Bo Brill", "Cy Cole", "Di Dacey", "Ed Elwes", "Flo Fenn", "Gus Gale"]


def read_postcard(document):
    if not document.text.startswith("Postcard"):
        return None
    report = Report("postcard", document.source, 1, 1, number="1990A", ending="solo", final_year=1910)
    for power, player, centers in zip(POWERS, PLAYERS, [18, 6, 2, 2, 2, 2, 2], strict=True):
        report.positions.append(Position(power, 1, "won" if centers == 18 else "survived", centers))
        report.tenures.append(Tenure(power, 1, 1, player))
    return claims_from_reports([report])


def test_a_kind_of_source_is_one_reader_and_one_line(tmp_path, monkeypatch):
    monkeypatch.setitem(dispatch.READERS, "postcard", read_postcard)
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw" / "card.txt").write_text("Postcard, fictional")
    rebuild(Workspace(tmp_path))
    winner = dragonsteeth.connect(tmp_path).sql("SELECT player, points, source FROM game_points ORDER BY points DESC")
    assert winner.fetchall()[0] == ("Ann Arden", 52, "card.txt")
