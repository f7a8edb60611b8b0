from datetime import date

import dragonsteeth
from dragonsteeth.hobby.ownership import CENTERS, owner_letters
from tests.judge.summaries import DPJUDGE, NJUDGE, edited, read


def test_a_game_told_twice_has_each_center_once_a_year(tmp_path):
    (tmp_path / "raw").mkdir()
    for name in "ab":
        (tmp_path / "raw" / name).write_text(edited(NJUDGE, "Moderated", "Moderated, Unrated"), encoding="utf-8")
    dragonsteeth.build(tmp_path)
    with dragonsteeth.connect(tmp_path) as warehouse:
        owners = warehouse.sql("SELECT year, power, line FROM ownership WHERE center = 'Bel' ORDER BY year").fetchall()
        owned = "SELECT year, power, count(*) FROM ownership WHERE power IS NOT NULL GROUP BY ALL"
        counted = "SELECT year, power::VARCHAR, centers FROM center_counts WHERE centers > 0"
        assert set(warehouse.sql(owned).fetchall()) == set(warehouse.sql(counted).fetchall())
        assert warehouse.sql("SELECT started_on, judge_unrated FROM games").fetchall() == [(date(1996, 1, 1), True)]
    assert owners == [(1901, None, 37), (1902, "France", 38), (1903, "France", 39), (1904, "France", 40)]


def test_the_heading_says_which_column_is_which():
    letters = read(NJUDGE.replace("Ven Nap Edi", "Edi Nap Ven"))["owners"]["letters"][0]
    assert (letters[CENTERS.index("Edi")], letters[CENTERS.index("Ven")]) == ("I", "E")


def test_other_maps_powers_and_damaged_rows_give_no_owners():
    assert read(DPJUDGE, NJUDGE.replace("Turkey", "Tunisia"))["owners"].is_empty()
    assert read(edited(NJUDGE, "1902 I I", "1902 I"))["owners"]["year"].to_list() == [1901, 1903, 1904]


def test_a_center_that_is_left_out_is_unknown():
    assert owner_letters({"Ven": "Italy", "Nap": None}) == "I?." + "?" * 31
