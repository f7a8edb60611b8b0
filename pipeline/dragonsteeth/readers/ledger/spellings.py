"""What one cell of a ledger means. Each reader gives None for unknown and raises ValueError for nonsense."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.draws import DRAW_SIZE, size_spelled
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.hobby.seasons import LETTERS, SUMMER, WINTER, parse_season, season_of
from dragonsteeth.hobby.vocabulary import ABANDONED, CONCEDED, EXITS, RESULTS, TIME_LIMIT, listed

Reader = Callable[[str], object]

DASH = -1  # in a chart, either no centers or no figure
FIRST_POSTAL_YEAR = 1960
UNKNOWN = r"[-–—?.\s]+|(?i:#?n/a|unknown)|NA|NULL|NaN"
_UNKNOWN = re.compile(UNKNOWN)
NO = ("no", "n", "false", "none", "never")


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[\W_]", " ", text.lower()).split())


def _words(*spellings: Mapping[Any, str | Iterable[str]]) -> dict[str, str | None]:
    """The meaning of each word, and of each meaning's own. A later mapping prevails."""
    pairs = (pair for mapping in spellings for pair in mapping.items())
    lists = ((meaning, listed(words) if isinstance(words, str) else words) for meaning, words in pairs)
    return {word: meaning for meaning, words in lists for text in (meaning, *words) if (word := _word(text or ""))}


def _word(text: str) -> str:
    return _plain(_BESIDE_A_WORD.sub("", _plain(text)))


# A result may carry the size of its draw, or a date: `3-way draw`, `out F1906`.
_BESIDE_A_WORD = re.compile(rf"\b(?:{DRAW_SIZE}) ?way\b|\b(?:in )?[sufwa]?\d+\b")
_RESULTS = _words(
    {result: (word for word in words.every if "1" not in word) for result, words in RESULTS.items()},
    {None: "l, lost, loss, lose, loser, defeated, playing, running, in progress"},  # the centers say which
)
_EXITS = _words(
    {reason: words.every for reason, words in EXITS.items()},
    {None: (*NO, "stayed", "finished", *RESULTS, "drew", "surv", "elim", "eliminated")},
)
_ENDINGS = _words(
    {"solo": RESULTS["won"].anywhere, "concession": CONCEDED.every, "draw": RESULTS["draw"].anywhere},
    {"time limit": TIME_LIMIT.every, "abandoned": ABANDONED.every},
    {
        "solo": "solo win, solo victory, outright win",
        "concession": "conceded win, voted win",
        "draw": "agreed draw, voted draw, stalemate",
        "time limit": "time, timelimit, timed, timed out, time limit draw",
        "running": "in progress, ongoing, playing, active, in play",
    },
)
_MEDIA = _words(
    {
        "postal": "post, mail, by mail, by post, pbm, play by mail, snail mail, zine",
        "judge": "njudge, dpjudge, email judge, e mail judge",
        "online": "on line, web, website, internet, email, e mail, pbem, webdiplomacy, backstabbr, playdiplomacy, "
        "vdiplomacy, discord, virtual, vftf, vf2f",
        "face-to-face": "face to face, facetoface, ftf, f2f, f t f, f to f, in person, over the board, otb",
    }
)
_PRESS = _words(
    {
        "full": "full press, yes, regular, standard, normal, white, grey, gray, partial",
        "broadcast": "broadcast only, public, public press, public only",
        "none": "no, no press, nopress, gunboat",
        "real time": "realtime, rt, live",
    }
)
_STANDARD_NAMES = re.compile(
    r"(?:standard|std|regular|reg|classic|normal|vanilla|none|no)(?: dip(?:lomacy)?)?|diplomacy"
)
_YEAR_OUT = re.compile(r"(?<!\d)(19\d\d|\d\d)\W*$")
_JUDGE_PHASE = re.compile(r"([SUFW])(\d{4})([MRBA])")
_SEASON_OF_A_VARIANT = re.compile(r"([SUFW])(\d|\d{3})")
_COUNT = re.compile(r"[*@!&+%^#~$†‡(\[ ]*(\d{1,3})(?:[.,]0+)?[*@!&+%^#~$†‡)\] ]*")
_BEFORE_CHRIST = re.compile(r"([SUFW]?)(\d{1,4}) ?BCE?")
_WHOLE = re.compile(r"['’]?(\d{1,4})(?:[.,]0+)?")


def _one_of(words: Mapping[str, str | None], text: str) -> str | None:
    if _UNKNOWN.fullmatch(text):
        return None
    if _word(text) not in words:
        raise ValueError(f"'{text}' is not one of: {', '.join(dict.fromkeys(filter(None, words.values())))}")
    return words[_word(text)]


