"""The lines that say which game and which season follow."""

import re
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.numbers import game_number
from dragonsteeth.hobby.seasons import parse_season
from dragonsteeth.hobby.variants import names_other_game, variant_named

PART_OF_YEAR = r"(?i:spring|summer|fall|autumn|winter)"
DUE = r"(?i)^\W*(?:the |new |next )*(?:due|deadline)(?:\W|$)"
_SEASON = re.compile(rf"\b(?:{PART_OF_YEAR},? ?['’]?\d{{2,4}}|[SFW]['’]?(?:19)?[0-2]\d)\b")
_NUMBER = re.compile(r"\b(?:19[6-9]|20\d)\d[ -]?[A-Z]{1,3}(?:[ /-]?[a-z]{2}\d{2,3})?\b(?!['’]\w)")
_OF_A_GAME = re.compile(rf"{_NUMBER.pattern}|{_SEASON.pattern}|^#|(?i:diplomacy|gunboat|(?:turn|round) [0-9])")
_DEADLINE = re.compile(r"(?i)\b(?:due|deadline|next|eliminated|resigned|dropped|survived|drew|won|out)\b")
_DUE = re.compile(DUE)
_SEASONS_ALONE = re.compile(
    rf"(?:\W|{_SEASON.pattern}|{PART_OF_YEAR}|\b(?i:and|plus|the|for|of|still|pre|results?|moves?|orders|adjudications?"
    r"|adjustments|retreats?|builds?|season|report|corrections?|corrected|revis\w+|again|only|final|continued|ad)\b)*+"
)
_QUOTED = re.compile(r"[\"“]([^\"“”]{2,60}?)[,.]?[\"”]|(?:^| )['‘]?((?<=['‘])[^'‘’]{2,40}|[A-Z]{3,})['’](?!\w)")
_NAME_ENDS = re.compile(r"[:\t]| [-–—] |[,(] ?(?:[\w-]+ ){0,4}(?i:diplomacy)|\0")
_TITLED_GAME = re.compile(
    r"(?:[\"“].+[\"”]|[A-Z][^a-z]+[:,]).*(?:Diplomacy|DIPLOMACY|(?:Turn|Round) \d+)[ IVX]*(?: - .*)?"
)
_LOWER_WORD = re.compile(r"(?<![\w'’])[a-z]{2,}")
_GM = re.compile(r"\b(?:GM|(?i:games?master))(?: ?[:=-]| is) ?([A-Z][\w.'’-]+(?: [A-Z][\w.'’-]+(?![\w:])){1,2})")
_PRESS_LINE = re.compile(r"\W*[\w ]{2,25}(?: (?i:to) |-(?!(?i:way)\b))[\w ]{2,25}\)?:")
_NO_NAME = re.compile(r"(?i)\W*(?:(?:regular |standard )?dip(?:lomacy)?|in|of|for)\W*")
_JUDGE = re.compile(r"(?i)\b(?:internet )?judge\b")


class Heading(NamedTuple):
    number: str | None = None
    name: str | None = None
    variant: str | None = None
    season: int | None = None
    is_diplomacy: bool = True


@lru_cache(maxsize=512)
def game_heading(line: str) -> Heading | None:
    """A title with a game number, a season or a kind of game; None for a sentence or a bare season."""
    text = line.strip(" \t#*>=-_")
    if (
        not (_OF_A_GAME.search(line) or (":" in line and names_other_game(text)))
        or _DUE.match(text)
        or season_heading(line) is not None
        or _is_sentence(text)
    ):
        return None
    if names_other_game(text):
        return Heading(is_diplomacy=False)
    number = _NUMBER.search(_SEASON.sub("", text))
    dated = _SEASON.search(text) and not _DEADLINE.search(_QUOTED.sub("", text))
    if not (number or (dated and not _LOWER_WORD.match(text)) or _is_titled(line, text)):
        return None
    bare = _NUMBER.sub("\0", _SEASON.sub("\0", text))
    season = last_season(text) if dated else None
    variant = variant_named(_JUDGE.sub("", bare).replace("\0", ","))
    return Heading(game_number(number[0]) if number else None, _name(bare), variant, season)


@lru_cache(maxsize=512)
def season_heading(line: str) -> int | None:
    """`Fall 1903 Moves`; of `Winter 1905 / Spring 1906` the later; of `Pre-Fall 1903` the season before."""
    opening = line.partition(" - ")[0]
    title = opening if opening != line and _SEASON.search(opening) else line
    if not _SEASONS_ALONE.fullmatch(title) or (season := last_season(title)) is None:
        return None
    if _NUMBER.search(_SEASON.sub("", line)) or ("due" in line.lower() and "pre-" not in line.lower()):
        return None
    return season - ("pre-" in title.lower())


def title_above(lines: list[str], season_line: str) -> Heading:
    """A few words that stand alone over a season may name its game."""
    title = next((line.strip() for line in reversed(lines) if line.strip()), "")
    is_title = 0 < len(title.split()) <= 5 and title[-1] not in ".:,;" and not _SEASON.search(title)
    return (is_title and game_heading(f"{title} - {season_line.strip()}")) or Heading()


def last_season(text: str) -> int | None:
    found = _SEASON.findall(text)
    if found and (early := re.fullmatch(r"(\D+)(\d{3})", found[-1])):
        return parse_season(f"{early[1]}0{early[2]}")  # variants are set in any century
    return parse_season(found[-1]) if found else None


def gm_named(line: str) -> str | None:
    if not (("GM" in line or "master" in line.lower()) and (match := _GM.search(line))):
        return None
    return match[1].title() if match[1].isupper() else match[1]


def is_press(line: str) -> bool:
    return bool(_PRESS_LINE.match(line))


def _is_titled(line: str, text: str) -> bool:
    return bool(
        _TITLED_GAME.fullmatch(text) or (line.startswith("#") and "dip" in text.lower() and variant_named(text))
    )


def _is_sentence(text: str) -> bool:
    if text.isupper():
        return False
    unquoted = re.sub(r"\([^()]*\)", "", _QUOTED.sub("", text))
    lower_words = len(_LOWER_WORD.findall(unquoted))
    return (
        lower_words > 3 or (lower_words > 0 and text.endswith((".", "?", ","))) or (is_press(text) and lower_words > 1)
    )


def _name(bare: str) -> str | None:
    if quoted := _QUOTED.search(bare):
        return (quoted[1] or quoted[2]).strip(" ,")
    if bare.count("“") > bare.count("”"):  # part of the title is lost
        return None
    for part in _NAME_ENDS.split(_GM.sub("", bare)):
        name = re.sub(rf"^(?i:game)\b|[ (]*{PART_OF_YEAR}(?: and| ?/)? *$", "", part).strip(' ,/-–—:;“”"').rstrip("( ")
        if re.search(r"\w\w", name) and not _NO_NAME.fullmatch(name):
            return name
    return None
