"""Four fictional games, as the editors of fictional zines in `editors` typed them, through the real build."""

from pathlib import Path

import pytest

from benchmarks.endgame_accuracy import built_from
from dragonsteeth.documents.document import Document
from dragonsteeth.readers.zines.endgame.search import stretches
from dragonsteeth.readers.zines.issue import Issue, Issues

POINTS = {
    "solo": {"Brook": -8, "Dunn": -6, "Jolly": -4, "Hart": 52, "Lowe": 3, "Nash": 4, "Park": 9},
    "two-way": {"Quill": -8, "Wells": -6, "Ford": -4, "Usher": 29, "Kemp": 31, "Hale": 3},
    "concession": {"Ellis": -8, "Oakes": -6, "Marsh": 3, "Reed": 7, "Tate": 5, "Young": 4, "Crane": 49},
    "three-way": {"Innes": -8, "Rudd": -6, "Todd": -4, "Orr": -2, "Gale": 22.33, "Kerr": 23.33, "Moss": 22.33},
}
NUMBERS = {
    "solo": """
    1966K 1967AU 1968EH 1974AB 1977EP 1977IP 1978KS 1979AC 1980CX 1984HW 1985CN 1986CQ 1987HE 1988AA 1988BF
    1979AB 1989AM 1995AK 2000B 2009J 2013B 2019H 2020EC 2021F
    """,
    "two-way": """
    1969CJ 1973EK 1974GD 1975CD 1976EB 1977KX 1978GT 1979AE 1979AT 1979HF 1981DL 1981HA 1982ED 1982HY 1984AC
    1985EJ 1986AR 1990HX 1991CC 1994CV 1996P 1998EO 1999AW 2004D 2005F 2008K 2024D
    """,
    "concession": """
    1968AJ 1969BC 1970BL 1972BG 1975CE 1975FD 1976FA 1979AL 1979AM 1980EN 1982AD 1983AX 1983BX 1993X 1994Z
    2010EQ 2012E 2015B 2022C
    """,
    "three-way": """
    1971DP 1971EM 1979AK 1979AR 1980KJ 1987AL 1987CK 1988AB 1990AV 1991HB 1992R 1993HK 1996AQ 2000G 2001AC
    2003EI 2011A 2017C
    """,
}
NOT_RATEABLE = "1984EA 1992PQ 2002M 1979AH 1979AI 1979AS"
UNSETTLED = """
    1976IE 1979AD 1979AF 1979AG 1979AJ 1979AN 1979AO 1979AP 1979AQ 1979AU 1989EG 1993EK 1997BT 1998R
    2014EL
"""


@pytest.fixture(scope="module")
def tables():
    return built_from(Path(__file__).with_name("editors").iterdir())


@pytest.mark.parametrize(("game", "number"), [(game, number) for game in NUMBERS for number in NUMBERS[game].split()])
def test_a_report_gets_its_true_points(tables, game, number):
    scored = tables["scored"][number]
    assert {player.split()[-1].title(): points for player, points in scored} == POINTS[game]
    assert all(len(player.split()) <= 2 for player, _ in scored)


@pytest.mark.parametrize("number", f"{NOT_RATEABLE} {UNSETTLED}".split())
def test_a_report_that_settles_no_result_is_kept_unrated(tables, number):
    assert tables["counts"][number]
    assert number not in tables["rated"]


def test_what_is_found_in_a_file_does_not_hang_on_the_files_read_with_it():
    texts = [path.read_text() for path in sorted(Path(__file__).with_name("editors").glob("*.txt"))]
    texts.insert(0, "Another game\nA: Anchor 15 12 2 1\nRussell")
    issues = [Issue(Document("zine.txt", text)) for text in texts]
    alone = [(place, span) for place, issue in enumerate(issues) for _, span in stretches(Issues([issue]).lines)]
    assert list(stretches(Issues(issues).lines)) == alone
    assert {place for place, _ in alone} == set(range(1, len(texts)))