def result(cell: str) -> str | None:
    if cell.lower() in RESULTS["draw"].in_notes or re.fullmatch(r"\d ?way|d\d|\dwd?", _plain(cell)):
        return "draw"
    return None if exit_in_result(cell) else _one_of(_RESULTS, cell)


def is_result(cell: str) -> bool:
    return _word(cell) in _RESULTS


def exit_in_result(cell: str) -> str | None:
    """A player who left often has `dropped` where the others have their power's result."""
    return None if is_result(cell) else _EXITS.get(_word(cell))


def year_in_result(cell: str) -> int | None:
    match = _YEAR_OUT.search(cell)
    return game_year(match[1]) if match and _RESULTS.get(_word(cell)) == "out" else None


def exit_reason(cell: str) -> str | None:
    return _one_of(_EXITS, cell)


def ending(cell: str) -> str | None:
    return "draw" if re.fullmatch(r"\d ?way", _plain(cell)) else _one_of(_ENDINGS, cell)


def medium(cell: str) -> str | None:
    return _one_of(_MEDIA, cell)


def press(cell: str) -> str | None:
    return _one_of(_PRESS, cell)


def variant(cell: str) -> str | None:
    if _UNKNOWN.fullmatch(cell):
        return None
    return STANDARD if _STANDARD_NAMES.fullmatch(_plain(cell)) else " ".join(cell.lower().split())


def codes(cell: str) -> str | None:
    if _UNKNOWN.fullmatch(cell) or cell.lower() in ("no", "none"):
        return None
    if not re.fullmatch(r"[A-Z ,;/]+|[a-z](?:[ ,;/]+[a-z])+|[a-z]{1,2}", cell) or cell in ("YES", "TRUE", "FALSE"):
        raise ValueError(f"'{cell}' is not a list of irregularity letters such as AC")
    return "".join(sorted(set(filter(str.isalpha, cell.upper()))))


def season(cell: str) -> int | None:
    if _UNKNOWN.fullmatch(cell) or cell.lower() in ("start", "end"):
        return None
    if match := _JUDGE_PHASE.fullmatch(cell.upper()):
        part = LETTERS.index(match[1])
        return season_of(int(match[2]), part if match[3] == "M" else SUMMER if part <= SUMMER else WINTER)
    if (match := _BEFORE_CHRIST.fullmatch(cell.upper())) and match[1]:
        return season_of(-int(match[2]), LETTERS.index(match[1]))
    if match := _SEASON_OF_A_VARIANT.fullmatch(cell.upper()):
        return season_of(int(match[2]), LETTERS.index(match[1]))
    if (parsed := parse_season(cell)) is None:
        raise ValueError(f"'{cell}' is not a season with its year, such as S1903 or Fall 1903")
    return parsed


def game_year(cell: str) -> int | None:
    if _UNKNOWN.fullmatch(cell) or cell.lower() in (*NO, "0"):
        return None
    if match := _BEFORE_CHRIST.fullmatch(cell.upper()):
        return -int(match[2])
    if match := _WHOLE.fullmatch(cell):
        return int(match[1]) + (1900 if len(match[1]) <= 2 else 0)
    if (parsed := parse_season(cell)) is None:
        raise ValueError(f"'{cell}' is not a game year such as 1906")
    return parsed // 4


def final_year(cell: str) -> int | None:
    """The last year whose Fall was played: a game that ended in Spring 1911 has 1910."""
    year, named = game_year(cell), None if _WHOLE.fullmatch(cell) else parse_season(cell)
    return year - 1 if year and named and named % 4 <= SUMMER else year


def draw_size(cell: str) -> int | None:
    match = re.search(rf"\b({DRAW_SIZE}) ?way\b|^(?:d([2-7])|([2-7])wd?)$", _plain(cell))
    return size_spelled(match[match.lastindex or 0]) if match else None


def count(cell: str) -> int | None:
    if match := _COUNT.fullmatch(cell):
        return int(match[1])
    if re.fullmatch(r"[-–—]+|[xX]", cell) or cell.lower().removesuffix(".") in RESULTS["out"].noted:
        return DASH
    if not _UNKNOWN.fullmatch(cell):
        raise ValueError(f"'{cell}' is not a number of centers")
    return None


def score(cell: str) -> float | None:
    if _UNKNOWN.fullmatch(cell):
        return None
    if not (match := re.fullmatch(r"([-−+]?\d{1,9}(?:\.\d+|,(?!\d{3}$)\d+)?) ?%?", cell)):
        raise ValueError(f"'{cell}' is not a number such as 1250 or 41.5")
    return float(match[1].replace(",", ".").replace("−", "-"))


def end_date(cell: str, day_first: bool | None) -> date | None:
    if _UNKNOWN.fullmatch(cell):
        return None
    if (ended := parse_date(cell, day_first)).year < FIRST_POSTAL_YEAR:
        raise ValueError(f"'{cell}' is before the hobby began; the last game year belongs under `final_year`")
    return ended
