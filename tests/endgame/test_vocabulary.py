"""Every word of the vocabulary, through every reader. The game and its people are fictional."""

import pytest

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.seasons import SEASON_WORDS, parse_season, season_of
from dragonsteeth.hobby.vocabulary import CARRIED, DENIALS, EXITS, RESULTS, SUPPOSITIONS
from dragonsteeth.readers.ledger import spellings
from dragonsteeth.readers.zines.issue import Issue, Issues
from dragonsteeth.readers.zines.seasons import read_season_reports
from tests.endgame.test_layouts import CHART, PLAYERS, STARTERS, TITLE, UNDECIDED, read

ORDERS = "".join(
    f"{line.partition(':')[0].upper()} ({name}): A Vie-Gal, F Tri-Alb\n"
    for line, name in zip(PLAYERS.splitlines(), STARTERS, strict=True)
)


def each(kinds, room):
    return [(meaning, word) for meaning, words in kinds.items() for word in getattr(words, room)]


def season_report(news):
    [report] = read_season_reports(Issues([Issue(Document("zine.txt", f"{TITLE}Spring 1903\n{ORDERS}{news}\n"))]))
    return report


def ann(report):
    [tenure] = [tenure for tenure in report.tenures if tenure.player == "Ann Ode"]
    return tenure


def noted(note):
    [report] = read(TITLE + CHART + PLAYERS.replace("Ann Ode (out 04)", f"Ann Ode ({note}), Bo Lund"))
    return report


@pytest.mark.parametrize(("reason", "word"), each(EXITS, "every"))
def test_a_word_for_leaving_works_wherever_it_is_trusted(reason, word):
    assert spellings.exit_reason(word) == reason
    if word in EXITS[reason].noted:
        assert ann(noted(f"{word} S03")).exit_reason == reason
    if word in EXITS[reason].anywhere:
        [report] = read(f"{TITLE}{CHART}{PLAYERS}Ann Ode {word} in Spring 1903.")
        assert (ann(report).exit_reason, ann(report).left) == (reason, parse_season("S1903"))
        assert ann(season_report(f"Ann Ode {word}.")).exit_reason == reason


@pytest.mark.parametrize(("result", "word"), each(RESULTS, "noted"))
def test_a_word_for_a_result_works_in_a_ledger_and_a_bracket(result, word):
    [report] = read(TITLE + CHART + UNDECIDED.replace("Finn Pike", f"Finn Pike ({word})"))
    assert [position.result for position in report.positions if position.power == "Russia"] == [result]
    assert spellings.result(word) == (None if word == "lost" else result)  # in a ledger, the centers say which


@pytest.mark.parametrize("word", CARRIED.anywhere)
def test_a_word_for_a_vote_that_carries(word):
    [report] = read(f"{TITLE}{CHART}{UNDECIDED}The E/R draw {word}.")
    assert report.ending == season_report(f"The E/R draw {word}.").ending == "draw"


@pytest.mark.parametrize("word", [*DENIALS, *SUPPOSITIONS])
def test_a_denial_undoes_a_result_and_a_departure(word):
    news = f"The E/R draw {word} passed. Ann Ode {word} resigned in Spring 1903."
    for report in (*read(TITLE + CHART + UNDECIDED + news), season_report(news)):
        assert (report.ending, ann(report).exit_reason) == (None, None)


@pytest.mark.parametrize(("part", "word"), each(SEASON_WORDS, "noted"))
def test_a_word_for_a_season(part, word):
    assert spellings.season(f"{word} 1903") == ann(noted(f"dropped {word.title()} 1903")).left == season_of(1903, part)
