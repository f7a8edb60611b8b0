"""Fictional quarterly zines, which print each game's opening and its end-game report."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from dragonsteeth.demo.hobby import YEARS, ZINES, Hobby
from dragonsteeth.demo.reports import result_sentence, write_report
from dragonsteeth.demo.seasons import write_fall, write_opening
from dragonsteeth.documents.fiction import NOTICE

_YEARS_TO_PLAY = 2
_FINISHES_A_YEAR = 6  # in each zine
_YEARS_OF_RUNNING_GAMES = (2, 5)
_FIRST_ISSUE_YEAR = YEARS.start - _YEARS_TO_PLAY
_SMUDGED_EVERY = 25
_RULE = "\n" + "=" * 72 + "\n\n"

Passage = tuple[int, str]  # the number of an issue, and some of its text


def zine_files(hobby: Hobby) -> Iterator[tuple[str, str]]:
    for zine in ZINES:
        issues: dict[int, list[str]] = defaultdict(list)
        for number, text in (*_finished_games(hobby), *_running_games(hobby)):
            issues[number].append(text)
        stem = zine.lower().replace(" ", "-")
        for number, passages in issues.items():
            yield f"zines/{stem}/{stem}-{number}.txt", _RULE.join([_masthead(zine, number), *passages])


def _finished_games(hobby: Hobby) -> Iterator[Passage]:
    for nth, finish in enumerate(hobby.finishes(_FINISHES_A_YEAR, _YEARS_TO_PLAY), 1):
        number = _issue_of(finish.ended_on)
        report = write_report(finish.game).replace(f"{result_sentence(finish.game)}\n", "")  # the players' notes tell
        yield number - 4 * _YEARS_TO_PLAY, write_opening(hobby.random, finish.game)
        yield number, report if nth % _SMUDGED_EVERY else _smudged(report)


def _running_games(hobby: Hobby) -> Iterator[Passage]:
    for years_played in _YEARS_OF_RUNNING_GAMES:
        game, first = hobby.start_game(YEARS[-2]), _issue_of(date(YEARS[-1], 12, 31)) - years_played
        yield first, write_opening(hobby.random, game)
        for number, year in enumerate(game.years[: min(years_played, len(game.years) - 1)], first + 1):
            yield number, write_fall(hobby.random, game, year)


def _smudged(report: str) -> str:
    """As OCR might read it."""
    return report.replace("  5 ", "  S ", 1)


def _issue_of(day: date) -> int:
    return 4 * (day.year - _FIRST_ISSUE_YEAR) + (day.month + 2) // 3


def _masthead(zine: str, number: int) -> str:
    years, quarter = divmod(number - 1, 4)
    month = ("March", "June", "September", "December")[quarter]
    return f"{zine} #{number}\n{month} {_FIRST_ISSUE_YEAR + years}\n\n{NOTICE}\n"
