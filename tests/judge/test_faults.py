import random

import pytest

from tests.judge.summaries import DPJUDGE, NJUDGE, counts, edited, findings, read


def test_a_count_that_the_points_do_not_need_is_a_warning():
    assert findings(edited(NJUDGE, "Germany     3   5   5", "Germany     3   5   6")) == [
        ("warning", 51, "In 1902 the counts give Germany 6, the ownership grid 5 (years that differ: 1).")
    ]


def test_counts_without_a_grid_are_read_with_a_warning():
    gridless = NJUDGE[: NJUDGE.index("Historical")] + NJUDGE[NJUDGE.index("History of") :]
    assert counts(read(gridless), "Austria") == counts(read(NJUDGE), "Austria")
    assert findings(gridless) == [("warning", 32, "No ownership grid confirms the center counts.")]


def test_a_title_alone_is_a_report_with_errors():
    assert ("error", 1, "The summary lists no powers.") in findings("Summary of game 'teapot'")


def test_a_row_that_lost_its_end_is_no_elimination():
    damaged = edited(NJUDGE, "5   4   1                       Zo", "5   4                           Zo")
    assert [severity for severity, *_ in findings(damaged)] == ["error"]
    claims = read(damaged)
    assert counts(claims, "Italy")[-1] == (1903, 4)
    assert claims["positions"].filter(power="Italy")["result"].item() is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("13% 18", "13% 19", "the ownership grid 18"),
        ("won by Turkey", "won by France", "Turkey ends on 18, enough to win"),
        ("won by Turkey", "won by Russia", "Russia is named in the result, but ends with no centers"),
        ("won by Turkey", "won by Atlantis", "names none of its powers"),
        ("Game won", "Game terminated", "labelled 'Game terminated'"),
        ("through F1904B", "through F1906B", "the center counts end in 1904"),
        ("from F1902M", "from F19-2M", "took over England cannot be read"),
        ("from F1902M:", "fr?m F1902M:", "power or phase cannot be read"),
        ("  Germany: ", "  France: ", "listed twice"),
        ("France      3   5   6   6   6\n", "", "France has no row"),
        ("France      3   5   6   6   6\n", "France      3   5   6   6   6\n" * 2, "printed twice"),
        ("Power    1900", "P.wer    1900", "counts are missing"),
        ("'03 '04  ", "'03 '0  ", "out of order"),
        ("  Variant: Standard.\n", "", "names no variant"),
    ],
)
def test_doubt_about_the_points_is_an_error(old, new, cause):
    assert any(kind == "error" and cause in message for kind, _, message in findings(edited(NJUDGE, old, new)))


def test_a_summary_cut_short_has_a_finding_or_no_chart_to_be_rated_by():
    cuts = range(0, NJUDGE.index("Index:"), 7)
    claims = read(*(NJUDGE[:cut] for cut in cuts))
    reported = set(claims["findings"]["source"])
    silent = claims["reports"].filter(~claims["reports"]["source"].is_in(reported))
    assert len(reported) + silent.height == len(cuts)
    assert set(silent["report"]).isdisjoint(claims["counts"]["report"])
    assert set(silent["ending"]) == {"solo"}


def mangled(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        cut = chance.randrange(len(lines[at]) + 1)
        slip = lines[at][:cut] + chance.choice("09 '\\:@é\0-.") * chance.choice([1, 1, 9]) + lines[at][cut + 1 :]
        lines[at : at + 1] = chance.choice([[], [other], [lines[at]] * 2, [lines[at][:cut], lines[at][cut:]], [slip]])
    return "\n".join(lines)


def test_damage_stays_within_its_own_file():
    chance = random.Random(1)
    texts = [text for _ in range(300) for text in (mangled(chance.choice([NJUDGE, DPJUDGE]), chance), NJUDGE)]
    claims, whole = read(*texts), read(NJUDGE)
    assert len({*claims["reports"]["source"], *claims["findings"]["source"]}) == len(texts)
    assert not claims["counts"].select("report", "power", "year").is_duplicated().any()
    assert not claims["positions"].select("report", "power").is_duplicated().any()
    sound = claims["reports"].filter(claims["reports"]["source"].str.contains(r"[13579]\.sum")).select("report")
    for table in ("positions", "tenures", "counts", "findings"):
        rows = claims[table].join(sound, "report").drop("report")
        assert rows.height == 300 * whole[table].height
        assert set(rows.rows()) == set(whole[table].drop("report").rows())
